// References of the functions that are exact or correctly rounded. A double has more than twice the bits of a float, so
// rounding a sum, product, quotient or root to double first does no harm.
#include <climits>
#include <cmath>

#include "suites/builtins/math/references.h"
#include "suites/builtins/oracles/multiprecision.h"
#include "suites/builtins/oracles/rounding.h"

namespace clrun::builtins::reference {
namespace {

// The product of two floats is exact in a double. Rounding the sum to odd then leaves the last rounding unharmed.
void fast_fma(const RealOperands& in, Lanes<double>& out) {
  if (in.type == &double_type) return fill_lanes(out, [&](size_t i) { return std::fma(in.x[i], in.y[i], in.z[i]); });
  fill_lanes(out, [&](size_t i) {
    const double product = in.x[i] * in.y[i];
    const double sum = product + in.z[i];
    const double from_addend = sum - product;
    const double lost = (product - (sum - from_addend)) + (in.z[i] - from_addend);
    const Bits towards_zero = std::bit_cast<Bits>(sum) - ((lost < 0) != (sum < 0) ? 1 : 0);
    return std::fabs(lost) > 0 ? std::bit_cast<double>(towards_zero | 1) : sum;
  });
}

double below_one(const Type& type) { return 1 - type.epsilon() / 2; }

template <class Number>
Number fract_from(Number x, Number difference, Number largest) {
  const Number bounded = difference > largest ? largest : difference;
  return any_holds(x == 0, std::fabs(x) == infinity) ? std::copysign(Number{0}, x) : bounded;
}

Real exact_fract(const Args<Real>& args) {
  return fract_from<Real>(args.x, exactly(mpfr_sub, args.x, std::floor(args.x)), below_one(*args.type));
}

void fast_fract(const RealOperands& in, Lanes<double>& out) {
  fill_lanes(out, [&, largest = below_one(*in.type)](size_t i) {
    return fract_from(in.x[i], in.x[i] - std::floor(in.x[i]), largest);
  });
}

// As logb and frexp, in a form that can be vectorised. Only for finite values other than zero.
struct Parts {
  explicit Parts(double value) {
    const bool is_tiny = std::fabs(value) < 0x1p-900;
    const auto bits = std::bit_cast<Bits>(is_tiny ? value * 0x1p100 : value);
    constexpr Bits exponent_mask = Bits{0x7ff} << 52;
    exponent = static_cast<int>((bits & exponent_mask) >> 52) - (is_tiny ? 1123.0 : 1023.0);
    fraction = std::bit_cast<double>((bits & ~exponent_mask) | std::bit_cast<Bits>(0.5));
  }

