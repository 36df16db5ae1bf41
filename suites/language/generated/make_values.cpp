#include "suites/language/generated/make_values.h"

#include <numeric>

namespace clrun::language::generated {
namespace {

// Whether every type can hold it.
bool is_small(Draft& draft, const Expr& value) {
  const Symbol* symbol = draft.symbol_of(value);
  return symbol != nullptr && symbol->bound > 0 && symbol->bound <= 128;
}

// A plain cast would leave a large value to the implementation.
Expr to_signed(Draft& draft, Expr value, Scalar to) {
  const Type type = value.type.with(to);
  if (draft.chance(20)) return {Op::saturate, type, {std::move(value)}};
  if (bits_of(to) < 32 || draft.chance(25))
    return {Op::reinterpret, type, {cast_to(unsigned_of(to), std::move(value))}};
  return cast_to(to, cast_to(draft.one_of({Scalar::u8, Scalar::u16}), std::move(value)));
}

Expr converted_lanes(Draft& draft, Expr value, Scalar to) {
  const Scalar from = value.type.scalar;
  if (is_real(from) && !is_real(to)) return converted_lanes(draft, cast_to(Scalar::i32, std::move(value)), to);
  const bool is_plain = is_real(from) || is_unsigned(to) || value.op == Op::work_item || is_small(draft, value);
  if (is_plain) return cast_to(to, std::move(value));
  if (is_real(to)) return cast_to(to, bits_of(from) == 8 ? std::move(value) : cast_to(Scalar::u8, std::move(value)));
  const bool fits = holds(to, lowest_of(from)) && holds(to, highest_of(from));
  return fits ? cast_to(to, std::move(value)) : to_signed(draft, std::move(value), to);
}

Expr random_query(Draft& draft, Spread spread) {
  const Query query = spread == Spread::uniform || draft.chance(30)
                          ? draft.one_of({Query::group_id, Query::local_size, Query::global_size, Query::num_groups})
                          : draft.one_of({Query::local_id, Query::global_id});
  return work_item(query, draft.between(0, draft.program.launch.dimensions() - 1));
}

Expr subscript_into(Draft& draft, const Symbol& symbol, Spread spread) {
  if (spread == Spread::varying && symbol.reach > 1) {
    const Variable& variable = draft.program.variables[symbol.name.subject];
    if (variable.storage == Storage::input && draft.chance(70)) return draft.frame.landmarks.gid;
    if (symbol.shared && draft.chance(90)) return draft.chance(80) ? draft.frame.landmarks.me : permuted_slot(draft);
  }
  return random_subscript(draft, symbol.reach, spread);
}

}  // namespace

Type random_type(Draft& draft) {
  const Scalar scalar = draft.random.pick(draft.theme.scalars);
  return {scalar, draft.chance(draft.theme.percent_vectors) ? draft.one_of({2U, 2U, 3U, 3U, 4U, 4U, 4U, 8U, 16U}) : 1};
}

Type promoted(const Type& type) {
  if (!type.is_narrow()) return type;
  return is_unsigned(type.scalar) ? uint_type : int_type;
}

Number random_number(Draft& draft, Scalar scalar) {
  if (is_real(scalar)) {
    // Now and then a double has more digits than a float could hold.
    const Number fine_part = scalar == Scalar::f64 && draft.chance(10) ? (Number{1} << 30) + 1024 : 0;
    return draft.random.between(-24, 24) * fixed_point_one / 4 + fine_part;
  }
  const unsigned kind = draft.between(0, 99);
  if (kind < 60) return draft.random.between(is_unsigned(scalar) ? 0 : -9, 12);
  if (kind < 90) return wrapped(scalar, draft.random.bits()) >> (is_unsigned(scalar) ? 0 : bits_of(scalar) * 5 / 8);
  const Number power = Number{1} << draft.between(1, bits_of(scalar));
  return wrapped(scalar, power - draft.between(0, 1));
}

Value random_numbers(Draft& draft, const Type& array) {
  Value numbers(array.length * array.width);
  for (Number& number : numbers) number = random_number(draft, array.scalar);
  return numbers;
}

Expr random_literal(Draft& draft, const Type& type) {
  Number number = 0;
  while (number == 0) number = random_number(draft, type.scalar);
  return {.type = type, .number = number};
}

Expr random_swizzle(Draft& draft, Expr vector, unsigned width) {
  std::vector<size_t> unused;
  size_t lanes = 0;
  for (unsigned i = 0; i < width; ++i) {
    if (unused.empty()) {
      unused.resize(vector.type.width);
      std::iota(unused.begin(), unused.end(), 0);
    }
    const auto lane = unused.begin() + draft.random.below(unused.size());
    lanes |= *lane << (4 * i);
    unused.erase(lane);
  }
  const Type type{vector.type.scalar, width};
  return {Op::swizzle, type, {std::move(vector)}, lanes};
}

Expr converted(Draft& draft, Expr value, const Type& type) {
  if (value.type.width > 1 && value.type.width != type.width)
    value = random_swizzle(draft, std::move(value), type.width);
  value = converted_lanes(draft, std::move(value), type.scalar);
  return value.type == type ? value : Expr{Op::list, type, {std::move(value)}};
}

Expr random_subscript(Draft& draft, unsigned length, Spread spread) {
  const std::optional<Symbol> symbol = draft.pick_symbol([&](const Symbol& each) {
    return each.name.type.is_scalar() && !is_real(each.name.type.scalar) && (each.uniform || spread == Spread::varying);
  });
  if (!symbol || length == 1 || draft.chance(30)) return literal(int_type, draft.between(0, length - 1));
  if (symbol->bound > 0) return symbol->bound <= length ? symbol->name : operate("%", symbol->name, length);
  return operate("%", cast_to(Scalar::u32, symbol->name), length);
}

Expr permuted_slot(Draft& draft) {
  const Landmarks& at = draft.frame.landmarks;
  const unsigned items = draft.group_items();
  const unsigned kind = draft.between(0, 5);
  if (kind == 0 && items % 2 == 0) return operate("^", at.me, 1);
  if (kind == 1) return operate("-", {draft.index_literal(items - 1), at.me});
  const Expr step = kind == 2 ? at.rounds : draft.index_literal(draft.between(1, 3));
  return operate("%", {operate("+", {at.me, step}), kind == 3 ? at.count : draft.index_literal(items)});
}

Expr random_element(Draft& draft, const Symbol& symbol, Spread spread) {
  const Type& type = symbol.name.type;
  if (type.points_into && symbol.reach == 1) return {Op::dereference, type.element(), {symbol.name}};
  return symbol.reach == 0 ? symbol.name : element_of(symbol.name, subscript_into(draft, symbol, spread));
}

Expr random_part(Draft& draft, Expr object, Spread spread) {
  while (!object.type.is_number()) {
    if (const unsigned length = object.type.length; length > 0) {
      object = element_of(std::move(object), random_subscript(draft, length, spread));
    } else {
      const std::vector<Type>& fields = draft.program.records[*object.type.record];
      const size_t field = draft.random.below(fields.size());
      object = {Op::field, fields[field], {std::move(object)}, field};
    }
  }
  return object;
}

Expr random_place(Draft& draft) {
  const std::optional<Symbol> symbol =
      draft.pick_symbol([](const Symbol& each) { return each.assignable && (!each.shared || each.reach > 1); });
  if (!symbol) return draft.random.pick(draft.frame.results);
  const Expr element = symbol->shared ? element_of(symbol->name, draft.frame.landmarks.me)
                                      : random_element(draft, *symbol, Spread::varying);
  return random_part(draft, element, Spread::varying);
}

Expr random_leaf(Draft& draft, const Type& type, Spread spread) {
  if (draft.chance(12)) return random_literal(draft, type);
  if (draft.chance(5)) return converted(draft, random_query(draft, spread), type);
  const auto may_be_read = [&](const Symbol& each) { return spread == Spread::varying || each.uniform; };
  std::optional<Symbol> symbol = draft.pick_symbol(
      [&](const Symbol& each) { return may_be_read(each) && each.bound == 0 && each.name.type.element() == type; });
  if (!symbol || draft.chance(45)) symbol = draft.pick_symbol(may_be_read);
  draft.symbol_of(symbol->name)->unread = false;
  return converted(draft, random_part(draft, random_element(draft, *symbol, spread), spread), type);
}

}  // namespace clrun::language::generated
