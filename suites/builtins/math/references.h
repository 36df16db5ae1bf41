#pragma once

#include "suites/builtins/oracles/reference.h"

// What each math function should return. They have the names that OpenCL C gives them.
namespace clrun::builtins::reference {

extern const Reference negate, add, subtract, multiply, divide, recip, fma, sqrt, rsqrt, cbrt, hypot;
extern const Reference sin, cos, tan, sinpi, cospi, tanpi, asin, acos, atan, atan2, asinpi, acospi, atanpi, atan2pi;
extern const Reference sinh, cosh, tanh, asinh, acosh, atanh;
extern const Reference exp, exp2, exp10, expm1, log, log2, log10, log1p, pow, powr, rootn;
extern const Reference erf, erfc, tgamma, lgamma, gamma_sign;
extern const Reference ceil, floor, trunc, rint, round, fract, modf, fabs, copysign, nextafter;
extern const Reference fdim, fmax, fmin, maxmag, minmag, fmod, remainder, quotient;
extern const Reference ldexp, logb, ilogb, frexp, frexp_exponent;

// Results that are allowed besides the usual one.
Real multiply_then_add(const Args<Real>& args);
Real flush_product_then_add(const Args<Real>& args);
Real next_normal_after(const Args<Real>& args);

}  // namespace clrun::builtins::reference
