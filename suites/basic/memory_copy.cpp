#include <cmath>

#include "core/testing/test.h"

namespace clrun::basic {
namespace {

void check_copy(Test& t, cl_uint length) {
  constexpr size_t spare = 4;  // which must stay as they are
  const auto scope = t.scope("length {}", length);
  // A device need not keep a NaN's payload.
  const auto any_number = [&](size_t) {
    const auto value = t.rng().any<cl_float>();
    return std::isnan(value) ? -0.0F : value;
  };
  const auto from = Test::generate<cl_float>(length + spare, any_number);
  const auto to = t.output<cl_float>(from.size());
  t.kernel("basic/memory.cl", "MemoryCopy").run({1}, t.input(from), to, length);
  t.expect_equal("copy", to, [&](size_t i) { return i < length ? from[i] : poison<cl_float>(); });
}

CLRUN_TEST("basic/MemoryCopy/short", c_spec("operators-indirection")) {
  for (const cl_uint length : {0, 1, 2, 7, 1021}) check_copy(t, length);
}

CLRUN_TEST("basic/MemoryCopy/large", c_spec("operators-indirection")) {
  check_copy(t, t.by_level(262'147, 1'000'003, 4'000'037));
}

}  // namespace
}  // namespace clrun::basic
