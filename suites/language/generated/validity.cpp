#include "suites/language/generated/validity.h"

#include "suites/language/generated/interpreter.h"
#include "suites/language/generated/invalid.h"

namespace clrun::language::generated {
namespace {

// What the statements of a block may do.
struct Surroundings {
  std::vector<bool> visible;  // for each variable
  bool may_break = false;
  bool may_continue = false;
};

bool names_are_visible(const Expr& expr, const Surroundings& around) {
  bool visible = true;
  visit_nodes(expr, [&](const Expr& node) { visible &= node.op != Op::variable || around.visible[node.subject]; });
  return visible;
}

bool block_is_well_formed(const Block& block, Surroundings around) {
  for (const Stmt& statement : block) {
    if (statement.kind == Kind::break_out && !around.may_break) return false;
    if (statement.kind == Kind::continue_loop && !around.may_continue) return false;

    Surroundings inside = around;
    inside.may_continue |= statement.is_loop();
    inside.may_break |= statement.is_loop() || statement.kind == Kind::switch_on;
    if (statement.kind == Kind::declare || statement.kind == Kind::for_loop) {
      const size_t variable = statement.exprs[0].subject;
      if (around.visible[variable]) return false;
      inside.visible[variable] = true;
      around.visible[variable] = statement.kind == Kind::declare;
    }
    for (const Expr& expr : statement.exprs) {
      if (!names_are_visible(expr, inside)) return false;
    }
    for (const Block& inner : statement.blocks) {
      if (!block_is_well_formed(inner, inside)) return false;
    }
  }
  return true;
}

}  // namespace

bool is_well_formed(const Program& program) {
  Surroundings in_kernel;
  Surroundings in_any_function;
  for (const Variable& variable : program.variables) {
    in_kernel.visible.push_back(variable.storage != Storage::automatic);
    in_any_function.visible.push_back(variable.storage == Storage::table);
  }
  bool mentions_output = false;
  bool calls_are_sound = true;
  visit_nodes(program, [&](const Stmt&, const Expr& node) {
    mentions_output |= node.op == Op::variable && program.variables[node.subject].storage == Storage::output;
    if (node.op != Op::call) return;
    const Function& function = program.functions[node.subject];
    Surroundings in_function = in_any_function;
    for (const size_t parameter : function.parameters) in_function.visible[parameter] = true;
    const bool ends_in_return = !function.body.empty() && function.body.back().kind == Kind::return_from;
    calls_are_sound &= (ends_in_return || !function.returns) && block_is_well_formed(function.body, in_function);
  });
  return mentions_output && calls_are_sound && block_is_well_formed(program.body, in_kernel);
}

bool is_valid(const Program& program) {
  if (!is_well_formed(program)) return false;
  try {
    interpret(program);
    return true;
  } catch (const Invalid&) {
    return false;
  }
}

}  // namespace clrun::language::generated
