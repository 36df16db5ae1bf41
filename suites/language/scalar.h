#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/testing/random.h"

namespace clrun::language {

// The bits of a value of any scalar type, with zeros above them.
using Bits = uint64_t;

// An OpenCL C scalar type, as data, so that a test is written and compiled once for all of them.
struct Scalar {
  enum class Kind { signed_integer, unsigned_integer, floating };

  std::string_view name;
  unsigned bytes;
  Kind kind;

  bool is_signed_integer() const { return kind == Kind::signed_integer; }
  bool is_floating() const { return kind == Kind::floating; }
  Bits all_ones() const { return ~Bits{0} >> (64 - 8 * bytes); }

  // An integer wraps around. A floating-point value is rounded to nearest.
  Bits from_integer(int64_t number) const;
  Bits from_number(double number) const;
  long double number(Bits bits) const;

  // The infinities, for a floating-point type.
  Bits lowest() const;
  Bits highest() const;

  // Any integer, or any normal floating-point number: a device may change a NaN or a denormal that it moves.
  Bits random(Random& source) const;

  // "float4", or "float" for a width of 1.
  std::string vector(unsigned width) const;

  // The line that lets a program use the type, if it needs one.
  std::string_view pragma() const;
};

std::span<const Scalar> scalars();
const Scalar& scalar(std::string_view name);

inline constexpr unsigned all_widths[] = {1, 2, 3, 4, 8, 16};
inline constexpr std::span<const unsigned> vector_widths = std::span(all_widths).subspan(1);

// A vector of three takes the room of four.
constexpr unsigned stored_lanes(unsigned width) { return width == 3 ? 4 : width; }

// What atomic and group functions do with two values. Their names spell these.
enum class Operation { add, sub, mul, min, max, bit_and, bit_or, bit_xor, logical_and, logical_or, logical_xor };

std::string_view name_of(Operation operation);
Bits combine(Operation operation, const Scalar& type, Bits left, Bits right);
Bits identity_of(Operation operation, const Scalar& type);

}  // namespace clrun::language
