#pragma once

#include "suites/builtins/engine/lanes.h"

// The functions of SLEEF that serve as fast references: name, and bound on the error in tenths of an ULP.
// clang-format off
#define CLRUN_SLEEF_UNARY(X)                                                                                 \
  X(acos, u10) X(acosh, u10) X(asin, u10) X(asinh, u10) X(atan, u10) X(atanh, u10) X(cbrt, u10) X(cos, u10)  \
  X(cosh, u10) X(cospi, u05) X(erf, u10) X(erfc, u15) X(exp, u10) X(exp10, u10) X(exp2, u10) X(expm1, u10)   \
  X(lgamma, u10) X(log, u10) X(log10, u10) X(log1p, u10) X(log2, u10) X(sin, u10) X(sinh, u10) X(sinpi, u05) \
  X(tan, u10) X(tanh, u10) X(tgamma, u10)
#define CLRUN_SLEEF_BINARY(X) X(atan2, u10) X(hypot, u05) X(pow, u10)
#define CLRUN_SLEEF_ROUGH(X) X(acos) X(asin) X(atan) X(cbrt) X(cos) X(cosh) X(log) X(sin) X(sinh) X(tan) X(tanh)
// clang-format on

// Each works on a block, with the widest vectors that the processor has. `out` may be an operand.
namespace clrun::builtins::sleef {

#define CLRUN_DECLARE_UNARY(name, accuracy) void name(const Lanes<double>& x, Lanes<double>& out);
#define CLRUN_DECLARE_BINARY(name, accuracy) \
  void name(const Lanes<double>& x, const Lanes<double>& y, Lanes<double>& out);
CLRUN_SLEEF_UNARY(CLRUN_DECLARE_UNARY)
CLRUN_SLEEF_BINARY(CLRUN_DECLARE_BINARY)

// Within 3.5 ULP and about twice as fast.
namespace rough {
#define CLRUN_DECLARE_ROUGH(name) CLRUN_DECLARE_UNARY(name, u35)
CLRUN_SLEEF_ROUGH(CLRUN_DECLARE_ROUGH)
}  // namespace rough

}  // namespace clrun::builtins::sleef
