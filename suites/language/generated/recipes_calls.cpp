// Functions, which are made where they are first called.
#include <utility>

#include "suites/language/generated/recipes.h"

namespace clrun::language::generated {
namespace {

// A parameter, and what the caller gives for it.
struct Passed {
  std::string_view stem;
  Expr argument;
  Symbol facts;
};

// More than the function may use: tidy() drops the rest. The landmarks come first.
std::vector<Passed> choose_arguments(Draft& draft) {
  std::vector<Passed> passed;
  const Landmarks at = draft.frame.landmarks;
  for (const Expr& landmark : {at.me, at.gid, at.count, at.active, at.rounds}) {
    passed.push_back({draft.program.variables[landmark.subject].stem, landmark, *draft.symbol_of(landmark)});
  }
  passed.push_back({"input", random_expression(draft, random_type(draft)), {.assignable = true}});
  // The same memory may come twice.
  for (unsigned left = draft.between(0, 2); left > 0; --left) {
    const std::optional<Symbol> symbol = draft.pick_symbol([](const Symbol& each) { return each.assignable; });
    if (!symbol) break;
    const Expr& name = symbol->name;
    const Expr first = symbol->reach > 0 ? element_of(name, literal(int_type, 0)) : name;
    if (first.type.record && !symbol->shared && draft.chance(40)) {
      passed.push_back({"copy", first, {.assignable = true}});
    } else {
      passed.push_back({"data",
                        address_of(first, draft.program),
                        {.assignable = true, .shared = symbol->shared, .reach = std::max(symbol->reach, 1U)}});
      draft.note_written(name);
    }
  }
  return passed;
}

// Writes into the caller's private memory, or returns a number or a struct.
void choose_result(Draft& draft, Function& function) {
  const std::optional<Symbol> pointer =
      draft.pick_symbol([](const Symbol& each) { return each.name.type.points_into == Space::own; });
  Expr subject;
  if (pointer && draft.chance(50)) {
    subject = random_element(draft, *pointer, Spread::uniform);
    draft.frame.leaving = {{Kind::return_from}};
  } else {
    const bool is_struct = draft.chance(8 * draft.theme.mix.aggregates);
    subject = is_struct ? declare_aggregate(draft, function.body, random_record(draft))
                        : draft.declare(function.body, "result", random_expression(draft, random_type(draft)));
    function.returns = subject.type;
    draft.frame.leaving = {{Kind::return_from, {subject}}};
  }
  draft.frame.results = {random_part(draft, subject, Spread::uniform)};
}

Function random_function(Draft& draft, const std::vector<Passed>& passed) {
  Frame caller = std::exchange(draft.frame, {});
  Function function;
  for (const Passed& each : passed) {
    function.parameters.push_back(draft.introduce(each.stem, each.argument.type, each.facts).subject);
  }
  const std::vector<Symbol>& symbols = draft.frame.symbols;
  draft.frame.landmarks = {symbols[0].name, symbols[1].name, symbols[2].name, symbols[3].name, symbols[4].name};
  choose_result(draft, function);
  const bool together = draft.flow.together && draft.chance(75);
  const Block work = random_block(draft, {together, !together, Flow::Loop::none, draft.flow.depth + 1}, 4);
  function.body.insert(function.body.end(), work.begin(), work.end());
  if (function.returns) function.body.push_back(draft.frame.leaving.back());
  draft.frame = std::move(caller);
  return function;
}

bool add_calls(Draft& draft, Block& block) {
  if (draft.flow.depth > 1 || draft.statements_left < 2) return false;
  const std::vector<Passed> passed = choose_arguments(draft);
  const Function& function = draft.program.functions.emplace_back(random_function(draft, passed));
  Expr call{Op::call, function.returns.value_or(int_type), {}, draft.program.functions.size() - 1};
  for (const Passed& each : passed) call.operands.push_back(each.argument);
  for (unsigned left = draft.chance(35) ? 2 : 1; left > 0; --left) {
    if (function.returns) {
      draft.declare(block, "answer", call);
    } else {
      block.push_back({Kind::call, {call}});
    }
    if (left == 1) break;
    constexpr size_t input = 5;
    call.operands[input] = random_expression(draft, passed[input].argument.type);
  }
  return true;
}

}  // namespace

std::span<const Recipe> call_recipes() {
  static constexpr std::array recipes{Recipe{&Mix::calls, 100, add_calls}};
  return recipes;
}

}  // namespace clrun::language::generated
