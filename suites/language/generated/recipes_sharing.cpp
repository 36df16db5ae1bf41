// Barriers, and the memory that a group shares. Where a recipe's first access races with earlier code, repair() adds
// the barrier between them, so kernels have few that they do not need.
#include "suites/language/generated/recipes.h"

namespace clrun::language::generated {
namespace {

// An array with a slot for each item.
std::optional<Symbol> shared_array(Draft& draft) {
  return draft.pick_symbol([](const Symbol& each) { return each.shared && each.reach > 1; });
}

std::optional<Symbol> shared_numbers(Draft& draft) {
  const std::optional<Symbol> array = shared_array(draft);
  return array && !array->name.type.record ? array : std::nullopt;
}

Expr another_slot(Draft& draft) {
  return draft.chance(75) ? permuted_slot(draft) : random_subscript(draft, draft.group_items(), Spread::varying);
}

bool add_barrier(Draft& draft, Block& block) {
  if (!draft.flow.together || (!block.empty() && block.back().kind == Kind::barrier)) return false;
  block.push_back(barrier(draft.fences));
  return true;
}

// Write, wait, and read what another item wrote.
bool add_exchange(Draft& draft, Block& block) {
  const std::optional<Symbol> array = shared_array(draft);
  if (!array || !draft.flow.together) return false;
  const Expr slot = element_of(array->name, draft.chance(75) ? draft.frame.landmarks.me : permuted_slot(draft));
  const Type& type = slot.type;
  block.push_back(assign(slot, type.record ? declare_aggregate(draft, block, type) : random_expression(draft, type)));
  block.push_back(barrier(draft.fences));
  draft.declare(block, "other", element_of(array->name, another_slot(draft)));
  return true;
}

// Read, wait, and overwrite: what was read must be kept, and cannot be read again.
bool add_relay(Draft& draft, Block& block) {
  const std::optional<Symbol> array = shared_array(draft);
  if (!array || !draft.flow.together) return false;
  const Expr kept = draft.declare(block, "other", element_of(array->name, another_slot(draft)));
  block.push_back(barrier(draft.fences));
  const Expr own = element_of(array->name, draft.frame.landmarks.me);
  draft.symbol_of(kept)->unread = draft.chance(50);
  block.push_back(kept.type.record || draft.chance(50) ? assign(own, kept) : accumulate(draft, own, kept));
  draft.symbol_of(array->name)->unread = true;
  return true;
}

// One item writes a value that all then read, and may branch on together.
bool add_broadcast(Draft& draft, Block& block) {
  const auto memory = draft.pick_symbol([](const Symbol& each) { return each.shared && !each.name.type.record; });
  if (!memory || !draft.flow.together) return false;
  const Expr slot = random_element(draft, *memory, Spread::uniform);
  const Expr writer =
      operate("==", draft.frame.landmarks.me, draft.chance(60) ? 0 : draft.between(0, draft.group_items() - 1));
  block.push_back(only_if(writer, {assign(slot, random_expression(draft, slot.type))}));
  block.push_back(barrier(draft.fences));
  draft.declare(block, "common", slot, {.uniform = true});
  return true;
}

bool add_atomic(Draft& draft, Block& block) {
  const auto memory =
      draft.pick_symbol([](const Symbol& each) { return each.shared && each.name.type.element() == uint_type; });
  if (!memory) return false;
  const Expr place =
      memory->reach > 1
          ? element_of(memory->name, random_subscript(draft, std::min(memory->reach, 4U), Spread::varying))
          : random_element(draft, *memory, Spread::varying);
  const Stmt update{
      Kind::atomic, {place, random_expression(draft, uint_type)}, {}, draft.random.below(atomic_operations.size())};
  block.push_back(draft.chance(50) ? only_if(divergent_condition(draft), {update}) : update);
  draft.symbol_of(memory->name)->unread = true;
  return true;
}

// A tree reduction or a scan.
bool add_doubling_loop(Draft& draft, Block& block) {
  const std::optional<Symbol> array = shared_numbers(draft);
  if (!array || !draft.flow.together || draft.flow.depth > 1) return false;
  const Landmarks at = draft.frame.landmarks;
  const Expr stride = draft.new_variable({"stride", at.me.type});
  const Expr own = element_of(array->name, at.me);
  const Expr size = draft.chance(50) ? at.count : draft.index_literal(draft.group_items());
  const Stmt wait = barrier(draft.fences);
  block.push_back(wait);
  if (draft.chance(50)) {
    const Stmt step = accumulate(draft, own, element_of(array->name, operate("+", {at.me, stride})));
    block.push_back({Kind::for_loop,
                     {stride, operate("/", size, 2), operate(">", stride, 0), operate(">>", stride, 1)},
                     {{only_if(operate("<", {at.me, stride}), {step}), wait}}});
  } else {
    const Expr kept = draft.new_variable({"other", own.type});
    const Expr has_partner = operate(">=", {at.me, stride});
    const Stmt fetch = assign(kept, element_of(array->name, operate("-", {at.me, stride})));
    block.push_back({Kind::for_loop,
                     {stride, draft.index_literal(1), operate("<", {stride, size}), operate("*", stride, 2)},
                     {{{Kind::declare, {kept, literal(own.type, 0)}},
                       only_if(has_partner, {fetch}),
                       wait,
                       accumulate(draft, own, kept),
                       wait}}});
  }
  draft.symbol_of(array->name)->unread = true;
  return true;
}

// The same code on both sides of a barrier, which tempts a compiler to use the first results again.
bool add_echo(Draft& draft, Block& block) {
  if (!draft.flow.together || draft.statements_left < 1) return false;
  Block code;
  add_statement(draft, code);
  block.insert(block.end(), code.begin(), code.end());
  block.push_back(barrier(draft.fences));
  for (Stmt& statement : code) {
    if (statement.kind == Kind::declare) {
      const Expr& value = statement.exprs.back();
      if (statement.exprs.size() == 1 || value.op == Op::list) continue;
      statement.kind = Kind::assign;
    }
    block.push_back(std::move(statement));
  }
  return true;
}

// A pointer into shared memory that lives across barriers: to one of two arrays, as in double buffering.
bool add_shared_pointer(Draft& draft, Block& block) {
  const std::optional<Symbol> array = shared_array(draft);
  if (!array) return false;
  const auto start_of = [&](const Expr& name) {
    return address_of(element_of(name, literal(int_type, 0)), draft.program);
  };
  Expr pointer = start_of(array->name);
  const std::optional<Symbol> other = draft.pick_symbol([&](const Symbol& each) {
    return each.shared && each.reach > 1 && each.name != array->name && start_of(each.name).type == pointer.type;
  });
  if (other) pointer = choose(uniform_condition(draft), pointer, start_of(other->name));
  draft.declare(block, "slots", pointer, {.assignable = true, .shared = true, .reach = array->reach});
  return true;
}

}  // namespace

std::span<const Recipe> sharing_recipes() {
  static constexpr auto recipes = std::to_array<Recipe>({
      {&Mix::sharing, 20, add_barrier},
      {&Mix::sharing, 18, add_exchange},
      {&Mix::sharing, 12, add_relay},
      {&Mix::sharing, 12, add_broadcast},
      {&Mix::sharing, 8, add_atomic},
      {&Mix::sharing, 6, add_doubling_loop},
      {&Mix::sharing, 18, add_echo},
      {&Mix::sharing, 6, add_shared_pointer},
  });
  return recipes;
}

}  // namespace clrun::language::generated
