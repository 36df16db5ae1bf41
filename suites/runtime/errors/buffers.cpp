// Invalid calls on buffers and pipes.
#include "suites/runtime/errors/misuse.h"

namespace clrun::runtime::errors {
namespace {

constexpr size_t whole = Misuse::size;

void create_buffer(Misuse& m) {
  const auto create = [&](cl_mem_flags flags, size_t size = whole, void* pointer = nullptr) {
    return CL(clCreateBuffer).status(m.context, flags, size, pointer);
  };
  m.given("a size of 0").expect(CL_INVALID_BUFFER_SIZE, create(0, 0));
  m.given("more than the largest allocation").expect(CL_INVALID_BUFFER_SIZE, create(0, m.device.max_allocation + 1));
  m.given("an unknown flag").expect(CL_INVALID_VALUE, create(unknown_flag));
  m.given("READ_ONLY with WRITE_ONLY").expect(CL_INVALID_VALUE, create(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY));
  m.given("READ_WRITE with READ_ONLY").expect(CL_INVALID_VALUE, create(CL_MEM_READ_WRITE | CL_MEM_READ_ONLY));
  m.given("USE with ALLOC_HOST_PTR")
      .expect(CL_INVALID_VALUE, create(CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, whole, m.host));
  m.given("USE with COPY_HOST_PTR")
      .expect(CL_INVALID_VALUE, create(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, whole, m.host));
  m.given("USE_HOST_PTR with no pointer").expect(CL_INVALID_HOST_PTR, create(CL_MEM_USE_HOST_PTR));
  m.given("COPY_HOST_PTR with no pointer").expect(CL_INVALID_HOST_PTR, create(CL_MEM_COPY_HOST_PTR));
  m.given("a pointer with no flag for it").expect(CL_INVALID_HOST_PTR, create(0, whole, m.host));
  if (!m.since(1, 2)) return;
  m.given("two kinds of host access").expect(CL_INVALID_VALUE, create(CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS));
  if (!m.since(3, 0)) return;
  const std::array<cl_mem_properties, 3> unknown = {unknown_name, 1, 0};
  m.given("an unknown property")
      .expect(CL_INVALID_PROPERTY,
              CL(clCreateBufferWithProperties).status(m.context, unknown.data(), 0, whole, nullptr));
}

void create_sub_buffer(Misuse& m) {
  const auto call = CL(clCreateSubBuffer);
  const cl_buffer_region start = {0, 16};
  const auto create = [&](cl_mem parent, cl_mem_flags flags, cl_buffer_region region = {0, 16}) {
    return call.status(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
  };
  cl_mem buffer = m.buffer();
  cl_mem part = m.keep(call(buffer, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &start));
  m.given("a sub-buffer as the parent").expect(CL_INVALID_MEM_OBJECT, create(part, 0));
  m.given("a size of 0").expect(CL_INVALID_BUFFER_SIZE, create(buffer, 0, {0, 0}));
  m.given("a region past the end").expect(CL_INVALID_VALUE, create(buffer, 0, {0, whole + 1}));
  m.given("a misaligned origin").expect(CL_MISALIGNED_SUB_BUFFER_OFFSET, create(buffer, 0, {1, 16}));
  m.given("an unknown type").expect(CL_INVALID_VALUE, call.status(buffer, 0, unknown_name, &start));
  m.given("ALLOC_HOST_PTR").expect(CL_INVALID_VALUE, create(buffer, CL_MEM_ALLOC_HOST_PTR));
  m.given("writing to a READ_ONLY parent")
      .expect(CL_INVALID_VALUE, create(m.buffer(CL_MEM_READ_ONLY), CL_MEM_READ_WRITE));
  m.given("reading a WRITE_ONLY parent")
      .expect(CL_INVALID_VALUE, create(m.buffer(CL_MEM_WRITE_ONLY), CL_MEM_READ_ONLY));
  if (m.since(1, 2)) {
    m.given("more host access than the parent")
        .expect(CL_INVALID_VALUE, create(m.buffer(CL_MEM_HOST_NO_ACCESS), CL_MEM_HOST_READ_ONLY));
    m.given("other host access than the parent")
        .expect(CL_INVALID_VALUE, create(m.buffer(CL_MEM_HOST_READ_ONLY), CL_MEM_HOST_WRITE_ONLY));
  }
  if (!m.tries_nulls()) return;
  m.given("no region").expect(CL_INVALID_VALUE, call.status(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, nullptr));
}

// `transfer` reads or writes the start of a buffer, and `forbidden` is the host access that rules it out.
void bad_buffers(Misuse& m, cl_mem_flags forbidden, const std::function<cl_int(cl_mem)>& transfer) {
  m.given("a buffer of another context").expect(CL_INVALID_CONTEXT, transfer(m.foreign_buffer()));
  if (forbidden != 0 && m.since(1, 2)) {
    m.given("HOST_NO_ACCESS").expect(CL_INVALID_OPERATION, transfer(m.buffer(CL_MEM_HOST_NO_ACCESS)));
    m.given("host access in the other direction only").expect(CL_INVALID_OPERATION, transfer(m.buffer(forbidden)));
  }
  if (!m.tries_nulls()) return;
  m.given("a null buffer").expect(CL_INVALID_MEM_OBJECT, transfer(nullptr));
}

void bad_transfers(Misuse& m, cl_mem_flags forbidden,
                   const std::function<cl_int(cl_mem, size_t, size_t, void*)>& transfer) {
  cl_mem buffer = m.fenced_buffer();
  m.given("a size past the end").expect(CL_INVALID_VALUE, transfer(buffer, 0, whole + 1, m.host));
  m.given("an offset past the end").expect(CL_INVALID_VALUE, transfer(buffer, whole, 1, m.host));
  bad_buffers(m, forbidden, [&](cl_mem other) { return transfer(other, 0, 16, m.host); });
  if (!m.tries_nulls()) return;
  m.given("no pointer").expect(CL_INVALID_VALUE, transfer(buffer, 0, 16, nullptr));
}

void read_buffer(Misuse& m) {
  bad_transfers(m, CL_MEM_HOST_WRITE_ONLY, [&](cl_mem buffer, size_t offset, size_t size, void* pointer) {
    return CL(clEnqueueReadBuffer).status(m.queue, buffer, CL_TRUE, offset, size, pointer, 0, nullptr, nullptr);
  });
}

void write_buffer(Misuse& m) {
  bad_transfers(m, CL_MEM_HOST_READ_ONLY, [&](cl_mem buffer, size_t offset, size_t size, void* pointer) {
    return CL(clEnqueueWriteBuffer).status(m.queue, buffer, CL_TRUE, offset, size, pointer, 0, nullptr, nullptr);
  });
}

// One side of a rectangle has this origin and these pitches. The other is tightly packed.
struct Rectangle {
  Triple region = {16, 2, 2};
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
  Triple origin = no_offset;
};

void bad_rectangles(Misuse& m, cl_mem_flags forbidden,
                    const std::function<cl_int(cl_mem, const Rectangle&)>& transfer) {
  cl_mem buffer = m.fenced_buffer();
  m.given("a region of 0 rows").expect(CL_INVALID_VALUE, transfer(buffer, {{16, 0, 1}}));
  m.given("an origin past the end").expect(CL_INVALID_VALUE, transfer(buffer, {.origin = {whole - 63, 0, 0}}));
  m.given("a pitch that leads past the end").expect(CL_INVALID_VALUE, transfer(buffer, {.row_pitch = whole / 2}));
  m.given("a row pitch below the width").expect(CL_INVALID_VALUE, transfer(buffer, {.row_pitch = 15}));
  m.given("a slice pitch below the rows")
      .expect(CL_INVALID_VALUE, transfer(buffer, {.row_pitch = 16, .slice_pitch = 24}));
  bad_buffers(m, forbidden, [&](cl_mem other) { return transfer(other, {}); });
}

void read_rectangle(Misuse& m) {
  bad_rectangles(m, CL_MEM_HOST_WRITE_ONLY, [&](cl_mem buffer, const Rectangle& shape) {
    return CL(clEnqueueReadBufferRect)
        .status(m.queue, buffer, CL_TRUE, shape.origin.data(), no_offset.data(), shape.region.data(), shape.row_pitch,
                shape.slice_pitch, 0, 0, m.host, 0, nullptr, nullptr);
  });
}

void write_rectangle(Misuse& m) {
  bad_rectangles(m, CL_MEM_HOST_READ_ONLY, [&](cl_mem buffer, const Rectangle& shape) {
    return CL(clEnqueueWriteBufferRect)
        .status(m.queue, buffer, CL_TRUE, shape.origin.data(), no_offset.data(), shape.region.data(), shape.row_pitch,
                shape.slice_pitch, 0, 0, m.host, 0, nullptr, nullptr);
  });
}

void copy_rectangle(Misuse& m) {
  cl_mem source = m.buffer();
  const auto copy_to = [&](cl_mem target, const Rectangle& shape) {
    return CL(clEnqueueCopyBufferRect)
        .status(m.queue, source, target, no_offset.data(), shape.origin.data(), shape.region.data(), 0, 0,
                shape.row_pitch, shape.slice_pitch, 0, nullptr, nullptr);
  };
  m.given("regions that overlap").expect(CL_MEM_COPY_OVERLAP, copy_to(source, {.origin = {0, 1, 0}}));
  m.given("one buffer with two pitches")
      .expect(CL_INVALID_VALUE, copy_to(source, {.row_pitch = 32, .origin = {512, 0, 0}}));
  bad_rectangles(m, 0, copy_to);
}

void copy_buffer(Misuse& m) {
  cl_mem first = m.fenced_buffer();
  cl_mem second = m.fenced_buffer();
  const auto copy = [&](cl_mem source, cl_mem target, size_t from = 0, size_t to = 0) {
    return CL(clEnqueueCopyBuffer).status(m.queue, source, target, from, to, 16, 0, nullptr, nullptr);
  };
  m.given("a source of another context").expect(CL_INVALID_CONTEXT, copy(m.foreign_buffer(), second));
  m.given("a source past the end").expect(CL_INVALID_VALUE, copy(first, second, whole - 15, 0));
  m.given("a target past the end").expect(CL_INVALID_VALUE, copy(first, second, 0, whole - 15));
  m.given("regions that overlap").expect(CL_MEM_COPY_OVERLAP, copy(first, first, 0, 15));
  const cl_buffer_region region = {0, whole};
  auto* const parent = CL(clGetMemObjectInfo).get<cl_mem>(first, CL_MEM_ASSOCIATED_MEMOBJECT);
  cl_mem twin = m.keep(CL(clCreateSubBuffer)(parent, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region));
  m.given("sub-buffers that overlap").expect(CL_MEM_COPY_OVERLAP, copy(first, twin, 0, 15));
  bad_buffers(m, 0, [&](cl_mem target) { return copy(first, target); });
}

void fill_buffer(Misuse& m) {
  const auto call = CL(clEnqueueFillBuffer);
  cl_mem fenced = m.fenced_buffer();
  const auto fill = [&](const void* pattern, size_t pattern_size, size_t offset, size_t size) {
    return call.status(m.queue, fenced, pattern, pattern_size, offset, size, 0, nullptr, nullptr);
  };
  bad_buffers(m, 0, [&](cl_mem buffer) { return call.status(m.queue, buffer, m.host, 4, 0, 16, 0, nullptr, nullptr); });
  m.given("a region past the end").expect(CL_INVALID_VALUE, fill(m.host, 4, whole - 4, 8));
  bad_patterns(m, fill);
}

void map_buffer(Misuse& m) {
  const auto map = [&](cl_mem buffer, cl_map_flags flags, size_t offset = 0, size_t size = 16) {
    cl_int code = CL_SUCCESS;
    void* mapped =
        CL(clEnqueueMapBuffer).raw(m.queue, buffer, CL_TRUE, flags, offset, size, 0, nullptr, nullptr, &code);
    if (code == CL_SUCCESS) CL(clEnqueueUnmapMemObject).status(m.queue, buffer, mapped, 0, nullptr, nullptr);
    return code;
  };
  bad_buffers(m, CL_MEM_HOST_WRITE_ONLY, [&](cl_mem buffer) { return map(buffer, CL_MAP_READ); });
  cl_mem buffer = m.fenced_buffer();
  m.given("a region past the end").expect(CL_INVALID_VALUE, map(buffer, CL_MAP_READ, whole - 15));
  m.given("an unknown flag").expect(CL_INVALID_VALUE, map(buffer, unknown_flag));
  if (!m.since(1, 2)) return;
  m.given("a size of 0").expect(CL_INVALID_VALUE, map(buffer, CL_MAP_READ, 0, 0));
  m.given("READ with WRITE_INVALIDATE_REGION")
      .expect(CL_INVALID_VALUE, map(buffer, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION));
  m.given("writing to HOST_READ_ONLY").expect(CL_INVALID_OPERATION, map(m.buffer(CL_MEM_HOST_READ_ONLY), CL_MAP_WRITE));
  m.given("invalidating HOST_READ_ONLY")
      .expect(CL_INVALID_OPERATION, map(m.buffer(CL_MEM_HOST_READ_ONLY), CL_MAP_WRITE_INVALIDATE_REGION));
}

void unmap(Misuse& m) {
  const auto call = CL(clEnqueueUnmapMemObject);
  if (m.tries_nulls()) {
    m.given("a null object").expect(CL_INVALID_MEM_OBJECT, call.status(m.queue, nullptr, m.host, 0, nullptr, nullptr));
  }
  m.given("a pointer that is not mapped")
      .expect(CL_INVALID_VALUE, call.status(m.queue, m.buffer(), m.host, 0, nullptr, nullptr));
}

void migrate(Misuse& m) {
  const auto call = [&](cl_uint count, const cl_mem* objects, cl_mem_migration_flags flags = 0) {
    return CL(clEnqueueMigrateMemObjects).status(m.queue, count, objects, flags, 0, nullptr, nullptr);
  };
  cl_mem valid = m.buffer();
  m.given("a count of 0").expect(CL_INVALID_VALUE, call(0, &valid));
  m.given("an unknown flag").expect(CL_INVALID_VALUE, call(1, &valid, unknown_flag));
  if (m.tries_nulls()) {
    m.given("no list").expect(CL_INVALID_VALUE, call(1, nullptr));
  }
  bad_buffers(m, 0, [&](cl_mem buffer) { return call(1, &buffer); });
}

void get_memory_info(Misuse& m) { m.expect_info_errors(info_of(m.t, m.buffer()), CL_MEM_SIZE); }

void set_memory_destructor(Misuse& m) {
  m.given("no callback")
      .expect(CL_INVALID_VALUE, CL(clSetMemObjectDestructorCallback).status(m.buffer(), nullptr, nullptr));
}

bool has_pipes(const Device& device) { return device.has("__opencl_c_pipes"); }

void create_pipe(Misuse& m) {
  const auto create = CL(clCreatePipe);
  const auto largest = m.device.info<cl_uint>(CL_DEVICE_PIPE_MAX_PACKET_SIZE);
  m.given("packets of 0 bytes").expect(CL_INVALID_PIPE_SIZE, create.status(m.context, 0, 0, 4, nullptr));
  m.given("packets past the limit").expect(CL_INVALID_PIPE_SIZE, create.status(m.context, 0, largest + 1, 4, nullptr));
  m.given("no packets").expect(CL_INVALID_PIPE_SIZE, create.status(m.context, 0, 4, 0, nullptr));
  m.given("READ_ONLY").expect(CL_INVALID_VALUE, create.status(m.context, CL_MEM_READ_ONLY, 4, 4, nullptr));
  m.expect_info_errors(pipe_info(m.t, m.keep(create(m.context, 0, 4, 4, nullptr))), CL_PIPE_PACKET_SIZE);
  m.given("clGetPipeInfo of a buffer")
      .expect(CL_INVALID_MEM_OBJECT, pipe_info(m.t, m.buffer()).status(CL_PIPE_PACKET_SIZE));
}

// It lasts as long as the process that these tests have to themselves.
char* shared_memory(Misuse& m) {
  return static_cast<char*>(CL(clSVMAlloc).raw(m.context, CL_MEM_READ_WRITE, whole, 0));
}

// This call has no error codes, so its result stands for one.
constexpr Table buffer_tables[] = {
    {"clCreateBuffer", create_buffer},
    {"clCreateSubBuffer", create_sub_buffer, {1, 1}},
    {"clEnqueueReadBuffer", read_buffer, {1, 1}},
    {"clEnqueueWriteBuffer", write_buffer, {1, 1}},
    {"clEnqueueReadBufferRect", read_rectangle, {1, 1}},
    {"clEnqueueWriteBufferRect", write_rectangle, {1, 1}},
    {"clEnqueueCopyBufferRect", copy_rectangle, {1, 1}},
    {"clEnqueueCopyBuffer", copy_buffer, {1, 1}},
    {"clEnqueueFillBuffer", fill_buffer, {1, 2}},
    {"clEnqueueMapBuffer", map_buffer, {1, 1}},
    {"clEnqueueUnmapMemObject", unmap},
    {"clEnqueueMigrateMemObjects", migrate, {1, 2}},
    {"clGetMemObjectInfo", get_memory_info},
    {"clSetMemObjectDestructorCallback", set_memory_destructor, {1, 1}},
    {"clCreatePipe", create_pipe, {2, 0}, has_pipes, "pipes"},
};

CLRUN_TESTS { add_tables(tests, buffer_tables); }

}  // namespace
}  // namespace clrun::runtime::errors
