#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "suites/builtins/engine/types.h"

namespace clrun::builtins {

// For an exponent of a normal double.
inline double power_of_two(int64_t exponent) { return std::bit_cast<double>((exponent + 1023) << 52); }

// Rounds each value to a whole number. `out` may be `values`.
void round_lanes_to_whole(Rounding rounding, const Lanes<double>& values, Lanes<double>& out);

// Rounds each value to one that the floating-point type holds.
void round_lanes(const Type& type, Rounding rounding, const Lanes<double>& values, Lanes<double>& out);

}  // namespace clrun::builtins
