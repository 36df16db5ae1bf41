#include "suites/builtins/oracles/tolerance.h"

#include <algorithm>
#include <cmath>

namespace clrun::builtins {
namespace {

Real distance_between(const Type& type, Real result, Real exact) {
  if (result == exact || (std::isnan(result) && std::isnan(exact))) return 0;
  if (std::isnan(result) || !std::isfinite(exact)) return infinity;
  if (std::isfinite(result)) return std::fabs(result - exact);
  // Infinity stands for the number that would follow the largest, and for all beyond it.
  return std::max<Real>(0, std::ldexp(Real{1}, type.max_exponent + 1) - (result > 0 ? exact : -exact));
}

Verdict judge_integer(const Type& type, Bits result, Real exact) {
  if (std::isnan(exact)) return {Verdict::undefined};
  const Bits expected = static_cast<Bits>(static_cast<int64_t>(exact)) & type.mask();
  return {.kind = result == expected ? Verdict::right : Verdict::wrong, .expected = expected};
}

}  // namespace

Verdict judge_value(const Type& type, Bits result, const Expected& expected) {
  if (!expected.limit.defined) return {Verdict::undefined};
  if (!type.is_floating()) return judge_integer(type, result, expected.exact);

  const Real exact = expected.exact;
  const Real value = type.real(result);
  const Real rounded = type.round(exact, expected.rounding);
  const Real unit = std::isfinite(exact) ? type.ulp(exact) : 1;
  const bool is_prescribed = expected.prescribed && (rounded == exact || std::isnan(exact));
  const Real tolerance = is_prescribed ? 0 : std::max<Real>(expected.limit.ulps * unit, expected.limit.absolute);

  Verdict verdict{.expected = type.from_double(rounded), .limit_ulp = static_cast<double>(tolerance / unit)};
  if (tolerance == expected.limit.absolute) verdict.absolute_limit = expected.limit.absolute;
  if (expected.flushes && value == 0 && exact != 0 && std::fabs(exact) - tolerance < type.smallest_normal()) {
    return verdict;
  }
  if (tolerance == 0) {
    const bool same_sign = std::signbit(value) == std::signbit(rounded) || (value == 0 && expected.either_zero);
    if (std::isnan(rounded) ? std::isnan(value) : value == rounded && same_sign) return verdict;
    verdict.kind = Verdict::wrong;
    verdict.error_ulp = distance_between(type, value, rounded) / unit;
    return verdict;
  }
  const Real distance = distance_between(type, value, exact);
  verdict.kind = distance <= tolerance ? Verdict::right : Verdict::wrong;
  verdict.error_ulp = distance / unit;
  return verdict;
}

Verdict graver(const Verdict& first, const Verdict& second) {
  if (first.kind == Verdict::wrong || second.kind == Verdict::undefined) return first;
  if (first.kind == Verdict::undefined || second.kind == Verdict::wrong) return second;
  return second.error_ulp > first.error_ulp ? second : first;
}

}  // namespace clrun::builtins
