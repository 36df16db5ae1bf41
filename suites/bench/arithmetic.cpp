#include "suites/bench/arithmetic.h"

#include <bit>
#include <cstring>

#include "suites/bench/figure.h"

namespace clrun::bench {
namespace {

constexpr size_t chains = 12;
constexpr size_t variants = 32;

// At least a register's worth, which for half is a pair.
size_t width_of(const Device& device, const Recurrence& recurrence) {
  const size_t least = (sizeof(cl_uint) + recurrence.size - 1) / recurrence.size;
  return std::bit_floor(std::clamp<size_t>(device.info<cl_uint>(recurrence.native_width), least, 16));
}

std::string source_of(const Recurrence& recurrence, size_t width, size_t rounds) {
  const std::string lanes = width == 1 ? "" : std::to_string(width);
  const char* bits = recurrence.size == 2   ? "convert_uint{0}(as_ushort{0}(x))"
                     : recurrence.size == 4 ? "as_uint{0}(x)"
                                            : "convert_uint{0}(as_ulong{0}(x) + (as_ulong{0}(x) >> 32))";
  const char* extension = recurrence.type == "half"     ? "cl_khr_fp16"
                          : recurrence.type == "double" ? "cl_khr_fp64"
                                                        : nullptr;
  return (extension != nullptr ? fmt::format("#pragma OPENCL EXTENSION {} : enable\n", extension) : "") +
         fmt::format(
             "typedef {0} S;\ntypedef {0}{1} T;\ntypedef uint{1} U;\n#define STEP(x, y) {2}\n#define BITS(x) {3}\n"
             "#define WIDTH {4}\n#define VARIANTS {5}\n#define ROUNDS {6}\n#define STEPS {7}\n{8}",
             recurrence.type, lanes, recurrence.step, fmt::format(fmt::runtime(bits), lanes), width, variants, rounds,
             steps_of_a_round, kernel_source("bench/arithmetic.cl"));
}

// The low `size` bytes of each.
Handle<cl_mem> packed(Test& t, const std::vector<uint64_t>& values, size_t size) {
  std::vector<std::byte> bytes(values.size() * size);
  for (size_t i = 0; i < values.size(); ++i) std::memcpy(&bytes[i * size], &values[i], size);
  return CL(clCreateBuffer)(t.context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes.size(), bytes.data());
}

Figure rate_figure(std::string name, std::string unit, std::vector<Requirement> requirements, Recurrence (*make)()) {
  return {std::move(name), std::move(unit), c_spec("operators-arithmetic"), std::move(requirements), [make](Test& t) {
            Arithmetic arithmetic(t, make(), 3 * seconds_to_time);
            return rates(t, arithmetic.operations(), [&] { return arithmetic.timed(); });
          }};
}

CLRUN_FIGURES {
  return {rate_figure("half", "GFLOP/s", {needs("half")}, counting_half),
          rate_figure("float", "GFLOP/s", {}, counting_float),
          rate_figure("double", "GFLOP/s", {needs("double")}, counting_double),
          rate_figure("int", "GOP/s", {}, coupled_int), rate_figure("int24", "GOP/s", {}, counting_mad24)};
}

}  // namespace

Arithmetic::Arithmetic(Test& t, const Recurrence& recurrence, double seconds)
    : t_(t),
      type_(recurrence.type),
      width_(width_of(t.device(), recurrence)),
      // A GPU runs many items at once, and would otherwise spend its time sending their sums.
      rounds_(runs_items_in_turn(t.device()) ? 2 : 32),
      program_(t.build(source_of(recurrence, width_, rounds_))),
      kernel_(t.kernel(program_, "multiply_add")),
      group_(runs_items_in_turn(t.device()) ? 1 : kernel_.largest_group(256)) {
  constexpr size_t most_items = size_t{1} << 26;
  upload(recurrence);
  const size_t units = t.device().info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  resize(grow_until(seconds, units * group_, most_items, [&](size_t items) {
    resize(items);
    return timed();
  }));
}

void Arithmetic::upload(const Recurrence& recurrence) {
  const size_t chain_values = variants * width_;
  std::vector<uint64_t> seeds(chains * chain_values);
  right_sums_.resize(variants);
  for (size_t chain = 0; chain < chains; chain += 2) {
    for (size_t i = 0; i < chain_values; ++i) {
      const Recurrence::Pair start = recurrence.start(t_.rng());
      seeds[chain * chain_values + i] = start.x;
      seeds[(chain + 1) * chain_values + i] = start.y;
      const auto [x, y] = recurrence.after_a_round(start);
      right_sums_[i / width_] += rounds_ * (x + (x >> 32) + y + (y >> 32));
    }
  }
  seeds_ = packed(t_, seeds, recurrence.size);
  constants_ = packed(t_, recurrence.constants, recurrence.size);
}

void Arithmetic::resize(size_t items) {
  if (items == read_sums_.size()) return;
  read_sums_.resize(items);
  sums_ = CL(clCreateBuffer)(t_.context(), CL_MEM_WRITE_ONLY, items * sizeof(cl_uint), nullptr);
}

double Arithmetic::operations() const {
  constexpr double of_a_step = 4;
  return of_a_step * chains * steps_of_a_round * rounds_ * width_ * read_sums_.size();
}

// Each launch adds another number to its sums, so that an earlier launch's are wrong.
void Arithmetic::launch() {
  first_ = t_.rng().any<cl_uint>();
  kernel_.run({read_sums_.size(), group_}, sums_, seeds_, constants_, first_, cl_uint{0});
}

void Arithmetic::enqueue() {
  launch();
  read_back();
}

void Arithmetic::read_back() {
  const size_t bytes = read_sums_.size() * sizeof(cl_uint);
  CL(clEnqueueReadBuffer)(t_.queue(), sums_, CL_FALSE, 0, bytes, read_sums_.data(), 0, nullptr, read_.out());
  CL(clFlush)(t_.queue());
}

void Arithmetic::check() {
  CL(clWaitForEvents)(1, read_.address());
  t_.expect_equal("sums", read_sums_, [&](size_t item) { return first_ + right_sums_[item % variants]; });
}

double Arithmetic::timed() {
  const double seconds = seconds_for(t_, [&] { launch(); });
  read_back();
  check();
  return seconds;
}

}  // namespace clrun::bench
