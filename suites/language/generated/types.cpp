#include "suites/language/generated/types.h"

#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace clrun::language::generated {
namespace {

struct ScalarFacts {
  const char* name;
  unsigned bits;
  Scalar as_signed;
  Scalar as_unsigned;
};

const ScalarFacts& facts_of(Scalar scalar) {
  using enum Scalar;
  static constexpr std::array<ScalarFacts, 10> facts{{{"char", 8, i8, u8},
                                                      {"uchar", 8, i8, u8},
                                                      {"short", 16, i16, u16},
                                                      {"ushort", 16, i16, u16},
                                                      {"int", 32, i32, u32},
                                                      {"uint", 32, i32, u32},
                                                      {"long", 64, i64, u64},
                                                      {"ulong", 64, i64, u64},
                                                      {"float", 32, i32, u32},
                                                      {"double", 64, i64, u64}}};
  return facts[static_cast<size_t>(scalar)];
}

}  // namespace

std::string scalar_name(Scalar scalar) { return facts_of(scalar).name; }
unsigned bits_of(Scalar scalar) { return facts_of(scalar).bits; }
bool is_unsigned(Scalar scalar) { return scalar == unsigned_of(scalar); }
Scalar signed_of(Scalar scalar) { return facts_of(scalar).as_signed; }
Scalar unsigned_of(Scalar scalar) { return facts_of(scalar).as_unsigned; }

Number lowest_of(Scalar scalar) { return is_unsigned(scalar) ? 0 : -(Number{1} << (bits_of(scalar) - 1)); }
Number highest_of(Scalar scalar) { return lowest_of(scalar) + (Number{1} << bits_of(scalar)) - 1; }

Number wrapped(Scalar scalar, Number number) {
  const Number modulus = Number{1} << bits_of(scalar);
  const Number low_bits = number & (modulus - 1);
  return low_bits > highest_of(scalar) ? low_bits - modulus : low_bits;
}

bool holds(Scalar scalar, Number number) {
  if (!is_real(scalar)) return number >= lowest_of(scalar) && number <= highest_of(scalar);
  // The limit leaves room for the product of any two.
  constexpr Number limit = Number{1} << 62;
  if (number <= -limit || number >= limit) return false;
  const auto magnitude = static_cast<uint64_t>(number < 0 ? -number : number);
  const int digits = scalar == Scalar::f32 ? std::numeric_limits<float>::digits : std::numeric_limits<double>::digits;
  return 64 - std::countl_zero(magnitude) - std::countr_zero(magnitude) <= digits;
}

double real_value(Number fixed_point) { return std::ldexp(static_cast<double>(fixed_point), -fraction_bits); }

std::string number_type_name(const Type& type) {
  return scalar_name(type.scalar) + (type.width > 1 ? std::to_string(type.width) : "");
}

}  // namespace clrun::language::generated
