// References of the functions that round: MPFR for the exact result, and SLEEF for the fast one.
#include <cmath>
#include <numbers>

#include "suites/builtins/math/references.h"
#include "suites/builtins/math/sleef.h"
#include "suites/builtins/oracles/multiprecision.h"

namespace clrun::builtins::reference {
namespace {

using Doubles = Lanes<double>;

template <auto function>
void by_sleef(const RealOperands& in, Doubles& out) {
  if constexpr (std::is_invocable_v<decltype(function), const Doubles&, Doubles&>) {
    function(in.x, out);
  } else {
    function(in.x, in.y, out);
  }
}

// A few ULP of a double are nothing to a narrower type.
template <auto rough, FastReference fine>
void by_type(const RealOperands& in, Doubles& out) {
  (in.type == &double_type ? fine : by_sleef<rough>)(in, out);
}

template <const Reference& in_radians>
void in_half_turns(const RealOperands& in, Doubles& out) {
  in_radians.fast(in, out);
  fill_lanes(out, [&](size_t i) { return out[i] / std::numbers::pi; });
}
constexpr double half_turns_error = 3.25;

// SLEEF overflows early in several functions, and a driver that is built on it would agree. For floats that is out of
// reach. For doubles, the C library in long double has the last word on each result that is not finite.
template <auto function, Real (*wide)(const Args<Real>&)>
void with_sound_overflow(const RealOperands& in, Doubles& out) {
  by_sleef<function>(in, out);
  if (in.type != &double_type) return;
  for (size_t i = 0; i < block_size; ++i) {
    if (!std::isfinite(out[i])) out[i] = wide({in.x[i], in.y[i]});
  }
}

template <Real (*function)(Real)>
Real of_x(const Args<Real>& args) {
  return function(args.x);
}

template <Real (*function)(Real, Real)>
Real of_x_and_y(const Args<Real>& args) {
  return function(args.x, args.y);
}

// SLEEF's sinpi and cospi take arguments up to about 2^27.
void drop_whole_turns(const Doubles& x, Doubles& out) {
  fill_lanes(out, [&](size_t i) { return x[i] - 2 * std::trunc(x[i] / 2); });
}

void fast_sinpi(const RealOperands& in, Doubles& out) {
  drop_whole_turns(in.x, out);
  sleef::sinpi(out, out);
  fill_lanes(out, [&](size_t i) {
    const double x = in.x[i];
    const double sine = std::fabs(x) < 0x1p-900 ? x * std::numbers::pi : out[i];
    return sine == 0 ? std::copysign(0, x) : sine;
  });
}

void fast_cospi(const RealOperands& in, Doubles& out) {
  drop_whole_turns(in.x, out);
  sleef::cospi(out, out);
  fill_lanes(out, [&](size_t i) { return out[i] == 0 ? 0 : out[i]; });
}

void fast_tanpi(const RealOperands& in, Doubles& out) {
  Doubles cosines;
  fast_sinpi(in, out);
  fast_cospi(in, cosines);
  fill_lanes(out, [&](size_t i) { return out[i] / cosines[i]; });
}

void fast_powr(const RealOperands& in, Doubles& out) {
  pow.fast(in, out);
  fill_lanes(out, [&](size_t i) {
    const double x = in.x[i];
    const double y = in.y[i];
    const bool indeterminate =
        any_holds(all_hold(y == 0, any_holds(x == 0, x == infinity)), all_hold(x == 1, std::fabs(y) == infinity));
    const double power = out[i];
    return any_holds(!(x >= 0), std::isnan(y), indeterminate) ? not_a_number : std::fabs(power);
  });
}

void fast_rootn(const RealOperands& in, Doubles& out) {
  RealOperands power;
  power.type = in.type;
  Doubles logarithms;
  fill_lanes(power.x, [&](size_t i) { return std::fabs(in.x[i]); });
  fill_lanes(power.y, [&](size_t i) { return 1 / in.y[i]; });
  pow.fast(power, out);
  sleef::log(power.x, logarithms);
  fill_lanes(out, [&](size_t i) {
    const double x = in.x[i];
    const double degree = in.y[i];
    // Makes up for the rounding of 1 / degree, which a large logarithm magnifies.
    const double correction = out[i] * (logarithms[i] * (std::fma(-1 / degree, degree, 1) / degree));
    const double root = std::fabs(correction) < infinity ? out[i] + correction : out[i];
    const bool is_odd = degree != 2 * std::trunc(degree / 2);
    return any_holds(degree == 0, all_hold(x < 0, !is_odd)) ? not_a_number : is_odd ? std::copysign(root, x) : root;
  });
}

// Where the result underflows, SLEEF loses bits, and then gives +0, which looks like a prescribed result.
void fast_tgamma(const RealOperands& in, Doubles& out) {
  Doubles signs;
  gamma_sign.fast(in, signs);
  with_sound_overflow<sleef::tgamma, of_x<tgammal>>(in, out);
  for (size_t i = 0; i < block_size && in.type == &double_type; ++i) {
    if (in.x[i] < -160 && in.x[i] > -200) out[i] = std::tgamma(Real{in.x[i]});
  }
  fill_lanes(out, [&, tiny = in.type == &double_type ? 0 : 0x1p-500](size_t i) {
    return out[i] == 0 ? signs[i] * tiny : out[i];
  });
}

// MPFR's powr(1, NaN) is 1.
Real exact_powr(const Args<Real>& args) { return std::isnan(args.y) ? args.y : by_mpfr<mpfr_powr>(args); }

int exact_rootn(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr degree, mpfr_rnd_t rounding) {
  return mpfr_rootn_si(result, x, mpfr_get_si(degree, MPFR_RNDZ), rounding);
}

int exact_lgamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, x, rounding);
}

