#include "suites/builtins/math/hard_cases.h"

#include <cmath>
#include <numbers>

namespace clrun::builtins::hard {
namespace {

bool coin(const Draft& draft) { return draft.random.bits() % 2 == 0; }
double any_sign(const Draft& draft) { return coin(draft) ? 1 : -1; }

double signed_between(const Draft& draft, double low, double high) {
  const double sign = any_sign(draft);
  return sign * draft.random.between(low, high);
}

double significand(const Draft& draft) { return signed_between(draft, 1, 2); }
double with_exponent(const Draft& draft, int exponent) { return std::ldexp(significand(draft), exponent); }

// Of any length up to `bits`.
double whole_number(const Draft& draft, int bits) {
  const uint64_t digits = draft.random.bits();
  const double sign = any_sign(draft);
  return sign * static_cast<double>(digits >> (64 - draft.random.between(1, bits)));
}

// The base-2 logarithm of a result: anywhere in the type's range, or at one of its ends.
double result_exponent(const Draft& draft) {
  const Type& type = draft.type;
  const double lowest = type.min_exponent() - type.precision - 1;
  switch (draft.random.below(4)) {
    case 0: return type.max_exponent + 1 + with_exponent(draft, -draft.random.between(1, type.precision));
    case 1: return draft.random.between<double>(lowest, type.min_exponent() + 1);
    default: return draft.random.between<double>(lowest, type.max_exponent + 1);
  }
}

void set_whole(const Draft& draft, size_t index, int64_t value) { draft.values[index] = value & int_type.mask(); }

}  // namespace

void near_quarter_turns(const Draft& draft) {
  draft.set(0, whole_number(draft, draft.type.precision + 4) * (std::numbers::pi_v<Real> / 2));
  draft.nudge(0, 2);
}

void near_halves(const Draft& draft) {
  draft.set(0, whole_number(draft, draft.type.precision + 1) / 2);
  draft.nudge(0, 1);
}

void within_unit(const Draft& draft) {
  const double fraction = draft.random.between(0.0, 1.0);
  const int closeness = coin(draft) ? 0 : draft.random.between(0, draft.type.precision);
  draft.set(0, any_sign(draft) * (1 - std::ldexp(fraction, -closeness)));
}

void near_one(const Draft& draft) {
  draft.set(0, 1 + with_exponent(draft, -draft.random.between(1, draft.type.precision)));
}

void finite_exponentials(const Draft& draft) {
  constexpr std::array factors = {1.0, std::numbers::ln2, std::numbers::ln2 / std::numbers::ln10};
  const double exponent = result_exponent(draft);
  draft.set(0, exponent * draft.random.pick(factors));
}

void square_ties(const Draft& draft) {
  const Real root = std::floor(std::ldexp(Real{significand(draft)}, draft.type.precision - 1)) + Real{0.5};
  const int exponent = draft.random.between(-draft.type.max_exponent / 2, draft.type.max_exponent / 2);
  draft.set(0, std::ldexp(root * root, 2 * (exponent - draft.type.precision)));
}

void close_operands(const Draft& draft) {
  const double first = draft.get(0);
  if (coin(draft)) {
    draft.set(1, any_sign(draft) * first);
    draft.nudge(1, 1 << draft.random.between(0, 8));
  } else if (std::isnormal(first)) {
    const int shift = draft.random.between(-2, draft.type.precision + 2);
    draft.set(1, std::ldexp(coin(draft) ? significand(draft) : any_sign(draft), std::ilogb(first) - shift));
    draft.nudge(1, 1);
  }
}

void extreme_products(const Draft& draft) { draft.set(1, std::exp2(Real{result_exponent(draft)}) / draft.get(0)); }

void coarse_quotients(const Draft& draft) {
  const int reach = draft.type.max_exponent / 4;
  draft.set(1, with_exponent(draft, draft.random.between(-reach, reach)));
  const double quotient = signed_between(draft, 0.98, 1);
  draft.set(0, std::ldexp(draft.get(1) * quotient, draft.random.between(-reach, reach)));
}

void quotients(const Draft& draft) {
  if (coin(draft)) return coarse_quotients(draft);
  draft.set(0, std::exp2(Real{result_exponent(draft)}) * draft.get(1));
}

void near_multiples(const Draft& draft) {
  draft.set(0, draft.get(1) * whole_number(draft, draft.type.precision) / 2);
  draft.nudge(0, 1);
}

void finite_powers(const Draft& draft) {
  if (coin(draft)) near_one(draft);
  const double base = std::fabs(draft.get(0));
  const double exponent = result_exponent(draft) / std::log2(base);
  const bool is_negative = draft.random.below(4) == 0;
  draft.set(0, is_negative ? -base : base);
  draft.set(1, is_negative ? std::rint(exponent) : exponent);
}

void finite_whole_powers(const Draft& draft) {
  const auto exponent = static_cast<int64_t>(whole_number(draft, std::min(draft.type.precision + 4, 31)));
  set_whole(draft, 1, exponent);
  const double sign = any_sign(draft);
  draft.set(0, sign * std::exp2(result_exponent(draft) / static_cast<double>(exponent)));
}

void extreme_scalings(const Draft& draft) {
  const double value = draft.get(0);
  if (value != 0 && std::isfinite(value)) set_whole(draft, 1, std::lrint(result_exponent(draft)) - std::ilogb(value));
}

void fused_traps(const Draft& draft) {
  const int precision = draft.type.precision;
  switch (draft.random.below(4)) {
    case 0: extreme_products(draft); [[fallthrough]];
    case 1:
      draft.set(2, -draft.get(0) * draft.get(1));
      draft.nudge(2, 2);
      return;
    case 2: {
      // The product is a tie, and an addend too small for any wider type breaks it.
      const auto odd_number = [&](int bits) { return 2 * std::floor(std::ldexp(significand(draft), bits - 2)) + 1; };
      draft.set(0, odd_number(precision / 2 + 1));
      draft.set(1, odd_number((precision + 1) / 2));
      draft.set(2, with_exponent(draft, -draft.random.between(0, draft.type.max_exponent)));
      return;
    }
    default: {
      // The product is a hair less than half of the addend's last place.
      const double hair = draft.type.epsilon() * draft.random.between(1, 4);
      draft.set(0, 1 + hair);
      draft.set(1, any_sign(draft) * (1 - hair) * draft.type.ulp(draft.get(2)) / 2);
    }
  }
}

}  // namespace clrun::builtins::hard
