#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace clrun::language::generated {

// The mathematical value of an integer. A float or a double is held in fixed point, so the host never rounds.
using Number = __int128_t;
constexpr int fraction_bits = 20;
constexpr Number fixed_point_one = Number{1} << fraction_bits;

// The lanes of a vector, or all the scalars of an array or a struct in order.
using Value = std::vector<Number>;

enum class Scalar : uint8_t { i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 };

std::string scalar_name(Scalar scalar);
unsigned bits_of(Scalar scalar);
constexpr bool is_real(Scalar scalar) { return scalar == Scalar::f32 || scalar == Scalar::f64; }
bool is_unsigned(Scalar scalar);

// The integer types of the same size.
Scalar signed_of(Scalar scalar);
Scalar unsigned_of(Scalar scalar);

// For integer types.
Number lowest_of(Scalar scalar);
Number highest_of(Scalar scalar);
Number wrapped(Scalar scalar, Number number);

// Whether the type holds the number as it is: in range, and for a real type without rounding.
bool holds(Scalar scalar, Number number);

double real_value(Number fixed_point);

enum class Space : uint8_t { own, local, global, constant };

// A scalar, a vector or a struct; or an array of one of these, or a pointer to one.
struct Type {
  Scalar scalar = Scalar::i32;
  unsigned width = 1;
  std::optional<size_t> record;  // the index of a struct, in place of the two above
  unsigned length = 0;           // of an array
  std::optional<Space> points_into;

  bool is_number() const { return !record && length == 0 && !points_into; }
  bool is_scalar() const { return is_number() && width == 1; }
  // C promotes these to int, so no operator has such operands or results.
  bool is_narrow() const { return is_scalar() && bits_of(scalar) < 32; }

  Type element() const { return {scalar, width, record}; }
  Type array(unsigned count) const { return {scalar, width, record, count}; }
  Type pointer(Space space) const { return {scalar, width, record, 0, space}; }
  Type with(Scalar other) const { return {other, width}; }
  // What a comparison of two such values gives.
  Type truth() const { return with(width == 1 ? Scalar::i32 : signed_of(scalar)); }

  bool operator==(const Type&) const = default;
};

constexpr Type int_type{Scalar::i32};
constexpr Type uint_type{Scalar::u32};

// "float4"
std::string number_type_name(const Type& type);

}  // namespace clrun::language::generated
