#include "suites/language/generated/make_expressions.h"

#include "suites/language/generated/operations.h"

namespace clrun::language::generated {
namespace {

const char* random_relation(Draft& draft) { return draft.one_of({"<", "<", ">", "<=", ">=", "==", "!="}); }

// Makes the nodes of one level of an expression.
class Layer {
 public:
  Layer(Draft& draft, Spread spread, unsigned depth) : draft_(draft), spread_(spread), depth_(depth) {}

  Expr make(const Type& type) {
    if (type.is_narrow() && draft_.chance(60)) return converted(draft_, make(promoted(type)), type);
    const unsigned kind = draft_.between(0, 99);
    if (kind < 25 || type.is_narrow()) return any_operation(type);
    if (kind < 35) return selection(type);
    if (kind < 42) return converted(draft_, operand(random_type(draft_)), type);
    if (kind < 57 && type.width > 1) return draft_.chance(50) ? assembled(type) : shuffled(type);
    if (kind >= 82 && is_unsigned(type.scalar)) return idiom(type);
    const char* name = is_real(type.scalar) ? draft_.one_of({"+", "-", "*"}) : draft_.one_of({"+", "+", "-", "*", "^"});
    return operate(name, {operand(type), operand(type)});
  }

  Expr comparison(const Type& type) {
    const char* relation = random_relation(draft_);
    return operate(relation, {operand(type), operand(type)});
  }

 private:
  Expr operand(const Type& type) { return random_expression(draft_, type, spread_, depth_ - 1); }
  Expr leaf(const Type& type) { return random_leaf(draft_, type, spread_); }

  Expr second_operand(std::string_view name, const Type& type) {
    const bool divides = name == "/" || name == "%";
    if (divides && draft_.chance(30)) return operate("|", operand(type), 1);
    if (divides) return literal(type, draft_.one_of({2, 3, 5, 7, 8, 10, 100}));
    const bool shifts = name == "<<" || name == ">>" || name == "rotate";
    if (shifts && draft_.chance(70)) return literal(type, draft_.between(1, bits_of(type.scalar) - 1));
    return operand(type);
  }

  Expr any_operation(const Type& type) {
    Operation operation = draft_.random.pick(operations());
    while (!operation.accepts(type)) operation = draft_.random.pick(operations());
    std::vector<Expr> operands{operand(type)};
    if (operation.name == "clamp") {
      operands.push_back(literal(type, draft_.between(0, 3)));
      operands.push_back(literal(type, draft_.between(4, 120)));
    }
    while (operands.size() < operation.arity) operands.push_back(second_operand(operation.name, type));
    return converted(draft_, operate(operation.name, std::move(operands)), type);
  }

  Expr selection(const Type& type) {
    // A minimum or a maximum, written out.
    if (draft_.chance(30)) {
      const std::vector<Expr> pair{leaf(type), leaf(type)};
      return choose(operate(random_relation(draft_), pair), pair[0], pair[1]);
    }
    const bool by_lane = type.width > 1 && draft_.chance(70);
    Expr condition = by_lane ? comparison(type) : random_comparison(draft_, spread_, 0);
    return {Op::choose, type, {std::move(condition), operand(type), operand(type)}};
  }

  Expr assembled(const Type& type) {
    Expr vector{Op::list, type};
    for (unsigned left = type.width; left > 0; left -= vector.operands.back().type.width) {
      const unsigned width = type.width > 4 ? type.width / 2 : draft_.between(1, std::min(left, type.width - 1));
      vector.operands.push_back(leaf({type.scalar, width}));
    }
    return vector;
  }

  Expr shuffled(const Type& type) { return random_swizzle(draft_, operand(type), type.width); }

  // Plain code that optimisers know, and turn into something else.
  Expr idiom(const Type& type) {
    const Expr x = leaf(type);
    const Expr y = leaf(type);
    const unsigned bits = bits_of(type.scalar);
    const unsigned shift = draft_.between(1, bits - 1);
    const Expr sum = operate("+", {x, y});
    switch (draft_.between(0, 6)) {
      case 0: return operate("|", {operate("<<", x, shift), operate(">>", x, bits - shift)});
      case 1: return operate("|", {operate("<<", x, shift), operate(">>", y, bits - shift)});
      case 2: return operate("&", operate(">>", x, shift), (Number{1} << draft_.between(1, bits - shift)) - 1);
      case 3: return operate("+", {sum, cast_to(type.scalar, operate("<", {sum, x}))});
      case 4: return choose(operate("<", {sum, x}), literal(type, -1), sum);
      case 5: return choose(operate(">", {x, y}), operate("-", {x, y}), literal(type, 0));
      default: return operate("^", {x, operate(">>", x, shift)});
    }
  }

