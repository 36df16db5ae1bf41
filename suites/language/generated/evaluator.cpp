#include "suites/language/generated/evaluator.h"

#include <algorithm>

#include "suites/language/generated/invalid.h"
#include "suites/language/generated/operations.h"

namespace clrun::language::generated {

Value Evaluator::value_of(const Expr& expr) const {
  try {
    return compute(expr);
  } catch (Invalid& invalid) {
    if (invalid.expression == nullptr && expr.type.is_number()) invalid.expression = &expr;
    throw;
  }
}

Value Evaluator::compute(const Expr& expr) const {
  const std::vector<Expr>& operands = expr.operands;
  switch (expr.op) {
    case Op::literal: return Value(expr.type.width, expr.number);  // NOLINT(modernize-return-braced-init-list)
    case Op::variable:
    case Op::index:
    case Op::field:
    case Op::dereference: return memory_.load(locate(expr), cells_in(expr.type, program_), item_);
    case Op::swizzle: {
      const Value vector = value_of(operands[0]);
      Value lanes(expr.type.width);
      for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = vector[expr.lane(i)];
      return lanes;
    }
    case Op::address_of: return locate(operands[0]).as_pointer();
    case Op::list: return parts(expr);
    case Op::work_item: return {answer(static_cast<Query>(expr.subject), expr.number)};
    case Op::operation: return operation(expr);
    case Op::cast:
    case Op::saturate:
    case Op::reinterpret: return conversion(expr);
    case Op::choose: return choice(expr);
    case Op::both: return {scalar_of(operands[0]) != 0 && scalar_of(operands[1]) != 0};
    case Op::either: return {scalar_of(operands[0]) != 0 || scalar_of(operands[1]) != 0};
    case Op::any_lane:
    case Op::all_lanes: {
      const Value mask = value_of(operands[0]);
      const size_t set = std::count_if(mask.begin(), mask.end(), [](Number lane) { return lane < 0; });
      return {expr.op == Op::any_lane ? set > 0 : set == mask.size()};
    }
    case Op::call: break;
  }
  throw std::logic_error("a call is inside an expression");
}

Address Evaluator::locate(const Expr& place) const {
  if (place.op == Op::index) return locate_element(place);
  if (place.op == Op::dereference) return Address::in(value_of(place.operands[0]));
  Address address{place.subject};
  if (place.op == Op::field) {
    address = locate(place.operands[0]);
    const std::vector<Type>& fields = program_.records[*place.operands[0].type.record];
    for (size_t i = 0; i < place.subject; ++i) address.offset += cells_in(fields[i], program_);
  }
  address.begin = address.offset;
  address.end = address.offset + cells_in(place.type, program_);
  return address;
}

Address Evaluator::locate_element(const Expr& place) const {
  const Expr& base = place.operands[0];
  Address address = base.type.points_into ? Address::in(value_of(base)) : locate(base);
  const Number offset = address.offset + scalar_of(place.operands[1]) * cells_in(place.type, program_);
  if (offset < address.begin || offset >= address.end) throw Invalid("a subscript is out of bounds");
  address.offset = offset;
  return address;
}

void Evaluator::store(const Expr& place, const Value& value) const {
  if (place.op != Op::swizzle) return memory_.store(locate(place), value, item_);
  // A driver may write the other lanes back, so they count as touched.
  const Expr& whole = place.operands[0];
  Value vector = compute(whole);
  for (size_t i = 0; i < value.size(); ++i) vector[place.lane(i)] = value[i];
  store(whole, vector);
}

Value Evaluator::operation(const Expr& expr) const {
  const Type& type = expr.operands[0].type;
  std::array<Value, 3> operands;
  for (size_t i = 0; i < expr.operands.size(); ++i) operands[i] = value_of(expr.operands[i]);
  for (size_t lane = 0; lane < type.width; ++lane) {
    std::array<Number, 3> inputs{};
    for (size_t i = 0; i < expr.operands.size(); ++i) inputs[i] = operands[i][lane];
    operands[0][lane] = apply_to_lane(operations()[expr.subject], type, inputs);
  }
  return std::move(operands[0]);
}

Value Evaluator::conversion(const Expr& expr) const {
  const Scalar from = expr.operands[0].type.scalar;
  const Scalar to = expr.type.scalar;
  Value value = value_of(expr.operands[0]);
  for (Number& lane : value) {
    lane = expr.op == Op::reinterpret ? wrapped(to, lane) : convert_lane(from, to, lane, expr.op == Op::saturate);
  }
  return value;
}

Value Evaluator::choice(const Expr& expr) const {
  const Value condition = value_of(expr.operands[0]);
  if (condition.size() == 1) return value_of(expr.operands[condition[0] != 0 ? 1 : 2]);
  Value chosen = value_of(expr.operands[1]);
  const Value otherwise = value_of(expr.operands[2]);
  for (size_t i = 0; i < chosen.size(); ++i) {
    if (condition[i] >= 0) chosen[i] = otherwise[i];
  }
  return chosen;
}

Value Evaluator::parts(const Expr& list) const {
  Value whole;
  for (const Expr& operand : list.operands) {
    const Value part = value_of(operand);
    whole.insert(whole.end(), part.begin(), part.end());
  }
  // One scalar fills a vector, and zeros fill what an initialiser leaves out.
  const Number filling = list.type.is_number() ? whole[0] : 0;
  whole.resize(cells_in(list.type, program_), filling);
  return whole;
}

Number Evaluator::answer(Query query, size_t dimension) const {
  const Launch& launch = program_.launch;
  unsigned stride = 1;
  for (size_t i = 0; i < dimension; ++i) stride *= launch.local[i];
  const unsigned size = launch.local[dimension];
  const unsigned id = item_ / stride % size;
  const unsigned group = dimension == 0 ? group_ : 0;
  const unsigned groups = dimension == 0 ? launch.groups : 1;
  switch (query) {
    case Query::local_id: return id;
    case Query::global_id: return group * size + id;
    case Query::group_id: return group;
    case Query::local_size: return size;
    case Query::global_size: return groups * size;
    case Query::num_groups: break;
  }
  return groups;
}

}  // namespace clrun::language::generated