// MPFR's rec_sqrt(-0) is +inf, but the reciprocal of the root is -inf.
Real exact_rsqrt(const Args<Real>& args) { return args.x == 0 ? 1 / args.x : exactly(mpfr_rec_sqrt, args.x); }

}  // namespace

const Reference rsqrt{exact_rsqrt, lanewise([](auto args) { return 1 / std::sqrt(args.x); }), 1.5};
const Reference cbrt{by_mpfr<mpfr_cbrt>, by_type<sleef::rough::cbrt, by_sleef<sleef::cbrt>>, 1};
const Reference hypot{by_mpfr<mpfr_hypot>, with_sound_overflow<sleef::hypot, of_x_and_y<hypotl>>, 1};

const Reference sin{by_mpfr<mpfr_sin>, by_type<sleef::rough::sin, by_sleef<sleef::sin>>, 1};
const Reference cos{by_mpfr<mpfr_cos>, by_type<sleef::rough::cos, by_sleef<sleef::cos>>, 1};
const Reference tan{by_mpfr<mpfr_tan>, by_type<sleef::rough::tan, by_sleef<sleef::tan>>, 1.25};
const Reference sinpi{by_mpfr<mpfr_sinpi>, fast_sinpi, 1.25};
const Reference cospi{by_mpfr<mpfr_cospi>, fast_cospi, 1};
const Reference tanpi{by_mpfr<mpfr_tanpi>, fast_tanpi, 2.75};
const Reference asin{by_mpfr<mpfr_asin>, by_type<sleef::rough::asin, by_sleef<sleef::asin>>, 1};
const Reference acos{by_mpfr<mpfr_acos>, by_type<sleef::rough::acos, by_sleef<sleef::acos>>, 1};
const Reference atan{by_mpfr<mpfr_atan>, by_type<sleef::rough::atan, by_sleef<sleef::atan>>, 1};
const Reference atan2{by_mpfr<mpfr_atan2>, by_sleef<sleef::atan2>, 1};
const Reference asinpi{by_mpfr<mpfr_asinpi>, in_half_turns<asin>, half_turns_error};
const Reference acospi{by_mpfr<mpfr_acospi>, in_half_turns<acos>, half_turns_error};
const Reference atanpi{by_mpfr<mpfr_atanpi>, in_half_turns<atan>, half_turns_error};
const Reference atan2pi{by_mpfr<mpfr_atan2pi>, in_half_turns<atan2>, half_turns_error};

const Reference sinh{by_mpfr<mpfr_sinh>, by_type<sleef::rough::sinh, with_sound_overflow<sleef::sinh, of_x<sinhl>>>, 1};
const Reference cosh{by_mpfr<mpfr_cosh>, by_type<sleef::rough::cosh, with_sound_overflow<sleef::cosh, of_x<coshl>>>, 1};
const Reference tanh{by_mpfr<mpfr_tanh>, by_type<sleef::rough::tanh, by_sleef<sleef::tanh>>, 1.25};
const Reference asinh{by_mpfr<mpfr_asinh>, with_sound_overflow<sleef::asinh, of_x<asinhl>>, 1.25};
const Reference acosh{by_mpfr<mpfr_acosh>, with_sound_overflow<sleef::acosh, of_x<acoshl>>, 1};
const Reference atanh{by_mpfr<mpfr_atanh>, by_sleef<sleef::atanh>, 1.25};

const Reference exp{by_mpfr<mpfr_exp>, with_sound_overflow<sleef::exp, of_x<expl>>, 1};
const Reference exp2{by_mpfr<mpfr_exp2>, with_sound_overflow<sleef::exp2, of_x<exp2l>>, 1};
const Reference exp10{by_mpfr<mpfr_exp10>, with_sound_overflow<sleef::exp10, of_x<exp10l>>, 1.25};
const Reference expm1{by_mpfr<mpfr_expm1>, with_sound_overflow<sleef::expm1, of_x<expm1l>>, 1};
const Reference log{by_mpfr<mpfr_log>, by_type<sleef::rough::log, by_sleef<sleef::log>>, 1};
const Reference log2{by_mpfr<mpfr_log2>, by_sleef<sleef::log2>, 1};
const Reference log10{by_mpfr<mpfr_log10>, by_sleef<sleef::log10>, 1};
const Reference log1p{by_mpfr<mpfr_log1p>, with_sound_overflow<sleef::log1p, of_x<log1pl>>, 1.25};
const Reference pow{by_mpfr<mpfr_pow>, with_sound_overflow<sleef::pow, of_x_and_y<powl>>, 2};
const Reference powr{exact_powr, fast_powr, 2};
const Reference rootn{by_mpfr<exact_rootn>, fast_rootn, 4};

const Reference erf{by_mpfr<mpfr_erf>, by_sleef<sleef::erf>, 2};
const Reference erfc{by_mpfr<mpfr_erfc>, by_sleef<sleef::erfc>, 2};
const Reference tgamma{by_mpfr<mpfr_gamma>, fast_tgamma, 2};
const Reference lgamma{by_mpfr<exact_lgamma>, by_sleef<sleef::lgamma>, 2};

}  // namespace clrun::builtins::reference
