#include "suites/language/elements.h"

#include <bit>

namespace clrun::language {
namespace {

static_assert(std::endian::native == std::endian::little, "a value's bytes are taken to be the first of its Bits");

template <class T>
T value_from(Bits bits) {
  T value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

// Gives `visit` a value of the host's type for `type`. A half is its bits.
template <class Visit>
auto with_host_type(const Scalar& type, Visit visit) {
  const bool is_signed = type.is_signed_integer();
  if (type.bytes == 1) return is_signed ? visit(cl_char{}) : visit(cl_uchar{});
  if (type.bytes == 2) return is_signed ? visit(cl_short{}) : visit(cl_ushort{});
  if (type.is_floating()) return type.bytes == 4 ? visit(cl_float{}) : visit(cl_double{});
  if (type.bytes == 4) return is_signed ? visit(cl_int{}) : visit(cl_uint{});
  return is_signed ? visit(cl_long{}) : visit(cl_ulong{});
}

template <class T>
bool expect_element(Test& t, std::string_view what, const cl_uchar* actual, Bits expected) {
  return t.expect_value(what, *reinterpret_cast<const T*>(actual), value_from<T>(expected));
}

}  // namespace

std::vector<cl_uchar> packed(const Scalar& type, std::span<const Bits> values) {
  std::vector<cl_uchar> bytes(values.size() * type.bytes);
  for (size_t i = 0; i < values.size(); ++i) std::memcpy(&bytes[i * type.bytes], &values[i], type.bytes);
  return bytes;
}

std::string shown(const Scalar& type, Bits value) {
  return with_host_type(type, [&]<class T>(T) { return show(value_from<T>(value)); });
}

Elements::Elements(Test& t, const Scalar& type, std::span<const Bits> values)
    : test_(t), type_(type), bytes_(t.buffer(packed(type, values))) {}

Elements::Elements(Test& t, const Scalar& type, size_t count)
    : test_(t), type_(type), bytes_(t.output<cl_uchar>(count * type.bytes)) {}

std::vector<Bits> Elements::read() const {
  const std::span<const cl_uchar> bytes = bytes_.read();
  std::vector<Bits> values(bytes.size() / type_.bytes);
  for (size_t i = 0; i < values.size(); ++i) std::memcpy(&values[i], &bytes[i * type_.bytes], type_.bytes);
  return values;
}

void Elements::expect(std::span<const std::optional<Bits>> expected,
                      const std::function<Label(size_t)>& label_of) const {
  const auto expect_one = with_host_type(type_, []<class T>(T) { return &expect_element<T>; });
  const std::span<const cl_uchar> bytes = bytes_.read();
  for (size_t i = 0; i < expected.size(); ++i) {
    if (!expected[i]) continue;
    const cl_uchar* actual = &bytes[i * type_.bytes];
    const bool is_right = std::memcmp(actual, &*expected[i], type_.bytes) == 0;
    const Label label = is_right ? Label{} : label_of(i);
    if (label.width == 0) {
      expect_one(test_, label.text, actual, *expected[i]);
    } else {
      const auto scope = test_.width_scope(label.width);
      expect_one(test_, label.text, actual, *expected[i]);
    }
  }
}

}  // namespace clrun::language
