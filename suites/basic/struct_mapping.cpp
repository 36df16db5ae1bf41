#include "core/testing/test.h"

namespace clrun::basic {
namespace {

struct Record {
  cl_int first;
  cl_int second;
  cl_float third;

  bool operator==(const Record&) const = default;
};

std::string show(const Record& record) {
  return fmt::format("{{{}, {}, {}}}", record.first, record.second, record.third);
}

constexpr size_t record_count = 100;

// A buffer of records, and what it should come to hold. Each transfer takes the same range of both, so that it has an
// offset on the host and on the device.
class Records {
 public:
  Records(Test& t, cl_bool blocking) : t_(t), blocking_(blocking), buffer_(t.output<Record>(record_count)) {
    for (Record& record : values_) {
      // Whole floats, so that a sum is exact.
      record = {t.rng().between(-1'000'000, 1'000'000), t.rng().between(-1'000'000, 1'000'000),
                static_cast<cl_float>(t.rng().between(-1'000'000, 1'000'000))};
    }
  }

  void write(size_t first, size_t count) {
    Event done;
    CL(clEnqueueWriteBuffer)
    (t_.queue(), buffer_, blocking_, first * sizeof(Record), count * sizeof(Record), &values_[first], 0, nullptr,
     done.out());
    wait_unless_blocking(done);
  }

  void write_by_mapping(size_t first, size_t count) {
    Event done;
    void* mapped = CL(clEnqueueMapBuffer)(t_.queue(), buffer_, blocking_, CL_MAP_WRITE, first * sizeof(Record),
                                          count * sizeof(Record), 0, nullptr, done.out());
    wait_unless_blocking(done);
    std::memcpy(mapped, &values_[first], count * sizeof(Record));
    CL(clEnqueueUnmapMemObject)(t_.queue(), buffer_, mapped, 0, nullptr, nullptr);
  }

  void add_by_kernel(cl_int addend) {
    t_.kernel("basic/struct_mapping.cl", "StructMapping").run({record_count}, buffer_, addend);
    CL(clFinish)(t_.queue());
    for (Record& record : values_) record = {record.first + addend, record.second + addend, record.third + addend};
  }

  // The last part first, so that a read that runs over spoils one that is done.
  void check_by_reading(size_t parts) {
    const std::span<Record> copy = t_.host_output<Record>(record_count);
    const size_t count = record_count / parts;
    for (size_t part = parts; part-- > 0;) {
      Event done;
      CL(clEnqueueReadBuffer)
      (t_.queue(), buffer_, blocking_, part * count * sizeof(Record), count * sizeof(Record), &copy[part * count], 0,
       nullptr, done.out());
      wait_unless_blocking(done);
      t_.expect_equal("records", copy, [&](size_t i) { return i >= part * count ? values_[i] : poison<Record>(); });
    }
  }

 private:
  void wait_unless_blocking(const Event& done) const {
    if (blocking_ == CL_FALSE) CL(clWaitForEvents)(1, done.address());
  }

  Test& t_;
  cl_bool blocking_;
  Buffer<Record> buffer_;
  std::array<Record, record_count> values_{};
};

CLRUN_TEST("basic/StructMapping/info", api_spec("clGetMemObjectInfo"), .cost = 0.01) {
  constexpr size_t size = record_count * sizeof(Record);
  const auto buffer = CL(clCreateBuffer)(t.context(), CL_MEM_READ_WRITE, size, nullptr);
  t.expect_value("CL_MEM_SIZE", CL(clGetMemObjectInfo).get<size_t>(buffer, CL_MEM_SIZE), size);
  t.expect_value("CL_MEM_CONTEXT", CL(clGetMemObjectInfo).get<cl_context>(buffer, CL_MEM_CONTEXT), t.context());
}

CLRUN_TESTS {
  const auto add = [&](const std::string& name, std::string_view call, void (*steps)(Records&)) {
    tests.add("basic/StructMapping/" + name, api_spec(call), {.cost = 0.02}, [steps](Test& t) {
      for (const cl_bool blocking : {CL_TRUE, CL_FALSE}) {
        const auto scope = t.scope("{} calls", blocking == CL_TRUE ? "blocking" : "non-blocking");
        Records records(t, blocking);
        steps(records);
      }
    });
  };
  add("write_read", "clEnqueueWriteBuffer", [](Records& records) {
    records.write(0, record_count);
    records.check_by_reading(1);
  });
  add("partial_reads", "clEnqueueReadBuffer", [](Records& records) {
    records.write(0, record_count);
    records.check_by_reading(4);
  });
  add("map", "clEnqueueMapBuffer", [](Records& records) {
    records.write_by_mapping(0, record_count);
    records.check_by_reading(1);
  });
  add("kernel", "clEnqueueMapBuffer", [](Records& records) {
    records.write(0, record_count / 2);
    records.write_by_mapping(record_count / 2, record_count / 2);
    records.add_by_kernel(53);
    records.check_by_reading(1);
  });
  add("offset_write", "clEnqueueWriteBuffer", [](Records& records) {
    records.write(record_count / 2, record_count / 2);
    records.write_by_mapping(0, record_count / 2);
    records.check_by_reading(2);
  });
}

}  // namespace
}  // namespace clrun::basic
