#pragma once

#include "suites/builtins/engine/oracle.h"

namespace clrun::builtins {

// A result may be off by the larger of the two. With neither, it must be correctly rounded.
struct Limit {
  double ulps = 0;
  double absolute = 0;
  bool defined = true;
};
constexpr Limit correctly_rounded{};
constexpr Limit unlimited{infinity};
constexpr Limit undefined_result{.defined = false};

// The results that are allowed for one value.
struct Expected {
  Real exact;  // for an integer, NaN where it is undefined
  Limit limit;
  Rounding rounding = Rounding::nearest;
  bool prescribed = false;   // an edge case: if the type holds `exact`, nothing else will do
  bool either_zero = false;  // the sign of a zero is open
  bool flushes = false;      // a subnormal result may become zero
};

// The one checker of exact, ULP and absolute limits.
Verdict judge_value(const Type& type, Bits result, const Expected& expected);

// Of the verdicts on a case's values, the one that stands for the case.
Verdict graver(const Verdict& first, const Verdict& second);

}  // namespace clrun::builtins
