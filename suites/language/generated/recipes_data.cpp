// Arithmetic, structs, arrays and pointers.
#include "suites/language/generated/recipes.h"

namespace clrun::language::generated {
namespace {

bool add_update(Draft& draft, Block& block) {
  const Expr place = draft.chance(30) ? draft.random.pick(draft.frame.results) : random_place(draft);
  block.push_back(accumulate(draft, place, random_expression(draft, promoted(place.type))));
  return true;
}

bool add_variable(Draft& draft, Block& block) {
  draft.declare(block, "value", random_expression(draft, random_type(draft)));
  return true;
}

bool add_overwrite(Draft& draft, Block& block) {
  Expr place = random_place(draft);
  if (place.type.width > 1) {
    place = random_swizzle(draft, place, draft.between(1, std::min(place.type.width, 4U)));
  } else if (draft.flow.depth == 0) {
    return false;  // it would only throw away what came before
  }
  block.push_back(assign(place, random_expression(draft, place.type)));
  draft.note_written(place);
  return true;
}

// Two variables of one type that can be assigned.
std::optional<std::array<Expr, 2>> pair_of_variables(Draft& draft, Block& block) {
  const std::optional<Symbol> first = draft.pick_symbol([](const Symbol& each) {
    return each.assignable && !each.shared && each.name.type.is_number() && !each.name.type.is_narrow();
  });
  if (!first) return std::nullopt;
  const Expr& name = first->name;
  const std::optional<Symbol> second = draft.pick_symbol([&](const Symbol& each) {
    return each.assignable && !each.shared && each.name.type == name.type && each.name != name;
  });
  return std::array{name, second ? second->name : draft.declare(block, "value", random_expression(draft, name.type))};
}

// Values that trade places make cycles in a compiler's SSA form.
bool add_swap(Draft& draft, Block& block) {
  const auto pair = pair_of_variables(draft, block);
  if (!pair) return false;
  const auto& [a, b] = *pair;
  const Expr old = draft.declare(block, "old", a);
  draft.symbol_of(old)->unread = false;
  block.push_back(assign(a, b));
  block.push_back(draft.chance(50) ? assign(b, old) : accumulate(draft, b, old));
  draft.note_written(a);
  draft.note_written(b);
  return true;
}

// The step of an FFT, whose two halves invite a compiler to pack them into one vector.
bool add_butterfly(Draft& draft, Block& block) {
  const auto pair = pair_of_variables(draft, block);
  if (!pair) return false;
  const auto& [a, b] = *pair;
  const Expr factor = random_leaf(draft, a.type, Spread::varying);
  const Expr old = draft.declare(block, "old", a);
  draft.symbol_of(old)->unread = false;
  const bool fused = is_real(a.type.scalar) && draft.chance(50);
  const Expr product = operate("*", {factor, b});
  const Stmt upper = assign(a, fused ? operate("fma", {factor, b, old}) : operate("+", {old, product}));
  const Stmt lower = assign(b, fused ? operate("fma", {operate("-", {factor}), b, old}) : operate("-", {old, product}));
  block.insert(block.end(), {upper, lower});
  // The next stage.
  if (draft.flow.together && draft.chance(60))
    block.insert(block.end(), {barrier(draft.fences), assign(old, a), upper, lower});
  draft.note_written(a);
  draft.note_written(b);
  return true;
}

Expr random_initialiser(Draft& draft, const Type& type) {
  if (type.is_number()) {
    return draft.chance(40) ? random_literal(draft, type) : random_leaf(draft, type, Spread::varying);
  }
  std::vector<Type> parts(type.length, type.element());
  if (parts.empty()) parts = draft.program.records[*type.record];
  // The rest are zero.
  if (parts.size() > 4 || draft.chance(15)) parts.resize(std::min<size_t>(parts.size(), draft.between(1, 3)));
  Expr list{Op::list, type};
  for (const Type& part : parts) list.operands.push_back(random_initialiser(draft, part));
  return list;
}

bool add_struct(Draft& draft, Block& block) {
  const Type record = random_record(draft);
  declare_aggregate(draft, block, draft.chance(20) ? record.array(2) : record);
  return true;
}

bool add_array(Draft& draft, Block& block) {
  const Type element = random_type(draft);
  const Type type = element.array(draft.one_of({2U, 3U, 4U, 5U, 8U, 16U}));
  if (draft.chance(50)) {
    declare_aggregate(draft, block, type);
    return true;
  }
  const Expr counter = draft.introduce("i", draft.index_type(), {.uniform = true, .bound = type.length});
  const Expr step = converted(draft, counter, promoted(element));
  const Expr entry = converted(draft, operate("+", {random_expression(draft, step.type), step}), element);
  draft.frame.symbols.pop_back();
  const Expr array = draft.introduce("array", type, {.assignable = true});
  block.push_back({Kind::declare, {array}});
  block.push_back({Kind::for_loop,
                   {counter, draft.index_literal(0), operate("<", counter, type.length), operate("+", counter, 1)},
                   {{assign(element_of(array, counter), entry)}}});
  return true;
}

bool add_struct_copy(Draft& draft, Block& block) {
  const auto source = draft.pick_symbol([](const Symbol& each) { return each.name.type.record.has_value(); });
  if (!source) return false;
  const Expr from = random_element(draft, *source, Spread::varying);
  const auto target = draft.pick_symbol([&](const Symbol& each) {
    return each.assignable && !each.shared && each.name.type.element() == from.type && each.name != from;
  });
  if (target) {
    block.push_back(assign(random_element(draft, *target, Spread::varying), from));
    draft.note_written(target->name);
  } else {
    draft.declare(block, "record", from);
  }
  return true;
}

// A private object of this type in a variable that is older than `pointer`, and so outlives it.
std::optional<Expr> older_object(Draft& draft, const Type& type, size_t pointer) {
  const std::optional<Symbol> symbol = draft.pick_symbol([&](const Symbol& each) {
    return each.assignable && !each.shared && each.name.subject < pointer && each.name.type.element() == type;
  });
  if (!symbol) return std::nullopt;
  return address_of(random_element(draft, *symbol, Spread::varying), draft.program);
}

bool add_pointer(Draft& draft, Block& block) {
  const auto symbol = draft.pick_symbol([](const Symbol& each) { return each.assignable && !each.shared; });
  if (!symbol) return false;
  Expr object = random_element(draft, *symbol, Spread::varying);
  if (draft.chance(50)) object = random_part(draft, std::move(object), Spread::varying);
  Expr pointer = address_of(object, draft.program);
  if (const std::optional<Expr> other = older_object(draft, object.type, SIZE_MAX); other && *other != pointer) {
    pointer = choose(divergent_condition(draft), std::move(pointer), *other);
  }
  draft.declare(block, "pointer", std::move(pointer), {.assignable = true, .reach = 1});
  return true;
}

std::optional<Symbol> private_pointer(Draft& draft) {
  return draft.pick_symbol([](const Symbol& each) { return each.name.type.points_into == Space::own; });
}

bool add_store_through_pointer(Draft& draft, Block& block) {
  const std::optional<Symbol> pointer = private_pointer(draft);
  if (!pointer) return false;
  const Expr place = random_part(draft, random_element(draft, *pointer, Spread::varying), Spread::varying);
  block.push_back(accumulate(draft, place, random_expression(draft, promoted(place.type))));
  return true;
}

bool add_retargeting(Draft& draft, Block& block) {
  const std::optional<Symbol> pointer = private_pointer(draft);
  if (!pointer || pointer->reach > 1) return false;
  const std::optional<Expr> target = older_object(draft, pointer->name.type.element(), pointer->name.subject);
  if (!target) return false;
  block.push_back(assign(pointer->name, *target));
  draft.note_written(pointer->name);
  return true;
}

}  // namespace

Type random_record(Draft& draft) {
  std::vector<std::vector<Type>>& records = draft.program.records;
  if (records.empty() || (records.size() == 1 && draft.chance(40))) {
    std::vector<Type> fields(draft.between(2, 4));
    for (Type& field : fields) {
      field = !records.empty() && draft.chance(30) ? Type{.record = 0} : random_type(draft);
      if (field.is_number() && draft.chance(25)) field.length = draft.between(2, 3);
    }
    records.push_back(std::move(fields));
  }
  return {.record = draft.random.below(records.size())};
}

Expr declare_aggregate(Draft& draft, Block& block, const Type& type) {
  return draft.declare(block, type.length > 0 ? "array" : "record", random_initialiser(draft, type));
}

std::span<const Recipe> data_recipes() {
  static constexpr auto recipes = std::to_array<Recipe>({
      {&Mix::arithmetic, 50, add_update},
      {&Mix::arithmetic, 20, add_variable},
      {&Mix::arithmetic, 15, add_overwrite},
      {&Mix::arithmetic, 7, add_swap},
      {&Mix::arithmetic, 8, add_butterfly},
      {&Mix::aggregates, 35, add_struct},
      {&Mix::aggregates, 35, add_array},
      {&Mix::aggregates, 30, add_struct_copy},
      {&Mix::pointers, 40, add_pointer},
      {&Mix::pointers, 40, add_store_through_pointer},
      {&Mix::pointers, 20, add_retargeting},
  });
  return recipes;
}

}  // namespace clrun::language::generated
