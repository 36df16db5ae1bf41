#include "suites/language/generated/expression_printer.h"

#include <fmt/core.h>

namespace clrun::language::generated {
namespace {

Binding tighter(Binding binding) { return static_cast<Binding>(static_cast<int>(binding) + 1); }

// The digits and the suffix. For a narrow type they make an int.
std::string digits_of(Scalar scalar, Number number) {
  if (is_real(scalar)) {
    std::string text = fmt::format("{:.{}f}", real_value(number), fraction_bits);
    text.erase(std::max(text.find_last_not_of('0'), text.find('.') + 1) + 1);
    return scalar == Scalar::f32 ? text + "f" : text;
  }
  const unsigned bits = bits_of(scalar);
  if (bits >= 32 && number < 0 && number == lowest_of(scalar)) return bits == 32 ? "INT_MIN" : "LONG_MIN";
  if (!is_unsigned(scalar) || bits < 32) return std::to_string(static_cast<int64_t>(number)) + (bits == 64 ? "L" : "");
  const auto value = static_cast<uint64_t>(number);
  return (value > 9999 ? fmt::format("{:#x}", value) : std::to_string(value)) + (bits == 64 ? "UL" : "u");
}

std::string lane_names(const Expr& swizzle) {
  const bool by_letter = swizzle.operands[0].type.width <= 4 && swizzle.type.width <= 4;
  std::string names = by_letter ? "." : ".s";
  for (unsigned i = 0; i < swizzle.type.width; ++i) names += (by_letter ? "xyzw" : "0123456789abcdef")[swizzle.lane(i)];
  return names;
}

std::string query_call(const Expr& query) {
  constexpr std::array names{"local_id", "global_id", "group_id", "local_size", "global_size", "num_groups"};
  return fmt::format("get_{}({})", names[query.subject], static_cast<int>(query.number));
}

}  // namespace

std::string ExpressionPrinter::name_for(Names& names, size_t index, const std::string& stem, StemCounts& counts) {
  std::string& name = names[index];
  if (name.empty()) {
    const unsigned number = ++counts[stem];
    name = number == 1 ? stem : stem + std::to_string(number);
  }
  return name;
}

std::string ExpressionPrinter::variable_name(size_t variable) {
  const Variable& named = program_.variables[variable];
  const std::string stem(named.stem);
  if (named.storage == Storage::table) return name_for(variables_, variable, prefix_ + stem, program_scope_stems_);
  return name_for(variables_, variable, stem, variable_stems_);
}

std::string ExpressionPrinter::declarator(const Type& type, const std::string& name) {
  constexpr std::array spaces{"", "local ", "global ", "constant "};
  mentions_double_ |= type.scalar == Scalar::f64;
  const std::string base = type.record ? record_name(*type.record) : number_type_name(type);
  if (type.points_into) return spaces[static_cast<size_t>(*type.points_into)] + base + " *" + name;
  return type.length > 0 ? fmt::format("{} {}[{}]", base, name, type.length) : base + " " + name;
}

std::string ExpressionPrinter::text(const Expr& expr, Binding least) {
  const Text formed = form(expr);
  return formed.binding < least ? "(" + formed.text + ")" : formed.text;
}

// A work-item function gives a size_t, which needs its cast only in arithmetic.
std::string ExpressionPrinter::without_widening(const Expr& expr, Binding least) {
  return expr.op == Op::work_item ? query_call(expr) : text(expr, least);
}

std::string ExpressionPrinter::converted(const Expr& expr) {
  const bool is_implied = expr.op == Op::cast && expr.type.is_scalar();
  return without_widening(is_implied ? expr.operands[0] : expr, Binding::choice);
}

std::string ExpressionPrinter::assignment(const Expr& place, const Expr& value) {
  const std::string target = text(place);
  if (value.op == Op::operation && value.operands.size() == 2 && value.operands[0] == place) {
    const Operation& operation = operations()[value.subject];
    const bool by_one = place.op == Op::variable && place.type.is_scalar() && !is_real(place.type.scalar) &&
                        value.operands[1] == literal(place.type, 1);
    if (by_one && operation.binding == Binding::sum) return fmt::format("{0}{0}{1}", operation.name, target);
    if (operation.binding != Binding::postfix && operation.gives == Operation::Gives::same) {
      return fmt::format("{} {}= {}", target, operation.name, text(value.operands[1]));
    }
  }
  return target + " = " + converted(value);
}

ExpressionPrinter::Text ExpressionPrinter::form(const Expr& expr) {
  const std::vector<Expr>& operands = expr.operands;
  const auto operand = [&](size_t i, Binding least) { return text(operands[i], least); };
  const auto in_type = [&] { return "(" + number_type_name(expr.type) + ")"; };
  mentions_double_ |= expr.type.scalar == Scalar::f64;
  std::string first;  // printed before the rest, so that names are given in the order of the text
  switch (expr.op) {
    case Op::literal:
      first = digits_of(expr.type.scalar, expr.number);
      if (expr.type.width > 1) return {in_type() + "(" + first + ")", Binding::prefix};
      if (expr.type.is_narrow()) return {in_type() + first, Binding::prefix};
      return {first, expr.number < 0 ? Binding::prefix : Binding::postfix};
    case Op::variable: return {variable_name(expr.subject)};
    case Op::index:
      first = operand(0, Binding::postfix);
      return {first + "[" + without_widening(operands[1], Binding::choice) + "]"};
    case Op::field:
      if (operands[0].op != Op::dereference) return {operand(0, Binding::postfix) + "." + field_name(expr.subject)};
      return {text(operands[0].operands[0], Binding::postfix) + "->" + field_name(expr.subject)};
    case Op::dereference: return {"*" + operand(0, Binding::postfix), Binding::prefix};
    case Op::swizzle: return {operand(0, Binding::postfix) + lane_names(expr)};
    case Op::address_of: return address(operands[0]);
    case Op::list:
      if (!expr.type.is_number()) return {"{" + listed(operands) + "}"};
      return {in_type() + "(" + listed(operands) + ")", Binding::prefix};
    case Op::work_item: return {in_type() + query_call(expr), Binding::prefix};
    case Op::operation: return operation(expr);
    case Op::cast:
    case Op::saturate:
    case Op::reinterpret: return conversion(expr);
    case Op::choose:
      first = operand(0, Binding::comparison);
      first += " ? " + operand(1, Binding::either);
      return {first + " : " + operand(2, Binding::either), Binding::choice};
    case Op::both:
    case Op::either:
      first = operand(0, Binding::comparison) + (expr.op == Op::both ? " && " : " || ");
      return {first + operand(1, Binding::comparison), Binding::either};
    case Op::any_lane: return {"any(" + listed(operands) + ")"};
    case Op::all_lanes: return {"all(" + listed(operands) + ")"};
    case Op::call: break;
  }
  return {function_name(expr.subject) + "(" + listed(operands) + ")"};
}

ExpressionPrinter::Text ExpressionPrinter::operation(const Expr& expr) {
  const Operation& operation = operations()[expr.subject];
  const std::string name(operation.name);
  const Binding binding = operation.binding;
  if (binding == Binding::postfix) return {name + "(" + listed(expr.operands) + ")"};
  if (binding == Binding::prefix) return {name + text(expr.operands[0], Binding::postfix), binding};
  // Few readers know more of C's precedence than that of sums and products.
  const bool is_arithmetic = binding >= Binding::sum;
  const Binding of_others = binding == Binding::comparison ? Binding::sum : Binding::prefix;
  const std::string left = text(expr.operands[0], is_arithmetic ? binding : of_others);
  return {left + " " + name + " " + text(expr.operands[1], is_arithmetic ? tighter(binding) : of_others), binding};
}

ExpressionPrinter::Text ExpressionPrinter::conversion(const Expr& expr) {
  const std::string type = number_type_name(expr.type);
  if (expr.op == Op::cast && expr.type.width == 1) {
    return {"(" + type + ")" + without_widening(expr.operands[0], Binding::prefix), Binding::prefix};
  }
  const char* start = expr.op == Op::reinterpret ? "as_" : "convert_";
  return {start + type + (expr.op == Op::saturate ? "_sat(" : "(") + listed(expr.operands) + ")"};
}

ExpressionPrinter::Text ExpressionPrinter::address(const Expr& place) {
  if (place.op == Op::dereference) return form(place.operands[0]);
  const bool is_first = place.op == Op::index && place.operands[1].op == Op::literal && place.operands[1].number == 0;
  return is_first ? form(place.operands[0]) : Text{"&" + text(place, Binding::postfix), Binding::prefix};
}

std::string ExpressionPrinter::listed(const std::vector<Expr>& exprs) {
  std::string list;
  for (const Expr& expr : exprs) list += (list.empty() ? "" : ", ") + text(expr);
  return list;
}

}  // namespace clrun::language::generated
