#pragma once

#include <span>
#include <string>

#include "suites/files/format/test_file.h"

namespace clrun::files {

// Floating-point values are compared as numbers: -0 equals 0 and a NaN equals any NaN. An ulp is the gap between the
// expected value and the next one away from zero.
bool within_tolerance(const ScalarType& scalar, uint64_t actual, uint64_t expected, const Tolerance& tolerance);

// By piglit's convention, 2^24 ulps for a float stands for a function with no limit on its error.
bool allows_any_value(const ScalarType& scalar, const Tolerance& tolerance);

struct Differences {
  size_t count = 0;
  size_t first_lane = 0;
  std::string first;  // "[2].s1 is 5, expected 4"
};

// Both are memory of the same size.
Differences compare(ElementType type, std::span<const std::byte> actual, std::span<const std::byte> expected,
                    const Tolerance& tolerance);

}  // namespace clrun::files
