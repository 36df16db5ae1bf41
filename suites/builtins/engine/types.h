#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "suites/builtins/engine/lanes.h"

namespace clrun::builtins {

// A value of any scalar type, as its bit pattern with zeros above.
using Bits = uint64_t;

// Holds any value of any scalar type, with bits to spare.
using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64);

using Wide = __int128_t;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

enum class Rounding { nearest, zero, up, down };

struct RoundingMode {
  std::string_view suffix;
  Rounding rounding;
};
constexpr std::array<RoundingMode, 4> rounding_modes = {
    {{"_rte", Rounding::nearest}, {"_rtz", Rounding::zero}, {"_rtp", Rounding::up}, {"_rtn", Rounding::down}}};

// A scalar type of OpenCL C. Types are data, so that no logic is compiled once for each.
struct Type {
  std::string_view name;
  int bits;
  bool is_signed;
  int precision = 0;  // of a floating-point type, with the hidden bit
  int max_exponent = 0;

  size_t bytes() const { return bits / 8; }
  bool is_floating() const { return precision > 0; }
  Bits mask() const { return ~Bits{0} >> (64 - bits); }
  Bits sign_bit() const { return Bits{1} << (bits - 1); }
  const Type& signed_twin() const;  // the integer types of the same size
  const Type& unsigned_twin() const;

  Bits load(const std::byte* values, size_t index) const;
  void store(std::byte* values, size_t index, Bits value) const;
  Real real(Bits value) const;
  std::string show(Bits value) const;
  std::string literal(Bits value) const;

  // Whole blocks. Integers are extended by their sign, and floating-point bits by zeros.
  void widen(const std::byte* values, Lanes<Bits>& out) const;
  void narrow(const Lanes<Bits>& values, std::byte* out, size_t stride) const;
  void decode(const std::byte* values, Lanes<double>& out) const;

  // Integer types.
  Wide lowest() const { return is_signed ? -Wide{sign_bit()} : 0; }
  Wide highest() const { return is_signed ? sign_bit() - 1 : mask(); }
  Wide integer(Bits value) const { return is_signed && value >= sign_bit() ? Wide{value} - mask() - 1 : value; }
  bool holds(Wide value) const { return value >= lowest() && value <= highest(); }

  // Floating-point types.
  int min_exponent() const { return 1 - max_exponent; }
  Bits fraction_mask() const { return (Bits{1} << (precision - 1)) - 1; }
  Bits infinity_bits() const { return (sign_bit() - 1) & ~fraction_mask(); }
  Bits quiet_bit() const { return Bits{1} << (precision - 2); }
  bool is_subnormal(Bits value) const;
  bool is_signalling(Bits value) const;
  double largest() const { return to_double(infinity_bits() - 1); }
  double smallest_normal() const { return to_double(fraction_mask() + 1); }
  double epsilon() const { return 1 / static_cast<double>(fraction_mask() + 1); }
  double to_double(Bits value) const;
  Bits from_double(double value) const;  // to nearest
  Real ulp(Real value) const;            // as the specification defines it
  Real round(Real value, Rounding rounding) const;
};

inline constexpr Type char_type{"char", 8, true};
inline constexpr Type uchar_type{"uchar", 8, false};
inline constexpr Type short_type{"short", 16, true};
inline constexpr Type ushort_type{"ushort", 16, false};
inline constexpr Type int_type{"int", 32, true};
inline constexpr Type uint_type{"uint", 32, false};
inline constexpr Type long_type{"long", 64, true};
inline constexpr Type ulong_type{"ulong", 64, false};
inline constexpr Type half_type{"half", 16, true, 11, 15};
inline constexpr Type float_type{"float", 32, true, 24, 127};
inline constexpr Type double_type{"double", 64, true, 53, 1023};

inline constexpr std::array integer_types = {&char_type, &uchar_type, &short_type, &ushort_type,
                                             &int_type,  &uint_type,  &long_type,  &ulong_type};
inline constexpr std::array floating_types = {&half_type, &float_type, &double_type};
inline constexpr std::array all_types = {&char_type, &uchar_type, &short_type, &ushort_type, &int_type,   &uint_type,
                                         &long_type, &ulong_type, &half_type,  &float_type,  &double_type};

// "float" for one lane, "float4" for four.
std::string vector_name(const Type& type, unsigned width);
std::string width_suffix(unsigned width);

}  // namespace clrun::builtins
