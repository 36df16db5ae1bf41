#include "suites/files/verifier.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/testing/show.h"
#include "suites/files/format/values.h"

namespace clrun::files {
namespace {

double ulp_of(const ScalarType& scalar, uint64_t bits) {
  const double value = scalar.to_double(bits);
  const double further = scalar.to_double(bits + 1);
  return std::abs((std::isinf(further) ? scalar.to_double(bits - 1) : further) - value);
}

std::string show_lane(const ScalarType& scalar, uint64_t bits) {
  if (!scalar.is_floating()) return scalar.text(bits);
  if (scalar.size == sizeof(float)) return show(std::bit_cast<float>(static_cast<uint32_t>(bits)));
  if (scalar.size == sizeof(double)) return show(std::bit_cast<double>(bits));
  return fmt::format("{0} ({0:a}, {1:#06x})", scalar.to_double(bits), bits);
}

std::string describe_difference(ElementType type, size_t lane, uint64_t actual, uint64_t expected,
                                const Tolerance& tolerance) {
  return fmt::format("[{}]{} is {}, expected {}{}", lane / type.width,
                     type.width > 1 ? fmt::format(".s{:x}", lane % type.width) : "", show_lane(*type.scalar, actual),
                     show_lane(*type.scalar, expected),
                     tolerance.ulps > 0       ? fmt::format(" within {} ulp", tolerance.ulps)
                     : tolerance.absolute > 0 ? fmt::format(" within {}", tolerance.absolute)
                                              : "");
}

}  // namespace

bool allows_any_value(const ScalarType& scalar, const Tolerance& tolerance) {
  return scalar.name == "float" && tolerance.ulps >= 0x1p24;
}

bool within_tolerance(const ScalarType& scalar, uint64_t actual, uint64_t expected, const Tolerance& tolerance) {
  if (actual == expected || allows_any_value(scalar, tolerance)) return true;
  if (!scalar.is_floating()) {
    const uint64_t distance =
        std::max(scalar.rank(actual), scalar.rank(expected)) - std::min(scalar.rank(actual), scalar.rank(expected));
    return tolerance.absolute >= 0x1p64 || distance <= static_cast<uint64_t>(tolerance.absolute);
  }
  const double value = scalar.to_double(actual);
  const double right = scalar.to_double(expected);
  if (!std::isfinite(value) || !std::isfinite(right)) return std::isnan(value) && std::isnan(right);
  return std::abs(value - right) <= std::max(tolerance.absolute, tolerance.ulps * ulp_of(scalar, expected));
}

Differences compare(ElementType type, std::span<const std::byte> actual, std::span<const std::byte> expected,
                    const Tolerance& tolerance) {
  Differences found;
  if (std::memcmp(actual.data(), expected.data(), expected.size()) == 0) return found;
  const size_t lanes = expected.size() / type.size() * type.width;
  for (size_t lane = 0; lane < lanes; ++lane) {
    const uint64_t value = type.scalar->load(&actual[lane_offset(type, lane)]);
    const uint64_t right = type.scalar->load(&expected[lane_offset(type, lane)]);
    if (within_tolerance(*type.scalar, value, right, tolerance) || found.count++ > 0) continue;
    found.first_lane = lane;
    found.first = describe_difference(type, lane, value, right, tolerance);
  }
  return found;
}

}  // namespace clrun::files
