// Branches, loops, switches and early exits.
#include "suites/language/generated/recipes.h"

namespace clrun::language::generated {
namespace {

bool may_nest(const Draft& draft) { return draft.flow.depth < 3 && draft.statements_left > 0; }

bool stays_together(Draft& draft) { return draft.flow.together && draft.chance(50); }

bool add_branch(Draft& draft, Block& block) {
  if (!may_nest(draft)) return false;
  const bool together = stays_together(draft);
  Expr condition;
  if (together && draft.theme.mix.dead_ends > 0 && draft.chance(25)) {
    condition = foregone_condition(draft, true);
  } else {
    condition = together || draft.chance(15) ? uniform_condition(draft) : divergent_condition(draft);
  }
  const Flow inside = nested(draft.flow, together);
  block.push_back(only_if(std::move(condition), random_block(draft, inside, 3)));
  if (draft.chance(30)) block.back().blocks[1] = random_block(draft, inside, 2);
  return true;
}

constexpr unsigned most_passes = 6;

Expr number_of_passes(Draft& draft, Spread spread) {
  const Landmarks& at = draft.frame.landmarks;
  if (spread == Spread::uniform) return draft.chance(60) ? at.rounds : draft.index_literal(draft.between(2, 5));
  const Expr source = draft.chance(60) ? at.me : random_leaf(draft, uint_type, spread);
  const Expr few = cast_to(at.me.type.scalar, operate("%", source, draft.between(2, most_passes - 1)));
  return draft.chance(50) ? few : operate("+", few, 1);
}

// The counter's first value, the condition and the counter's next value.
std::vector<Expr> loop_control(Draft& draft, const Expr& counter, const Expr& passes) {
  if (draft.chance(25)) return {passes, operate(">", counter, 0), operate("-", counter, 1)};
  const Expr condition = operate(draft.one_of({"<", "<", "<", "!="}), {counter, passes});
  return {draft.index_literal(0), condition, operate("+", counter, 1)};
}

bool add_loop(Draft& draft, Block& block) {
  if (!may_nest(draft)) return false;
  const bool together = stays_together(draft);
  const Spread spread = together || draft.chance(35) ? Spread::uniform : Spread::varying;
  Expr passes = number_of_passes(draft, spread);
  // The body may change what the number came from.
  if (!passes.operands.empty()) passes = draft.declare(block, "passes", passes, {.bound = most_passes});
  const Expr counter = draft.introduce("i", draft.index_type(), {.uniform = together, .bound = most_passes + 1});
  const std::vector<Expr> control = loop_control(draft, counter, passes);

  Flow inside = nested(draft.flow, together);
  inside.loop = together ? Flow::Loop::together : Flow::Loop::apart;
  Block body = random_block(draft, inside, 4);
  if (draft.chance(70)) {
    draft.frame.symbols.pop_back();
    block.push_back({Kind::for_loop, {counter, control[0], control[1], control[2]}, {std::move(body)}});
    return true;
  }
  // The counter moves first, so that `continue` cannot skip it. After the loop it tells how far each item came.
  body.insert(body.begin(), assign(counter, control[2]));
  block.push_back({Kind::declare, {counter, control[0]}});
  const bool may_test_last = spread == Spread::uniform && draft.chance(50);
  block.push_back({may_test_last ? Kind::do_loop : Kind::while_loop, {control[1]}, {std::move(body)}});
  block.push_back(accumulate(draft, draft.random.pick(draft.frame.results), counter));
  return true;
}

// Each item takes its share of a range.
bool add_strided_loop(Draft& draft, Block& block) {
  if (!may_nest(draft)) return false;
  const Landmarks at = draft.frame.landmarks;
  const Expr end = draft.chance(50) ? at.active : operate("+", {at.count, at.active});
  const Expr counter = draft.introduce("i", draft.index_type(), {.bound = 2 * draft.group_items()});
  Flow inside = nested(draft.flow, false);
  inside.loop = Flow::Loop::apart;
  block.push_back({Kind::for_loop,
                   {counter, at.me, operate("<", {counter, end}), operate("+", {counter, at.count})},
                   {random_block(draft, inside, 2)}});
  draft.frame.symbols.pop_back();
  return true;
}

bool add_switch(Draft& draft, Block& block) {
  if (!may_nest(draft)) return false;
  const bool together = stays_together(draft);
  const unsigned cases = draft.between(3, 4);
  Expr selector = random_subscript(draft, cases, together ? Spread::uniform : Spread::varying);
  if (selector.op == Op::literal) selector = draft.frame.landmarks.rounds;
  Stmt statement{Kind::switch_on, {std::move(selector)}};
  for (unsigned i = 1; i <= cases; ++i) {
    Block& body = statement.blocks.emplace_back(random_block(draft, nested(draft.flow, together), 1));
    if (i < cases && draft.chance(65)) body.push_back({Kind::break_out});
  }
  block.push_back(std::move(statement));
  return true;
}

bool add_loop_exit(Draft& draft, Block& block) {
  const Flow& flow = draft.flow;
  if (flow.loop == Flow::Loop::none || (flow.loop == Flow::Loop::together && !flow.together)) return false;
  const Expr condition = flow.together ? uniform_condition(draft) : divergent_condition(draft);
  Block leaving = draft.chance(30) ? random_block(draft, nested(flow, flow.together), 1) : Block();
  leaving.push_back({draft.one_of({Kind::break_out, Kind::continue_loop})});
  block.push_back(only_if(condition, std::move(leaving)));
  return true;
}

bool add_return(Draft& draft, Block& block) {
  // A return that most items take would leave little of the kernel to run.
  if (draft.flow.may_return) {
    const Expr few = operate("==", operate("%", draft.frame.landmarks.me, 4), draft.between(0, 3));
    block.push_back(only_if(draft.flow.depth == 0 ? few : divergent_condition(draft), draft.frame.leaving));
  } else if (draft.flow.together && draft.program.launch.groups > 1) {
    block.push_back(only_if(operate("==", work_item(Query::group_id), 1), draft.frame.leaving));
  } else {
    return false;
  }
  return true;
}

// The bounds check of real code, which never fires.
bool add_dead_exit(Draft& draft, Block& block) {
  const bool leaves_loop = draft.flow.loop != Flow::Loop::none && draft.chance(40);
  const Stmt exit = leaves_loop ? Stmt{Kind::break_out} : draft.frame.leaving.back();
  const Stmt check = only_if(foregone_condition(draft, false), {exit});
  if (!draft.flow.together || !may_nest(draft)) {
    block.push_back(check);
    return true;
  }
  // It does most harm among the work of some of the items, between barriers.
  const Expr guard = divergent_condition(draft);
  Block work = random_block(draft, nested(draft.flow, false), 2);
  work.insert(draft.chance(70) ? work.begin() : work.end(), check);
  block.push_back(only_if(guard, std::move(work)));
  if (draft.chance(60)) block.push_back(barrier(draft.fences));
  return true;
}

bool add_dead_barrier(Draft& draft, Block& block) {
  if (draft.flow.depth == 0) return false;
  block.push_back(only_if(foregone_condition(draft, false), {barrier(draft.fences)}));
  return true;
}

}  // namespace

std::span<const Recipe> control_recipes() {
  static constexpr auto recipes = std::to_array<Recipe>({
      {&Mix::control, 50, add_branch},
      {&Mix::control, 35, add_loop},
      {&Mix::control, 7, add_strided_loop},
      {&Mix::control, 8, add_switch},
      {&Mix::exits, 70, add_loop_exit},
      {&Mix::exits, 30, add_return},
      {&Mix::dead_ends, 60, add_dead_exit},
      {&Mix::dead_ends, 40, add_dead_barrier},
  });
  return recipes;
}

}  // namespace clrun::language::generated
