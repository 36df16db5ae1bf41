#include "suites/language/generated/tree.h"

#include "suites/language/generated/operations.h"

namespace clrun::language::generated {
namespace {

// Whether the first operand is the object that this one is a part of.
bool is_part(const Expr& expr) {
  return expr.op == Op::field || expr.op == Op::swizzle || (expr.op == Op::index && expr.operands[0].type.length > 0);
}

Space space_of_place(const Expr& place, const Program& program) {
  if (is_part(place)) return space_of_place(place.operands[0], program);
  if (place.op == Op::variable) return space_of(program.variables[place.subject].storage);
  return *place.operands[0].type.points_into;
}

void visit_blocks_in(Block& block, const std::function<void(Block&)>& visit) {
  visit(block);
  for (Stmt& statement : block) {
    for (Block& inner : statement.blocks) visit_blocks_in(inner, visit);
  }
}

void collect_values(Expr& expr, bool is_place, std::vector<Expr*>& values) {
  if (!is_place) values.push_back(&expr);
  // A swizzle that is read can take its lanes from any vector.
  const bool first_is_place = expr.op == Op::swizzle ? is_place : is_part(expr) || expr.op == Op::address_of;
  for (size_t i = 0; i < expr.operands.size(); ++i) collect_values(expr.operands[i], i == 0 && first_is_place, values);
}

}  // namespace

bool Expr::operator==(const Expr& other) const {
  return op == other.op && subject == other.subject && number == other.number && type == other.type &&
         operands == other.operands;
}

Space space_of(Storage storage) {
  if (storage == Storage::input || storage == Storage::output) return Space::global;
  if (storage == Storage::table) return Space::constant;
  return storage == Storage::local || storage == Storage::local_argument ? Space::local : Space::own;
}

Expr literal(const Type& type, Number whole) {
  return {.type = type, .number = is_real(type.scalar) ? whole * fixed_point_one : wrapped(type.scalar, whole)};
}

Expr work_item(Query query, unsigned dimension) {
  return {Op::work_item, uint_type, {}, static_cast<size_t>(query), dimension};
}

Expr operate(std::string_view name, std::vector<Expr> operands) {
  const size_t index = operation_index(name, operands.size());
  const Type type = operations()[index].result_type(operands[0].type);
  return {Op::operation, type, std::move(operands), index};
}

Expr operate(std::string_view name, Expr left, Number whole) {
  const Type type = left.type;
  return operate(name, {std::move(left), literal(type, whole)});
}

Expr cast_to(Scalar scalar, Expr value) {
  if (value.type.scalar == scalar) return value;
  const Type type = value.type.with(scalar);
  return {Op::cast, type, {std::move(value)}};
}

Expr element_of(Expr array, Expr subscript) {
  const Type type = array.type.element();
  return {Op::index, type, {std::move(array), std::move(subscript)}};
}

Expr address_of(Expr place, const Program& program) {
  const Type type = place.type.pointer(space_of_place(place, program));
  return {Op::address_of, type, {std::move(place)}};
}

Expr choose(Expr condition, Expr then, Expr otherwise) {
  const Type type = then.type;
  return {Op::choose, type, {std::move(condition), std::move(then), std::move(otherwise)}};
}

Stmt assign(Expr place, Expr value) { return {Kind::assign, {std::move(place), std::move(value)}}; }
Stmt only_if(Expr condition, Block then) { return {Kind::branch, {std::move(condition)}, {std::move(then), {}}}; }
Stmt barrier(size_t fences) { return {.kind = Kind::barrier, .subject = fences}; }

std::optional<size_t> root_variable(const Expr& place) {
  if (is_part(place)) return root_variable(place.operands[0]);
  return place.op == Op::variable ? std::optional(place.subject) : std::nullopt;
}

void visit_blocks(Program& program, const std::function<void(Block&)>& visit) {
  visit_blocks_in(program.body, visit);
  for (Function& function : program.functions) visit_blocks_in(function.body, visit);
}

void visit_nodes(const Expr& expr, const std::function<void(const Expr&)>& visit) {
  visit(expr);
  for (const Expr& operand : expr.operands) visit_nodes(operand, visit);
}

void visit_nodes(const Block& block, const std::function<void(const Stmt&, const Expr&)>& visit) {
  for (const Stmt& statement : block) {
    for (const Expr& expr : statement.exprs) visit_nodes(expr, [&](const Expr& node) { visit(statement, node); });
    for (const Block& inner : statement.blocks) visit_nodes(inner, visit);
  }
}

void visit_nodes(const Program& program, const std::function<void(const Stmt&, const Expr&)>& visit) {
  visit_nodes(program.body, visit);
  for (const Function& function : program.functions) visit_nodes(function.body, visit);
}

std::vector<Position> positions_in(Program& program) {
  std::vector<Position> positions;
  visit_blocks(program, [&](Block& block) {
    for (size_t i = 0; i < block.size(); ++i) positions.push_back({&block, i});
  });
  return positions;
}

std::vector<Expr*> values_in(Program& program) {
  std::vector<Expr*> values;
  for (const Position& position : positions_in(program)) {
    Stmt& statement = position.statement();
    for (size_t i = 0; i < statement.exprs.size(); ++i) {
      collect_values(statement.exprs[i], (i == 0 && statement.has_target()) || statement.kind == Kind::call, values);
    }
  }
  return values;
}

}  // namespace clrun::language::generated
