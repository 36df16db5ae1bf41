#include "suites/builtins/oracles/real_oracle.h"

#include <bit>
#include <cmath>

#include "suites/builtins/oracles/rounding.h"

namespace clrun::builtins {
namespace {

// Values of Targets::slack.
constexpr double must_be_same = -1;
constexpr double not_judged = -2;

// Stands for any larger error, and for one that is not a number. No finite limit comes to so many ULP.
constexpr double huge_error = 0x1p1000;

// An operand that a function does not have is no edge value.
constexpr double absent_operand = 2;

bool is_finite(double value) { return std::fabs(value) < infinity; }
bool is_ordinary(double value) { return all_hold(is_finite(value), value != 0); }

}  // namespace

// What one result of a block's cases is held against.
struct RealOracle::Targets {
  Lanes<double> reference;
  Lanes<double> rounded;
  Lanes<double> scale;  // times ulp_factor, it is 1 / ulp; that itself may not fit a double
  Lanes<double> slack;  // the error in ULP that is plainly inside the limit
  double ulp_factor;
};

double RealOracle::fast_error(size_t result) const {
  return std::ldexp(rules_.references[result].fast_error, signature().results[result].type->precision - 53);
}

std::optional<double> RealOracle::grade_uncertainty() const {
  return rules_.measures ? std::optional(fast_error(0)) : std::nullopt;
}

void RealOracle::aim(const RealOperands& operands, size_t result, Targets& targets) const {
  const Type& type = *signature().results[result].type;
  rules_.references[result].fast(operands, targets.reference);
  if (!type.is_floating()) {
    targets.rounded = targets.reference;
    targets.scale.fill(0);
    targets.ulp_factor = 0;
    return;
  }
  round_lanes(type, rules_.arithmetic.rounding, targets.reference, targets.rounded);
  targets.ulp_factor = std::ldexp(1, type.precision - 2);
  const auto& reference = targets.reference;
  fill_lanes(targets.scale, [&reference, low = type.min_exponent(), high = type.max_exponent](size_t i) {
    // Near a power of two, the exact result may lie below it, where an ULP is smaller.
    const int64_t exponent = std::bit_cast<int64_t>(std::fabs(reference[i])) - 16;
    return power_of_two(1 - std::clamp<int64_t>((exponent >> 52) - 1023, low, high));
  });
}

void RealOracle::allow(const RealOperands& operands, size_t result, Targets& targets) const {
  const Type& type = *signature().results[result].type;
  // The constant also covers the rough references that types narrower than double may have.
  const double margin = fast_error(result) + 0x1p-20;
  Lanes<double>& slack = targets.slack;
  if (!type.is_floating()) {
    fill_lanes(slack, [&](size_t i) { return std::isnan(targets.reference[i]) ? not_judged : must_be_same; });
  } else if (rules_.limit_rule == nullptr && rules_.limit.absolute == 0) {
    fill_lanes(slack, [usual = std::max(must_be_same, rules_.limit.ulps - margin)](size_t) { return usual; });
  } else {
    for (size_t i = 0; i < block_size; ++i) {
      const Args<double> args{operands.x[i], operands.y[i], operands.z[i], operands.type};
      const Limit limit = rules_.limit_rule != nullptr ? rules_.limit_rule(rules_.limit, args) : rules_.limit;
      const double ulps = std::max(limit.ulps, limit.absolute * targets.scale[i] * targets.ulp_factor);
      slack[i] = limit.defined ? std::max(must_be_same, ulps - margin) : not_judged;
    }
  }
  if (rules_.edge_rule != nullptr) {
    fill_lanes(slack, [&](size_t i) {
      const double x = operands.x[i];
      const double usual = slack[i];
      const double strict = usual < must_be_same ? usual : must_be_same;
      const double unless_one = x != 1 ? usual : strict;
      return all_hold(is_ordinary(x), is_ordinary(operands.y[i]), is_ordinary(targets.reference[i])) ? unless_one
                                                                                                     : strict;
    });
  }
  if (rules_.arithmetic.finite_only && type.is_floating()) {
    fill_lanes(slack, [&, largest = type.largest()](size_t i) {
      const bool finite = all_hold(is_finite(operands.x[i]), is_finite(operands.y[i]), is_finite(operands.z[i]));
      const double usual = slack[i];
      return all_hold(finite, std::fabs(targets.reference[i]) <= largest) ? usual : not_judged;
    });
  }
}

void RealOracle::grade(const Type& type, const Lanes<double>& got, const Targets& targets, Grades& grades) const {
  // A chain of choices between doubles, which is a form that compilers vectorise.
  fill_lanes(grades, [&, factor = targets.ulp_factor](size_t i) {
    const double value = got[i];
    const double rounded = targets.rounded[i];
    const double slack = targets.slack[i];
    const double measured = std::fabs(value - targets.reference[i]) * targets.scale[i] * factor;
    const double error = measured < huge_error ? measured : huge_error;
    const double if_nan = all_hold(std::isnan(value), std::isnan(rounded)) ? 0 : grade_doubtful;
    const double if_same = std::bit_cast<Bits>(value) == std::bit_cast<Bits>(rounded) ? 0 : if_nan;
    const double if_near = error <= slack ? error : if_same;
    return slack == not_judged ? grade_undefined : if_near;
  });
  if (!rules_.arithmetic.flushes || !type.is_floating()) return;
  fill_lanes(grades, [&, subnormal = type.smallest_normal() * (1 - 0x1p-48)](size_t i) {
    const double size = std::fabs(targets.reference[i]);
    const double unflushed = grades[i];
    return all_hold(got[i] == 0, size<subnormal, size != 0, unflushed> 0) ? 0 : unflushed;
  });
}

void RealOracle::decode(const Arrays& operands, RealOperands& out) const {
  out.type = operand_types()[0];
  const std::array columns = {&out.x, &out.y, &out.z};
  for (size_t i = 0; i < columns.size(); ++i) {
    if (i < operand_types().size()) {
      operand_types()[i]->decode(operands[i], *columns[i]);
    } else {
      fill_lanes(*columns[i], [](size_t) { return absent_operand; });
    }
  }
}

// Most floats are so small or so large that a function of them is 0, 1, x, infinite or NaN.
std::optional<size_t> RealOracle::count_if_exact(const Arrays& operands, const Arrays& results) const {
  const bool is_plain = signature().results.size() == 1 && signature().results[0].type == &float_type &&
                        rules_.arithmetic.rounding == Rounding::nearest && rules_.references[0].fast != nullptr;
  if (!is_plain || rules_.limit_rule != nullptr || rules_.arithmetic.finite_only) return std::nullopt;
  RealOperands in;
  decode(operands, in);
  Lanes<double> reference;
  rules_.references[0].fast(in, reference);
  const size_t same = count_lanes<uint32_t>([&reference, got = reinterpret_cast<const float*>(results[0])](size_t i) {
    const auto rounded = static_cast<float>(reference[i]);
    return any_holds(std::bit_cast<uint32_t>(got[i]) == std::bit_cast<uint32_t>(rounded),
                     all_hold(std::isnan(got[i]), std::isnan(rounded)));
  });
  return same == block_size ? std::optional(same) : std::nullopt;
}

void RealOracle::screen(const Arrays& operands, std::span<const Arrays> results, std::span<Grades> grades) const {
  if (rules_.references[0].fast == nullptr) return Oracle::screen(operands, results, grades);
  RealOperands in;
  decode(operands, in);
  Targets targets;
  Lanes<double> got;
  for (size_t result = 0; result < signature().results.size(); ++result) {
    const Type& type = *signature().results[result].type;
    aim(in, result, targets);
    allow(in, result, targets);
    for (size_t set = 0; set < results.size(); ++set) {
      type.decode(results[set][result], got);
      if (result == 0) {
        grade(type, got, targets, grades[set]);
        continue;
      }
      if (rules_.second_modulus != 0) {
        for (double& value : got) value = static_cast<int>(value) % rules_.second_modulus;
      }
      Grades second;
      Grades& both = grades[set];
      grade(type, got, targets, second);
      fill_lanes(both, [&](size_t i) { return second[i] > both[i] ? second[i] : both[i]; });
    }
  }
}

Verdict RealOracle::decide_unflushed(const Values& operands, const Values& results) const {
  std::array<Real, 3> numbers = {absent_operand, absent_operand, absent_operand};
  bool has_signalling = false;
  bool all_finite = true;
  for (size_t i = 0; i < operands.size(); ++i) {
    numbers[i] = operand_types()[i]->real(operands[i]);
    has_signalling |= operand_types()[i]->is_signalling(operands[i]);
    all_finite &= std::isfinite(numbers[i]);
  }
  const Args<Real> args{numbers[0], numbers[1], numbers[2], operand_types()[0], rules_.arithmetic.flushes};
  const Args<double> narrow{double(args.x), double(args.y), double(args.z), args.type};
  const Limit limit = rules_.limit_rule != nullptr ? rules_.limit_rule(rules_.limit, narrow) : rules_.limit;
  if (!limit.defined || (rules_.arithmetic.finite_only && !all_finite)) return {Verdict::undefined};

  const auto judge = [&](size_t result, ExactReference reference) {
    const Type& type = *signature().results[result].type;
    const Real exact = reference(args);
    if (rules_.arithmetic.finite_only && type.is_floating() && !(std::fabs(exact) <= type.largest())) {
      return Verdict{Verdict::undefined};
    }
    Bits value = results[result];
    if (result == 1 && rules_.second_modulus != 0) value = (type.integer(value) % rules_.second_modulus) & type.mask();
    // Support for signalling NaNs is optional, so one may come through where a quiet one would not.
    if (has_signalling && type.is_floating() && std::isnan(type.to_double(value))) return Verdict{};
    const bool prescribed = rules_.edge_rule != nullptr && (!std::isfinite(exact) || rules_.edge_rule(args, exact));
    Verdict verdict = judge_value(
        type, value,
        {exact, limit, rules_.arithmetic.rounding, prescribed, rules_.either_zero, rules_.arithmetic.flushes});
    verdict.value = result;
    return verdict;
  };
  Verdict verdict = judge(0, rules_.references[0].exact);
  for (const ExactReference alternative : rules_.alternatives) {
    if (verdict.kind != Verdict::wrong || alternative == nullptr) break;
    if (const Verdict other = judge(0, alternative); other.kind != Verdict::wrong) verdict = other;
  }
  return results.size() == 1 ? verdict : graver(verdict, judge(1, rules_.references[1].exact));
}

}  // namespace clrun::builtins
