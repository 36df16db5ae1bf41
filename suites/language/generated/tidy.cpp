#include "suites/language/generated/tidy.h"

#include <algorithm>

namespace clrun::language::generated {
namespace {

// The variable that a simple statement writes.
std::optional<size_t> variable_written(const Stmt& statement) {
  return statement.has_target() && statement.blocks.empty() ? root_variable(statement.exprs[0]) : std::nullopt;
}

class Sweep {
 public:
  explicit Sweep(Program& program)
      : program_(program), needed_(program.variables.size()), called_(program.functions.size()) {
    for (size_t i = 0; i < needed_.size(); ++i) needed_[i] = program.variables[i].storage == Storage::output;
    visit_nodes(program, [&](const Stmt& statement, const Expr& node) {
      if (node.op == Op::call) called_[node.subject] = true;
      if (node.op == Op::variable && node.subject != variable_written(statement)) needed_[node.subject] = true;
    });
  }

  // True if it changed anything.
  bool run() {
    visit_blocks(program_, [&](Block& block) { sweep_block(block); });
    for (size_t i = 0; i < called_.size(); ++i) {
      Function& function = program_.functions[i];
      changed_ |= !called_[i] && !function.body.empty();
      if (!called_[i]) function.body.clear();
      changed_ |= std::erase_if(function.parameters, [&](size_t parameter) { return !needed_[parameter]; }) > 0;
    }
    return changed_;
  }

 private:
  void drop_unread_arguments(Expr& call) const {
    const std::vector<size_t>& parameters = program_.functions[call.subject].parameters;
    for (size_t i = parameters.size(); i-- > 0;) {
      if (!needed_[parameters[i]]) call.operands.erase(call.operands.begin() + i);
    }
  }

  bool writes_in_vain(const Stmt& statement) const {
    const std::optional<size_t> variable = variable_written(statement);
    return variable && !needed_[*variable];
  }

  bool does_nothing(const Stmt& statement) const {
    const std::vector<Block>& blocks = statement.blocks;
    if (!blocks.empty()) return std::all_of(blocks.begin(), blocks.end(), [](const Block& in) { return in.empty(); });
    if (statement.kind == Kind::call) return program_.functions[statement.exprs[0].subject].body.empty();
    return writes_in_vain(statement) || (statement.kind == Kind::assign && statement.exprs[0] == statement.exprs[1]);
  }

  void sweep_block(Block& block) {
    const size_t size_before = block.size();
    const auto jump = std::find_if(block.begin(), block.end(), [](const Stmt& each) { return each.is_jump(); });
    if (jump != block.end()) block.erase(jump + 1, block.end());
    for (Stmt& statement : block) {
      if (statement.exprs.empty() || statement.exprs.back().op != Op::call) continue;
      drop_unread_arguments(statement.exprs.back());
      if (writes_in_vain(statement)) statement = {Kind::call, {statement.exprs.back()}};
    }
    std::erase_if(block, [&](const Stmt& statement) { return does_nothing(statement); });
    changed_ |= block.size() != size_before;
  }

  Program& program_;
  std::vector<bool> needed_;
  std::vector<bool> called_;
  bool changed_ = false;
};

}  // namespace

void tidy(Program& program) {
  while (Sweep(program).run()) {
  }
}

}  // namespace clrun::language::generated
