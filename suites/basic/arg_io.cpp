#include <cstddef>
#include <limits>

#include "core/testing/test.h"

namespace clrun::basic {
namespace {

template <class PointerSized>
struct alignas(cl_long) Fields {
  cl_long long_field;
  cl_int int_field;
  cl_float float_field;
  PointerSized pointer_field;
};

template <class T>
std::array<T, 7> telling_values() {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_floating_point_v<T>) {
    return {
        std::bit_cast<T>(0x41424344), Limits::lowest(), Limits::max(), -0.0F, Limits::infinity(), -Limits::infinity(),
        std::bit_cast<T>(0x00123456)};  // the last is a denormal
  } else {
    return {static_cast<T>(0x1122334455667788), Limits::min(), Limits::max(), 0, -1, 1,
            static_cast<T>(0xf1e2d3c4b5a69788)};
  }
}

template <class PointerSized>
class ArgIo {
 public:
  using Struct = Fields<PointerSized>;

  explicit ArgIo(Test& t)
      : t_(t),
        has_long_(t.device().has_type("long")),
        kernel_(t.kernel("basic/arg_io.cl", "ArgIO",
                         fmt::format("-DLONG={} -DPOINTER_SIZED={}", has_long_ ? "long" : "int2",
                                     sizeof(PointerSized) == sizeof(cl_long) ? "long" : "int"))) {}

  void check_values() {
    const size_t count = telling_values<cl_int>().size();
    for (size_t i = 0; i < count; ++i) {
      // Neighbouring fields get different values, so that one cannot stand in for another.
      const Struct given{telling_values<cl_long>()[i], telling_values<cl_int>()[(i + 1) % count],
                         telling_values<cl_float>()[i], telling_values<PointerSized>()[(i + 2) % count]};
      const Struct stored = store(given).first.read()[0];
      if (has_long_) t_.expect_value("the long", stored.long_field, given.long_field);
      t_.expect_value("the int", stored.int_field, given.int_field);
      t_.expect_value("the float", stored.float_field, given.float_field);
      t_.expect_value("the pointer-sized integer", stored.pointer_field, given.pointer_field);
    }
    if (!has_long_) t_.note("the long field is left out: the device has no 64-bit integers");
  }

  void check_layout() {
    const auto layout = store({}).second.read();
    t_.expect_value("the struct's size", layout[0], sizeof(Struct));
    t_.expect_value("the offset of the long", layout[1], offsetof(Struct, long_field));
    t_.expect_value("the offset of the int", layout[2], offsetof(Struct, int_field));
    t_.expect_value("the offset of the float", layout[3], offsetof(Struct, float_field));
    t_.expect_value("the offset of the pointer-sized integer", layout[4], offsetof(Struct, pointer_field));
    t_.expect_value("sizeof(intptr_t)", layout[5], sizeof(PointerSized));
  }

 private:
  std::pair<Buffer<Struct>, Buffer<cl_uint>> store(const Struct& given) {
    const auto fields = t_.output<Struct>(1);
    const auto layout = t_.output<cl_uint>(6);
    kernel_.run({1}, given.int_field, given.long_field, given.float_field, given.pointer_field, fields, layout);
    return {fields, layout};
  }

  Test& t_;
  bool has_long_;
  Kernel kernel_;
};

CLRUN_TEST("basic/ArgIO/values", api_spec("clSetKernelArg")) {
  t.device().address_bits == 64 ? ArgIo<cl_long>(t).check_values() : ArgIo<cl_int>(t).check_values();
}

CLRUN_TEST("basic/ArgIO/layout", c_spec("alignment-of-types")) {
  t.device().address_bits == 64 ? ArgIo<cl_long>(t).check_layout() : ArgIo<cl_int>(t).check_layout();
}

}  // namespace
}  // namespace clrun::basic