  Draft& draft_;
  Spread spread_;
  unsigned depth_;
};

// `me`, or the call that it came from.
Expr own_place(Draft& draft) {
  const bool asks_again = draft.program.launch.dimensions() == 1 && draft.chance(20);
  return asks_again ? cast_to(draft.index_type().scalar, work_item(Query::local_id)) : draft.frame.landmarks.me;
}

Expr guard_by_place(Draft& draft) {
  const Landmarks& at = draft.frame.landmarks;
  const Expr me = own_place(draft);
  const unsigned some = draft.between(0, draft.group_items() - 1);
  switch (draft.between(0, 8)) {
    case 0: return operate("==", me, 0);
    case 1: return operate("<", {me, at.active});
    case 2: return operate("&", me, draft.one_of({1, 2, 3}));
    case 3: return operate("==", operate("%", me, 3), some % 3);
    case 4: return operate(random_relation(draft), {me, at.active});
    case 5: return operate("<", {at.gid, operate("+", {at.active, at.rounds})});
    case 6:
      if (!is_unsigned(me.type.scalar)) return operate(random_relation(draft), operate("-", {at.active, me}), some % 2);
      return operate("<", me, some + 1);
    default: return operate(random_relation(draft), me, some);
  }
}

Expr joined(Draft& draft, Expr first, Expr second) {
  return {draft.one_of({Op::both, Op::either}), int_type, {std::move(first), std::move(second)}};
}

}  // namespace

Expr random_expression(Draft& draft, const Type& type, Spread spread, unsigned depth) {
  if (depth == 0 || draft.chance(15)) return random_leaf(draft, type, spread);
  return Layer(draft, spread, depth).make(type);
}

Expr random_expression(Draft& draft, const Type& type) {
  const Spread spread = draft.chance(15) ? Spread::uniform : Spread::varying;
  return random_expression(draft, type, spread, draft.between(1, draft.theme.expression_depth));
}

Stmt accumulate(Draft& draft, const Expr& place, Expr value) {
  const Type type = promoted(place.type);
  Expr old = cast_to(type.scalar, place);
  if (is_unsigned(type.scalar) && draft.chance(30)) old = operate("*", std::move(old), draft.one_of({3, 5, 31}));
  const char* name = is_real(type.scalar) ? draft.one_of({"+", "+", "-"}) : draft.one_of({"+", "+", "-", "^"});
  draft.note_written(place);
  const Expr total = operate(name, {std::move(old), converted(draft, std::move(value), type)});
  return assign(place, converted(draft, total, place.type));
}

Expr random_comparison(Draft& draft, Spread spread, unsigned depth) {
  Expr compared = Layer(draft, spread, depth + 1).comparison(promoted(random_type(draft)));
  if (compared.type.width == 1) return compared;
  return {draft.one_of({Op::any_lane, Op::all_lanes}), int_type, {std::move(compared)}};
}

Expr divergent_condition(Draft& draft) {
  std::vector<Expr>& guards = draft.frame.guards;
  if (draft.chance(35)) return random_comparison(draft, Spread::varying, draft.between(0, 1));
  if (!guards.empty() && draft.chance(35)) return draft.random.pick(guards);
  const Expr guard = guards.emplace_back(guard_by_place(draft));
  return draft.chance(20) ? joined(draft, guard, random_comparison(draft, Spread::varying, 0)) : guard;
}

Expr uniform_condition(Draft& draft) {
  const Landmarks& at = draft.frame.landmarks;
  switch (draft.between(0, 4)) {
    case 0: return operate(">", {at.count, at.active});
    case 1: return operate("!=", work_item(Query::group_id), 1);
    case 2: return operate(">", at.rounds, draft.between(0, 2));
    default: {
      // Often the counter of a loop, so that the outcome changes from pass to pass.
      const Expr small = random_subscript(draft, 3, Spread::uniform);
      return operate(random_relation(draft), small.op == Op::literal ? at.rounds : small, 1);
    }
  }
}

Expr foregone_condition(Draft& draft, bool outcome) {
  const Landmarks& at = draft.frame.landmarks;
  const Expr me = own_place(draft);
  const char* relation = outcome ? "<" : ">=";
  switch (draft.between(0, 3)) {
    case 0: return operate(relation, {at.gid, operate("*", at.count, draft.program.launch.groups)});
    case 1: return operate(relation, {me, operate("+", {at.count, at.rounds})});
    default: return operate(relation, {me, at.count});
  }
}

}  // namespace clrun::language::generated