  double exponent;
  double fraction;
};

bool has_parts(double value) { return all_hold(value != 0, std::fabs(value) < infinity); }

template <class Number>
Number larger(Number x, Number y) {
  return any_holds(x < y, std::isnan(x)) ? y : x;
}

template <class Number>
Number smaller(Number x, Number y) {
  return any_holds(y < x, std::isnan(x)) ? y : x;
}

double step_towards(double from, double to, const Type& type) {
  if (std::isnan(from) || std::isnan(to)) return not_a_number;
  if (from == to) return to;
  if (from == 0) return std::copysign(type.to_double(1), to);
  return type.to_double(type.from_double(from) + ((from < to) == (from > 0) ? 1 : -1));
}

// The low seven bits of the quotient that goes with remainder(x, y), with its sign.
Real low_quotient(Real x, Real y) {
  if (!std::isfinite(x) || std::isnan(y) || y == 0) return 0;
  if (std::isinf(y)) return 0;
  const Real reduced = std::fmod(x, 128 * y);
  return static_cast<int>(std::rint((reduced - std::remainder(reduced, y)) / y)) % 128;
}

Real rounded_product(const Args<Real>& args) { return args.type->round(args.x * args.y, Rounding::nearest); }

}  // namespace

const Reference negate = without_rounding([](auto args) { return -args.x; });
const Reference add{by_mpfr<mpfr_add>, lanewise([](auto args) { return args.x + args.y; })};
const Reference subtract{by_mpfr<mpfr_sub>, lanewise([](auto args) { return args.x - args.y; })};
const Reference multiply{by_mpfr<mpfr_mul>, lanewise([](auto args) { return args.x * args.y; })};
const Reference divide{by_mpfr<mpfr_div>, lanewise([](auto args) { return args.x / args.y; })};
const Reference recip{[](const Args<Real>& args) { return exactly(mpfr_div, Real{1}, args.x); },
                      lanewise([](auto args) { return 1 / args.x; })};
const Reference sqrt{by_mpfr<mpfr_sqrt>, lanewise([](auto args) { return std::sqrt(args.x); })};
const Reference fma{by_mpfr<mpfr_fma>, fast_fma};
const Reference fdim{by_mpfr<mpfr_dim>, lanewise([](auto args) { return args.x <= args.y ? 0 : args.x - args.y; })};

const Reference ceil = without_rounding([](auto args) { return std::ceil(args.x); });
const Reference floor = without_rounding([](auto args) { return std::floor(args.x); });
const Reference trunc = without_rounding([](auto args) { return std::trunc(args.x); });
const Reference rint = without_rounding([](auto args) { return std::nearbyint(args.x); });
const Reference round = without_rounding([](auto args) {
  const auto whole = std::trunc(args.x);
  return std::fabs(args.x - whole) >= 0.5 ? whole + std::copysign(1.0, args.x) : whole;
});
const Reference fract{exact_fract, fast_fract};
const Reference modf = without_rounding(
    [](auto args) { return std::copysign(std::fabs(args.x) == infinity ? 0 : args.x - std::trunc(args.x), args.x); });

const Reference fabs = without_rounding([](auto args) { return std::fabs(args.x); });
const Reference copysign = without_rounding([](auto args) { return std::copysign(args.x, args.y); });
const Reference nextafter = without_rounding([](auto args) { return step_towards(args.x, args.y, *args.type); });
const Reference fmax = without_rounding([](auto args) { return larger(args.x, args.y); });
const Reference fmin = without_rounding([](auto args) { return smaller(args.x, args.y); });
const Reference maxmag = without_rounding([](auto args) {
  const auto [x, y] = std::pair(args.x, args.y);
  return std::fabs(x) > std::fabs(y) ? x : std::fabs(y) > std::fabs(x) ? y : larger(x, y);
});
const Reference minmag = without_rounding([](auto args) {
  const auto [x, y] = std::pair(args.x, args.y);
  return std::fabs(x) < std::fabs(y) ? x : std::fabs(y) < std::fabs(x) ? y : smaller(x, y);
});

// The C library is many times faster at these in long double, where the processor does the work.
const Reference fmod{by_mpfr<mpfr_fmod>,
                     lanewise([](auto args) { return double(std::fmod(Real{args.x}, Real{args.y})); })};
const Reference remainder{by_mpfr<mpfr_remainder>,
                          lanewise([](auto args) { return double(std::remainder(Real{args.x}, Real{args.y})); })};
const Reference quotient = without_rounding([](auto args) { return double(low_quotient(args.x, args.y)); });

const Reference ldexp = without_rounding(
    [](auto args) { return std::ldexp(args.x, static_cast<int>(std::clamp<double>(args.y, -5000, 5000))); });
const Reference logb{[](const Args<Real>& args) { return std::logb(args.x); }, lanewise([](auto args) {
                       const double exponent = Parts(args.x).exponent;
                       return has_parts(args.x) ? exponent : args.x == 0 ? -infinity : std::fabs(args.x);
                     })};
// At zero and NaN the result is a macro's value, which the device chooses.
const Reference ilogb = without_rounding([](auto args) {
  const double exponent = Parts(args.x).exponent;
  return has_parts(args.x) ? exponent : std::fabs(args.x) == infinity ? INT_MAX : not_a_number;
});
const Reference frexp{[](const Args<Real>& args) {
                        int exponent = 0;
                        return std::frexp(args.x, &exponent);
                      },
                      lanewise([](auto args) {
                        const double fraction = Parts(args.x).fraction;
                        return has_parts(args.x) ? fraction : args.x;
                      })};
const Reference frexp_exponent = without_rounding([](auto args) {
  const double exponent = Parts(args.x).exponent;
  return has_parts(args.x) ? exponent + 1 : 0;
});

const Reference gamma_sign = without_rounding([](auto args) {
  const double x = args.x;
  const double whole = std::floor(x);
  const double sign = any_holds(x > 0, whole == 2 * std::floor(whole / 2)) ? 1 : -1;
  return all_hold(x < infinity, any_holds(x > 0, x != whole)) ? sign : not_a_number;
});

Real multiply_then_add(const Args<Real>& args) { return exactly(mpfr_add, rounded_product(args), args.z); }

Real flush_product_then_add(const Args<Real>& args) {
  const bool is_flushed = args.flushes && std::fabs(args.x * args.y) < args.type->smallest_normal();
  return is_flushed ? args.z : multiply_then_add(args);
}

Real next_normal_after(const Args<Real>& args) {
  const Real next = step_towards(args.x, args.y, *args.type);
  return args.flushes && args.x == 0 && next != 0 ? next * (args.type->fraction_mask() + 1) : next;
}

}  // namespace clrun::builtins::reference
