#include "suites/builtins/engine/types.h"

#include <CL/cl_half.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/testing/show.h"

namespace clrun::builtins {
namespace {

// Calls `use` with the values as an array of the C++ integer type that has their size and sign.
template <class Use>
void as_integers(const Type& type, const std::byte* values, Use use) {
  const auto with = [&]<class Signed>(Signed /*unused*/) {
    if (type.is_signed && !type.is_floating()) return use(reinterpret_cast<const Signed*>(values));
    return use(reinterpret_cast<const std::make_unsigned_t<Signed>*>(values));
  };
  switch (type.bits) {
    case 8: return with(int8_t{});
    case 16: return with(int16_t{});
    case 32: return with(int32_t{});
    default: return with(int64_t{});
  }
}

size_t twin_index(const Type& type) { return 2 * static_cast<size_t>(std::countr_zero(type.bytes())); }

}  // namespace

const Type& Type::signed_twin() const { return *integer_types[twin_index(*this)]; }
const Type& Type::unsigned_twin() const { return *integer_types[twin_index(*this) + 1]; }

Bits Type::load(const std::byte* values, size_t index) const {
  Bits value = 0;
  as_integers(*this, values, [&](const auto* typed) { value = static_cast<Bits>(+typed[index]) & mask(); });
  return value;
}

void Type::store(std::byte* values, size_t index, Bits value) const {
  switch (bits) {
    case 8: reinterpret_cast<uint8_t*>(values)[index] = value; break;
    case 16: reinterpret_cast<uint16_t*>(values)[index] = value; break;
    case 32: reinterpret_cast<uint32_t*>(values)[index] = value; break;
    default: reinterpret_cast<uint64_t*>(values)[index] = value;
  }
}

Real Type::real(Bits value) const {
  if (is_floating()) return to_double(value);
  return is_signed ? static_cast<Real>(static_cast<int64_t>(integer(value))) : static_cast<Real>(value);
}

std::string Type::show(Bits value) const {
  if (!is_floating()) return fmt::format("{}", integer(value));
  if (bits == 64) return clrun::show(to_double(value));
  if (bits == 32) return clrun::show(std::bit_cast<float>(static_cast<uint32_t>(value)));
  return fmt::format("{0:.5g} ({0:a}, {1:#06x})", to_double(value), value);
}

std::string Type::literal(Bits value) const {
  return fmt::format("as_{}(({}){:#x})", name, unsigned_twin().name, value);
}

void Type::widen(const std::byte* values, Lanes<Bits>& out) const {
  as_integers(*this, values,
              [&](const auto* typed) { fill_lanes(out, [typed](size_t i) { return static_cast<Bits>(+typed[i]); }); });
}

void Type::narrow(const Lanes<Bits>& values, std::byte* out, size_t stride) const {
  as_integers(*this, out, [&]<class Integer>(const Integer* /*unused*/) {
    for (size_t i = 0; i < block_size; ++i) reinterpret_cast<Integer*>(out)[i * stride] = values[i];
  });
}

void Type::decode(const std::byte* values, Lanes<double>& out) const {
  const auto convert = [&](const auto* typed) {
    fill_lanes(out, [typed](size_t i) { return static_cast<double>(typed[i]); });
  };
  if (!is_floating()) return as_integers(*this, values, convert);
  if (bits == 32) return convert(reinterpret_cast<const float*>(values));
  if (bits == 64) return convert(reinterpret_cast<const double*>(values));
  for (size_t i = 0; i < block_size; ++i) out[i] = cl_half_to_float(reinterpret_cast<const cl_half*>(values)[i]);
}

bool Type::is_subnormal(Bits value) const {
  return is_floating() && (value & infinity_bits()) == 0 && (value & fraction_mask()) != 0;
}

bool Type::is_signalling(Bits value) const {
  return is_floating() && (value & ~sign_bit()) > infinity_bits() && (value & quiet_bit()) == 0;
}

double Type::to_double(Bits value) const {
  if (bits == 64) return std::bit_cast<double>(value);
  return bits == 32 ? std::bit_cast<float>(static_cast<uint32_t>(value)) : cl_half_to_float(value);
}

Bits Type::from_double(double value) const {
  if (bits == 64) return std::bit_cast<Bits>(value);
  return bits == 32 ? std::bit_cast<uint32_t>(static_cast<float>(value)) : cl_half_from_double(value, CL_HALF_RTE);
}

Real Type::ulp(Real value) const {
  if (value == 0) return to_double(1);
  int exponent = 0;
  // At a power of two, the two nearest numbers are itself and the one below.
  const bool is_power_of_two = std::fabs(std::frexp(value, &exponent)) == 0.5;
  exponent = std::clamp(exponent - (is_power_of_two ? 2 : 1), min_exponent(), max_exponent);
  return std::ldexp(Real{1}, exponent - precision + 1);
}

Real Type::round(Real value, Rounding rounding) const {
  if (value == 0 || !std::isfinite(value)) return value;
  const Real unit = ulp(value);
  const bool away = rounding == (value > 0 ? Rounding::up : Rounding::down);
  const bool nearest = rounding == Rounding::nearest;
  const Real units = std::fabs(value) / unit;
  const Real rounded = (nearest ? std::rint(units) : away ? std::ceil(units) : std::floor(units)) * unit;
  return std::copysign(rounded <= largest() ? rounded : Real{nearest || away ? infinity : largest()}, value);
}

std::string width_suffix(unsigned width) { return width == 1 ? "" : std::to_string(width); }

std::string vector_name(const Type& type, unsigned width) { return std::string(type.name) + width_suffix(width); }

}  // namespace clrun::builtins
