#include "core/testing/test.h"
#include "core/util/files.h"

namespace clrun::basic {
namespace {

constexpr std::string_view vect_add_file = "basic/vect_add.cl";
constexpr cl_int largest_addend = CL_INT_MAX / 2;

// A `group` of 0 leaves the local size to the driver.
template <class T>
void check_sums(Test& t, const Kernel& kernel, const std::vector<T>& a, const std::vector<T>& b, size_t group) {
  const auto scope =
      t.scope("{} items, {}", a.size(), group == 0 ? "any local size" : fmt::format("local size {}", group));
  const auto sum = t.output<T>(a.size(), CL_MEM_WRITE_ONLY);
  const Range range = group == 0 ? Range{a.size()} : Range{round_up(a.size(), group), group};
  kernel.run(range, t.input(a), t.input(b), sum, static_cast<cl_uint>(a.size()));
  t.expect_equal("sum", sum, [&](size_t i) { return a[i] + b[i]; });
}

void check_random_sums(Test& t, const Kernel& kernel, size_t count, size_t group) {
  const auto a = t.random<cl_int>(count, -largest_addend, largest_addend);
  const auto b = t.random<cl_int>(count, -largest_addend, largest_addend);
  check_sums(t, kernel, a, b, group);
}

// An embedded device may allow smaller buffers than this, and guard bytes need room too.
size_t large_count(const Test& t) { return std::min<cl_ulong>(10'000'000, t.device().max_allocation / 8); }

// One that leaves padding items at the end of the launch, where the device has groups at all.
size_t uneven_group(const Kernel& kernel, size_t count) {
  const size_t largest = kernel.largest_group(256);
  return largest > 3 && count % largest == 0 ? largest - 1 : largest;
}

CLRUN_TEST("basic/vectAdd/int", api_spec("clEnqueueNDRangeKernel")) {
  const auto series = Test::generate<cl_int>(100'000, [](size_t i) { return i; });
  check_sums(t, t.kernel(vect_add_file, "vectAdd", "-DT=int"), series, series, 1);
}

CLRUN_TEST("basic/vectAdd/random_int", api_spec("clEnqueueNDRangeKernel"), .cost = 0.4) {
  const Kernel kernel = t.kernel(vect_add_file, "vectAdd", "-DT=int");
  check_random_sums(t, kernel, large_count(t), uneven_group(kernel, large_count(t)));
}

CLRUN_TEST("basic/vectAdd/float", api_spec("clEnqueueNDRangeKernel"), .cost = 0.4) {
  // Each sum is exact, so it is the same in any rounding mode that a device may have.
  const auto addend = [&](size_t) { return static_cast<float>(t.rng().between(-(1 << 23), 1 << 23)) / 1024; };
  const auto a = Test::generate<cl_float>(large_count(t), addend);
  const auto b = Test::generate<cl_float>(large_count(t), addend);
  const Kernel kernel = t.kernel(vect_add_file, "vectAdd", "-DT=float");
  check_sums(t, kernel, a, b, uneven_group(kernel, a.size()));
}

CLRUN_TEST("basic/vectAdd/sizes", api_spec("clEnqueueNDRangeKernel"), .cost = 0.3) {
  const Kernel kernel = t.kernel(vect_add_file, "vectAdd", "-DT=int");
  for (const size_t count : {1, 10'007, 65'536}) {
    check_random_sums(t, kernel, count, 0);
    check_random_sums(t, kernel, count, uneven_group(kernel, count));
  }
}

CLRUN_TEST("basic/vectAdd/from_file", api_spec("clCreateProgramWithSource")) {
  const std::string_view source = kernel_source(vect_add_file);
  const TemporaryFile file(source);
  const auto program = t.build(read_file(file.path(), source.size()), "-DT=int");
  check_random_sums(t, t.kernel(program, "vectAdd"), 100'000, 1);
}

}  // namespace
}  // namespace clrun::basic
