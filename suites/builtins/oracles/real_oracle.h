#pragma once

#include "suites/builtins/engine/setting.h"
#include "suites/builtins/oracles/reference.h"
#include "suites/builtins/oracles/tolerance.h"

namespace clrun::builtins {

// Gives the limit for some operands, where that depends on them, or says that the result is undefined.
using LimitRule = Limit (*)(Limit usual, const Args<double>&);

// Whether the specification lists this case among those that have exactly one right result.
using EdgeRule = bool (*)(const Args<Real>&, Real exact);

// All that the specification says about a function of floating-point values, for one type on one device.
struct RealRules {
  std::array<Reference, most_results> references;
  Limit limit;
  LimitRule limit_rule = nullptr;
  EdgeRule edge_rule = nullptr;  // without one, no edge case is prescribed
  Arithmetic arithmetic;         // of the results
  bool flushes_operands = false;
  bool either_zero = false;
  std::array<ExactReference, 2> alternatives{};  // other first results that are allowed
  int second_modulus = 0;                        // only the remainder of the second result is specified
  bool measures = true;                          // the worst error is recorded
};

class RealOracle : public Oracle {
 public:
  RealOracle(Signature signature, const RealRules& rules)
      : Oracle(std::move(signature), rules.flushes_operands), rules_(rules) {}

  void screen(const Arrays& operands, std::span<const Arrays> results, std::span<Grades> grades) const override;
  std::optional<size_t> count_if_exact(const Arrays& operands, const Arrays& results) const override;
  std::optional<double> grade_uncertainty() const override;

 private:
  struct Targets;

  Verdict decide_unflushed(const Values& operands, const Values& results) const override;
  void decode(const Arrays& operands, RealOperands& out) const;
  void aim(const RealOperands& operands, size_t result, Targets& targets) const;
  void allow(const RealOperands& operands, size_t result, Targets& targets) const;
  void grade(const Type& type, const Lanes<double>& got, const Targets& targets, Grades& grades) const;
  double fast_error(size_t result) const;

  RealRules rules_;
};

}  // namespace clrun::builtins
