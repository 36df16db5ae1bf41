#include "suites/files/format/element_type.h"

#include <CL/cl_half.h>
#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>

namespace clrun::files {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr ScalarType scalar_types[] = {
    {"char", 1, NumberKind::signed_integer},  {"uchar", 1, NumberKind::unsigned_integer},
    {"short", 2, NumberKind::signed_integer}, {"ushort", 2, NumberKind::unsigned_integer},
    {"int", 4, NumberKind::signed_integer},   {"uint", 4, NumberKind::unsigned_integer},
    {"long", 8, NumberKind::signed_integer},  {"ulong", 8, NumberKind::unsigned_integer},
    {"half", 2, NumberKind::floating},        {"float", 4, NumberKind::floating},
    {"double", 8, NumberKind::floating},
};

constexpr uint64_t top_bit = uint64_t{1} << 63;

std::optional<uint64_t> parse_integer(std::string_view word) {
  const bool negative = word.starts_with('-');
  if (negative || word.starts_with('+')) word.remove_prefix(1);
  const bool hexadecimal = word.starts_with("0x") || word.starts_with("0X");
  if (hexadecimal) word.remove_prefix(2);
  const int base = hexadecimal ? 16 : word.starts_with('0') ? 8 : 10;
  uint64_t magnitude = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), magnitude, base);
  if (error != std::errc() || end != word.end() || (negative && magnitude > top_bit)) return std::nullopt;
  return negative ? 0 - magnitude : magnitude;
}

std::optional<double> parse_floating(std::string_view word) {
  const std::string terminated(word);
  char* end = nullptr;
  const double value = std::strtod(terminated.c_str(), &end);
  return !word.empty() && end == terminated.c_str() + word.size() ? std::optional(value) : std::nullopt;
}

}  // namespace

uint64_t ScalarType::load(const std::byte* from) const {
  uint64_t bits = 0;
  std::memcpy(&bits, from, size);
  return bits;
}

void ScalarType::store(uint64_t bits, std::byte* to) const { std::memcpy(to, &bits, size); }

uint64_t ScalarType::rank(uint64_t bits) const {
  if (kind != NumberKind::signed_integer) return bits;
  const size_t unused = 64 - 8 * size;
  return static_cast<uint64_t>(static_cast<int64_t>(bits << unused) >> unused) ^ top_bit;
}

double ScalarType::to_double(uint64_t bits) const {
  if (size == sizeof(cl_half)) return cl_half_to_float(static_cast<cl_half>(bits));
  return size == sizeof(float) ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : std::bit_cast<double>(bits);
}

uint64_t ScalarType::from_double(double value) const {
  if (size == sizeof(cl_half)) return cl_half_from_double(value, CL_HALF_RTE);
  return size == sizeof(float) ? std::bit_cast<uint32_t>(static_cast<float>(value)) : std::bit_cast<uint64_t>(value);
}

std::optional<uint64_t> ScalarType::parse(std::string_view word) const {
  if (is_floating()) {
    const std::optional<double> value = parse_floating(word);
    return value ? std::optional(from_double(*value)) : std::nullopt;
  }
  const std::optional<uint64_t> value = parse_integer(word);
  return value ? std::optional(*value & (UINT64_MAX >> (64 - 8 * size))) : std::nullopt;
}

std::string ScalarType::text(uint64_t bits) const {
  if (kind == NumberKind::unsigned_integer) return std::to_string(bits);
  if (kind == NumberKind::signed_integer) return std::to_string(static_cast<int64_t>(rank(bits) ^ top_bit));
  const double value = to_double(bits);
  // A float's shortest digits are read through a double, which can round twice.
  const std::string shortest = size == sizeof(float) ? fmt::format("{}", static_cast<float>(value)) : "";
  return parse(shortest) == bits ? shortest : fmt::format("{}", value);
}

std::optional<ElementType> ElementType::named(std::string_view name) {
  for (const ScalarType& scalar : scalar_types) {
    if (!name.starts_with(scalar.name)) continue;
    for (const unsigned width : {1, 2, 3, 4, 8, 16}) {
      if (const ElementType type{&scalar, width}; type.name() == name) return type;
    }
  }
  return std::nullopt;
}

std::string ElementType::name() const { return std::string(scalar->name) + (width > 1 ? std::to_string(width) : ""); }

ElementType ElementType::as_bits() const { return {find_scalar(NumberKind::unsigned_integer, scalar->size), width}; }

const ScalarType* find_scalar(NumberKind kind, size_t size) {
  for (const ScalarType& scalar : scalar_types) {
    if (scalar.kind == kind && scalar.size == size) return &scalar;
  }
  return nullptr;
}

}  // namespace clrun::files
