#pragma once

#include <optional>

#include "suites/builtins/engine/columns.h"

namespace clrun::builtins {

struct Verdict {
  enum Kind { right, wrong, undefined };

  Kind kind = right;
  size_t value = 0;   // which of the case's results the rest is about
  Bits expected = 0;  // the allowed value that is nearest to the exact one
  double error_ulp = 0;
  double limit_ulp = 0;       // 0 when `expected` alone is allowed
  double absolute_limit = 0;  // the same limit, where the specification gives it so
};

// What screening says of each case of a block: about how many ULP it is off, or one of these.
using Grades = Lanes<double>;
constexpr double grade_undefined = -1;
constexpr double grade_doubtful = infinity;

// Knows the right results of one function with one signature. Safe to use from many threads.
class Oracle {
 public:
  // Where `flushes` is set, subnormal operands may be taken as zeros.
  Oracle(Signature signature, bool flushes);
  virtual ~Oracle() = default;

  const Signature& signature() const { return signature_; }

  // The fast path. It clears only what is plainly right, in each of several sets of results for one block.
  virtual void screen(const Arrays& operands, std::span<const Arrays> results, std::span<Grades> grades) const;

  // Faster still, for a block whose defined results are all the correctly rounded ones: how many those are.
  // Says nothing about any other block, and measures no error.
  virtual std::optional<size_t> count_if_exact(const Arrays& /*operands*/, const Arrays& /*results*/) const {
    return std::nullopt;
  }

  // The last word on one case.
  Verdict decide(const Values& operands, const Values& results) const;

  // How far a grade may be from the true error, in ULP. None for a function whose error is not recorded.
  virtual std::optional<double> grade_uncertainty() const { return std::nullopt; }

 protected:
  virtual Verdict decide_unflushed(const Values& operands, const Values& results) const = 0;

  const std::vector<const Type*>& operand_types() const { return operand_types_; }

 private:
  std::optional<Verdict> decide_flushed(const Values& operands, const Values& results) const;

  Signature signature_;
  std::vector<const Type*> operand_types_;
  bool flushes_;
};

}  // namespace clrun::builtins
