#include "suites/language/generated/edits.h"

#include <algorithm>
#include <charconv>

#include "core/util/text.h"
#include "suites/language/generated/tidy.h"

namespace clrun::language::generated {
namespace {

using Action = Edit::Action;

constexpr std::string_view statement_actions = "bcflis";
constexpr std::string_view expression_actions = "znmpq";

bool is_among(std::string_view actions, Action action) {
  return actions.find(static_cast<char>(action)) != std::string_view::npos;
}

void replace_statement(const Position& position, const Block& replacement) {
  position.block->insert(position.block->erase(position.iterator()), replacement.begin(), replacement.end());
}

// Declarations stay: tidy() takes them when their last use has gone. So does the last statement of a run's block, which
// is often the store that shows the fault.
bool cut_statements(const Position& position, size_t most) {
  Block& block = *position.block;
  const size_t end = std::min(position.index + most, block.size() - (most > 1 ? 1 : 0));
  const auto last = block.begin() + end;
  const auto kept_end =
      std::remove_if(position.iterator(), last, [](const Stmt& each) { return each.kind != Kind::declare; });
  const bool is_worthwhile = last - kept_end >= (most > 1 ? 2 : 1);
  block.erase(kept_end, last);
  return is_worthwhile;
}

bool keep_block(const Position& position, bool first) {
  const Stmt& statement = position.statement();
  if (statement.blocks.size() < (first ? 1 : 2)) return false;
  Block kept = first ? statement.blocks.front() : statement.blocks.back();
  if (kept.empty()) return false;
  if (statement.kind != Kind::branch && kept.back().kind == Kind::break_out) kept.pop_back();
  if (statement.kind == Kind::for_loop)
    kept.insert(kept.begin(), {Kind::declare, {statement.exprs[0], statement.exprs[1]}});
  replace_statement(position, kept);
  return true;
}

bool has_return(const Block& block) {
  return std::any_of(block.begin(), block.end(), [](const Stmt& statement) {
    return statement.kind == Kind::return_from ||
           std::any_of(statement.blocks.begin(), statement.blocks.end(), has_return);
  });
}

bool inline_call(const Position& position, const Program& program) {
  Stmt caller = position.statement();
  if (caller.exprs.empty() || caller.exprs.back().op != Op::call) return false;
  const Expr call = caller.exprs.back();
  // The variables of a function cannot belong to its caller too.
  size_t calls = 0;
  visit_nodes(program,
              [&](const Stmt&, const Expr& node) { calls += node.op == Op::call && node.subject == call.subject; });
  const Function& function = program.functions[call.subject];
  if (calls > 1 || function.body.empty()) return false;
  Block code;
  for (size_t i = 0; i < call.operands.size(); ++i) {
    code.push_back(
        {Kind::declare, {{Op::variable, call.operands[i].type, {}, function.parameters[i]}, call.operands[i]}});
  }
  code.insert(code.end(), function.body.begin(), function.body.end());
  if (function.returns && code.back().kind == Kind::return_from) {
    caller.exprs.back() = code.back().exprs[0];
    code.pop_back();
    if (caller.kind != Kind::call) code.push_back(caller);
  }
  if (has_return(code)) return false;
  replace_statement(position, code);
  return true;
}

bool substitute_variable(const Position& position, Program& program) {
  const Stmt declaration = position.statement();
  if (declaration.kind != Kind::declare || declaration.exprs.size() < 2) return false;
  const Expr& value = declaration.exprs[1];
  if (value.op == Op::call || !(value.type.is_number() || value.type.points_into)) return false;
  position.block->erase(position.iterator());
  // If the variable is also written somewhere, the program is now ill-formed.
  for (Expr* use : values_in(program)) {
    if (*use == declaration.exprs[0]) *use = value;
  }
  return true;
}

bool edit_statement(Action action, const Position& position, Program& program) {
  if (action == Action::cut_run || action == Action::cut) {
    return cut_statements(position, action == Action::cut ? 1 : longest_run);
  }
  if (action == Action::inline_call) return inline_call(position, program);
  if (action == Action::substitute) return substitute_variable(position, program);
  return keep_block(position, action == Action::keep_first);
}

// The outermost parts of this type.
void collect_parts(const Expr& whole, const Type& type, std::vector<Expr>& parts) {
  for (const Expr& operand : whole.operands) {
    if (operand.type == type) {
      parts.push_back(operand);
    } else {
      collect_parts(operand, type, parts);
    }
  }
}

bool edit_expression(Action action, Expr& expr) {
  const Type type = expr.type;
  if (action == Action::first_part || action == Action::second_part) {
    std::vector<Expr> parts;
    collect_parts(expr, type, parts);
    const size_t wanted = action == Action::first_part ? 0 : 1;
    if (wanted >= parts.size()) return false;
    expr = parts[wanted];
  } else if (action == Action::own_id) {
    if (!type.is_scalar()) return false;
    expr = cast_to(type.scalar, work_item(Query::local_id));
  } else if (type.is_number()) {
    expr = literal(type, action == Action::one ? 1 : 0);
  } else {
    // Zeros fill the rest.
    if (expr.op != Op::list || action != Action::zero) return false;
    expr.operands.resize(1);
  }
  return true;
}

// One group, in one dimension. Numbers that stood for the old size follow it.
bool relaunch(unsigned size, Program& program) {
  const unsigned old_size = program.launch.group_items();
  program.launch = {size > 0 ? std::array{size, 1U, 1U} : program.launch.local};
  if (size == 0) return true;
  const auto follow = [&](Number& number) {
    if (number >= size && number <= old_size) number = number == old_size ? size : size - 1;
  };
  for (Expr* value : values_in(program)) {
    if (value->op == Op::literal && !is_real(value->type.scalar)) follow(value->number);
  }
  for (Variable& variable : program.variables) {
    if (variable.storage == Storage::argument) follow(variable.contents[0]);
  }
  return size < old_size;
}

}  // namespace

std::vector<size_t*> labels_of_sites(Action action, Program& program) {
  std::vector<size_t*> labels;
  if (is_among(statement_actions, action)) {
    for (const Position& position : positions_in(program)) labels.push_back(&position.statement().label);
  } else {
    for (Expr* value : values_in(program)) labels.push_back(&value->label);
  }
  return labels;
}

bool apply(const Edit& edit, Program& program) {
  const bool relaunches = edit.action == Action::relaunch;
  if (edit.site >= (relaunches ? smaller_groups.size() : labels_of_sites(edit.action, program).size())) return false;
  bool applied = false;
  if (is_among(statement_actions, edit.action)) {
    applied = edit_statement(edit.action, positions_in(program)[edit.site], program);
  } else if (is_among(expression_actions, edit.action)) {
    applied = edit_expression(edit.action, *values_in(program)[edit.site]);
  } else {
    applied = relaunch(smaller_groups[edit.site], program);
  }
  if (applied) tidy(program);
  return applied;
}

std::string spell(const std::vector<Edit>& edits) {
  std::vector<std::string> words(edits.size());
  for (size_t i = 0; i < edits.size(); ++i)
    words[i] = static_cast<char>(edits[i].action) + std::to_string(edits[i].site);
  return join(words, ".");
}

std::optional<std::vector<Edit>> parse_edits(std::string_view text) {
  std::vector<Edit> edits;
  for (const std::string& word : split(text, '.')) {
    Edit& edit = edits.emplace_back(Edit{static_cast<Action>(word[0]), 0});
    std::from_chars(word.data() + 1, word.data() + word.size(), edit.site);
    const bool is_known = is_among(statement_actions, edit.action) || is_among(expression_actions, edit.action) ||
                          edit.action == Action::relaunch;
    if (!is_known) return std::nullopt;
  }
  return spell(edits) == text ? std::optional(edits) : std::nullopt;
}

}  // namespace clrun::language::generated
