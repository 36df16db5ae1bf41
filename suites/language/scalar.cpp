#include "suites/language/scalar.h"

#include <CL/cl_half.h>

#include <array>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace clrun::language {

std::span<const Scalar> scalars() {
  using enum Scalar::Kind;
  static constexpr Scalar all[] = {
      {"char", 1, signed_integer},     {"uchar", 1, unsigned_integer}, {"short", 2, signed_integer},
      {"ushort", 2, unsigned_integer}, {"int", 4, signed_integer},     {"uint", 4, unsigned_integer},
      {"long", 8, signed_integer},     {"ulong", 8, unsigned_integer}, {"half", 2, floating},
      {"float", 4, floating},          {"double", 8, floating},
  };
  return all;
}

const Scalar& scalar(std::string_view name) {
  for (const Scalar& type : scalars()) {
    if (type.name == name) return type;
  }
  throw std::logic_error("there is no type " + std::string(name));
}

Bits Scalar::from_integer(int64_t number) const {
  return is_floating() ? from_number(static_cast<double>(number)) : static_cast<Bits>(number) & all_ones();
}

Bits Scalar::from_number(double number) const {
  if (!is_floating()) return static_cast<Bits>(static_cast<int64_t>(number)) & all_ones();
  if (bytes == 2) return cl_half_from_double(number, CL_HALF_RTE);
  return bytes == 4 ? std::bit_cast<uint32_t>(static_cast<float>(number)) : std::bit_cast<Bits>(number);
}

long double Scalar::number(Bits bits) const {
  if (kind == Kind::unsigned_integer) return bits;
  if (is_signed_integer()) return static_cast<int64_t>(bits << (64 - 8 * bytes)) >> (64 - 8 * bytes);
  if (bytes == 2) return cl_half_to_float(bits);
  return bytes == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : std::bit_cast<double>(bits);
}

Bits Scalar::lowest() const {
  if (is_floating()) return from_number(-HUGE_VAL);
  return is_signed_integer() ? all_ones() / 2 + 1 : 0;
}

Bits Scalar::highest() const { return is_floating() ? from_number(HUGE_VAL) : ~lowest() & all_ones(); }

Bits Scalar::random(Random& source) const {
  const Bits exponent_field = is_floating() ? highest() : 0;
  while (true) {
    const Bits bits = source.bits() & all_ones();
    const Bits exponent = bits & exponent_field;
    if (!is_floating() || (exponent != 0 && exponent != exponent_field)) return bits;
  }
}

std::string Scalar::vector(unsigned width) const {
  return std::string(name) + (width == 1 ? "" : std::to_string(width));
}

std::string_view Scalar::pragma() const {
  if (name == "half") return "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
  return name == "double" ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "";
}

std::string_view name_of(Operation operation) {
  static constexpr std::array names = {"add", "sub", "mul",         "min",        "max",        "and",
                                       "or",  "xor", "logical_and", "logical_or", "logical_xor"};
  return names.at(static_cast<size_t>(operation));
}

Bits combine(Operation operation, const Scalar& type, Bits left, Bits right) {
  const long double first = type.number(left);
  const long double second = type.number(right);
  const auto arithmetic = [&](Bits wrapped, long double exact) {
    return type.is_floating() ? type.from_number(static_cast<double>(exact)) : wrapped & type.all_ones();
  };
  switch (operation) {
    case Operation::add: return arithmetic(left + right, first + second);
    case Operation::sub: return arithmetic(left - right, first - second);
    case Operation::mul: return arithmetic(left * right, first * second);
    case Operation::min: return second < first ? right : left;
    case Operation::max: return second > first ? right : left;
    case Operation::bit_and: return left & right;
    case Operation::bit_or: return left | right;
    case Operation::bit_xor: return left ^ right;
    case Operation::logical_and: return left != 0 && right != 0;
    case Operation::logical_or: return left != 0 || right != 0;
    case Operation::logical_xor: return (left != 0) != (right != 0);
  }
  throw std::logic_error("there is no such operation");
}

Bits identity_of(Operation operation, const Scalar& type) {
  switch (operation) {
    case Operation::mul:
    case Operation::logical_and: return type.from_integer(1);
    case Operation::min: return type.highest();
    case Operation::max: return type.lowest();
    case Operation::bit_and: return type.all_ones();
    default: return 0;
  }
}

}  // namespace clrun::language
