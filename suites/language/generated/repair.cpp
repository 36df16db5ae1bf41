#include "suites/language/generated/repair.h"

#include <algorithm>

#include "suites/language/generated/interpreter.h"
#include "suites/language/generated/invalid.h"
#include "suites/language/generated/operations.h"
#include "suites/language/generated/tidy.h"
#include "suites/language/generated/validity.h"

namespace clrun::language::generated {
namespace {

constexpr unsigned most_repairs = 40;

Position position_of(const Stmt* statement, Program& program) {
  const std::vector<Position> positions = positions_in(program);
  return *std::find_if(positions.begin(), positions.end(),
                       [&](const Position& each) { return &each.statement() == statement; });
}

// False where there is such a barrier already, so that another would not help.
bool put_barrier_before(const Position& position, size_t fence) {
  Stmt* previous = position.index > 0 ? &(*position.block)[position.index - 1] : nullptr;
  if (previous == nullptr || previous->kind != Kind::barrier) {
    position.block->insert(position.iterator(), barrier(fence));
    return true;
  }
  const bool was_missing = (previous->subject & fence) == 0;
  previous->subject |= fence;
  return was_missing;
}

// Keeps as much of the expression as it can.
Expr defused(const Expr& expr) {
  const bool keeps_type = expr.op == Op::operation && expr.operands[0].type == expr.type;
  if (!keeps_type) return literal(expr.type, 1);
  const bool can_mix_bits = expr.operands.size() == 2 && operations()[operation_index("^", 2)].accepts(expr.type);
  return can_mix_bits ? operate("^", expr.operands) : expr.operands[0];
}

void mend(Program& program, const Invalid& invalid, Random& random) {
  const bool is_race = invalid.problem == Problem::local_race || invalid.problem == Problem::global_race;
  // A barrier that turns out to be divergent is taken out again, so the same cure must not be tried for ever.
  if (is_race && invalid.begun_by_all != nullptr && random.below(8) > 0) {
    const size_t fence = invalid.problem == Problem::local_race ? local_fence : global_fence;
    if (put_barrier_before(position_of(invalid.begun_by_all, program), fence)) return;
  }
  for (Expr* value : values_in(program)) {
    if (value != invalid.expression) continue;
    *value = defused(*value);
    return;
  }
  const Position position = position_of(invalid.statement, program);
  position.block->erase(position.iterator());
}

}  // namespace

bool repair(Program& program, Random& random) {
  for (unsigned repairs = 0; repairs < most_repairs; ++repairs) {
    tidy(program);
    if (!is_well_formed(program)) return false;
    try {
      interpret(program);
      return true;
    } catch (const Invalid& invalid) {
      if (invalid.problem == Problem::too_long) return false;
      mend(program, invalid, random);
    }
  }
  return false;
}

}  // namespace clrun::language::generated
