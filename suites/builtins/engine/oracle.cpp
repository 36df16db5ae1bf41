#include "suites/builtins/engine/oracle.h"

namespace clrun::builtins {

Oracle::Oracle(Signature signature, bool flushes)
    : signature_(std::move(signature)), operand_types_(value_types(signature_.operands)), flushes_(flushes) {}

void Oracle::screen(const Arrays& /*operands*/, std::span<const Arrays> /*results*/, std::span<Grades> grades) const {
  for (Grades& each : grades) each.fill(grade_doubtful);
}

Verdict Oracle::decide(const Values& operands, const Values& results) const {
  // Flushed operands come first, since exact arithmetic on zeros costs next to nothing.
  const std::optional<Verdict> flushed = flushes_ ? decide_flushed(operands, results) : std::nullopt;
  return flushed ? *flushed : decide_unflushed(operands, results);
}

// Each subnormal operand may stay, or become a zero of either sign.
std::optional<Verdict> Oracle::decide_flushed(const Values& operands, const Values& results) const {
  size_t choices = 1;
  for (size_t i = 0; i < operands.size(); ++i) choices *= operand_types_[i]->is_subnormal(operands[i]) ? 3 : 1;
  for (size_t choice = 0; choice + 1 < choices; ++choice) {
    Values flushed = operands;
    for (size_t i = 0, rest = choice; i < operands.size(); ++i) {
      const Type& type = *operand_types_[i];
      if (!type.is_subnormal(operands[i])) continue;
      const Bits zero = operands[i] & type.sign_bit();
      flushed[i] = std::array{zero, zero ^ type.sign_bit(), operands[i]}[rest % 3];
      rest /= 3;
    }
    if (const Verdict verdict = decide_unflushed(flushed, results); verdict.kind != Verdict::wrong) {
      return Verdict{verdict.kind};
    }
  }
  return std::nullopt;
}

}  // namespace clrun::builtins
