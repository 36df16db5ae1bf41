#include "suites/language/generated/draft.h"

namespace clrun::language::generated {

Expr Draft::new_variable(Variable variable) {
  program.variables.push_back(std::move(variable));
  return {Op::variable, program.variables.back().type, {}, program.variables.size() - 1};
}

Expr Draft::introduce(std::string_view stem, const Type& type, Symbol facts) {
  facts.name = new_variable({stem, type});
  facts.unread = true;
  if (type.length > 0) facts.reach = type.length;
  return frame.symbols.emplace_back(std::move(facts)).name;
}

Expr Draft::declare(Block& block, std::string_view stem, Expr value, Symbol facts) {
  Expr name = introduce(stem, value.type, std::move(facts));
  block.push_back({Kind::declare, {name, std::move(value)}});
  return name;
}

std::optional<Symbol> Draft::pick_symbol(const std::function<bool(const Symbol&)>& fits) {
  std::vector<const Symbol*> tickets;
  for (const Symbol& symbol : frame.symbols) {
    if (fits(symbol)) tickets.insert(tickets.end(), symbol.unread ? 3 : 1, &symbol);
  }
  if (tickets.empty()) return std::nullopt;
  return *random.pick(tickets);
}

Symbol* Draft::symbol_of(const Expr& name) {
  for (Symbol& symbol : frame.symbols) {
    if (symbol.name == name) return &symbol;
  }
  return nullptr;
}

void Draft::note_written(const Expr& place) {
  const std::optional<size_t> variable = root_variable(place);
  for (Symbol& symbol : frame.symbols) symbol.unread |= symbol.name.subject == variable;
}

}  // namespace clrun::language::generated
