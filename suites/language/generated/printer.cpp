#include "suites/language/generated/printer.h"

#include <fmt/core.h>

#include "core/util/text.h"
#include "suites/language/generated/expression_printer.h"

namespace clrun::language::generated {
namespace {

class ProgramPrinter {
 public:
  ProgramPrinter(const Program& program, const std::string& prefix) : program_(program), exprs_(program, prefix) {}

  // From the kernel backwards, since each part shows what must come before it.
  Printed print(const std::string& kernel_name) {
    Printed printed;
    const std::string body = lines_of(program_.body, "  ");
    std::string& source = printed.source;
    source = kernel_head(kernel_name, printed.parameters) + " {\n";
    source += local_variables() + body + "}\n";
    for (size_t i = program_.functions.size(); i-- > 0;) {
      if (exprs_.mentions_function(i)) source.insert(0, function(i));
    }
    source.insert(0, tables());
    for (size_t i = program_.records.size(); i-- > 0;) {
      if (exprs_.mentions_record(i)) source.insert(0, record(i));
    }
    printed.uses_double = exprs_.mentions_double();
    if (printed.uses_double) source.insert(0, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    return printed;
  }

 private:
  std::vector<size_t> mentioned(Storage storage) const {
    std::vector<size_t> variables;
    for (size_t i = 0; i < program_.variables.size(); ++i) {
      if (program_.variables[i].storage == storage && exprs_.mentions_variable(i)) variables.push_back(i);
    }
    return variables;
  }

  std::string declared(size_t variable) {
    return exprs_.declarator(program_.variables[variable].type, exprs_.variable_name(variable));
  }

  std::string kernel_parameter(size_t index) {
    const Variable& variable = program_.variables[index];
    if (variable.storage == Storage::argument) return declared(index);
    if (variable.storage == Storage::local_argument)
      return exprs_.declarator(variable.type.pointer(Space::local), exprs_.variable_name(index));
    return fmt::format("global {}{} *{}{}", variable.storage == Storage::input ? "const " : "",
                       number_type_name(variable.type), variable.restricted ? "restrict " : "",
                       exprs_.variable_name(index));
  }

  std::string kernel_head(const std::string& name, std::vector<Printed::Parameter>& parameters) {
    std::vector<std::string> texts;
    for (const Storage storage : {Storage::output, Storage::input, Storage::local_argument, Storage::argument}) {
      for (const size_t variable : mentioned(storage)) {
        parameters.push_back({variable, exprs_.variable_name(variable)});
        texts.push_back(kernel_parameter(variable));
      }
    }
    std::string head = fmt::format("kernel void {}({})", name, join(texts, ", "));
    if (!program_.launch.size_is_declared) return head;
    const std::array<unsigned, 3>& size = program_.launch.local;
    return fmt::format("__attribute__((reqd_work_group_size({}, {}, {})))\n{}", size[0], size[1], size[2], head);
  }

  std::string local_variables() {
    std::string text;
    for (const size_t variable : mentioned(Storage::local)) text += "  local " + declared(variable) + ";\n";
    return text;
  }

  std::string tables() {
    std::string text;
    for (const size_t index : mentioned(Storage::table)) {
      const Variable& table = program_.variables[index];
      Expr list{Op::list, table.type};
      for (const Number entry : table.contents)
        list.operands.push_back({.type = table.type.element(), .number = entry});
      text += fmt::format("constant {} = {};\n", declared(index), exprs_.text(list));
    }
    return text;
  }

  std::string record(size_t index) {
    const std::vector<Type>& fields = program_.records[index];
    std::string text = "typedef struct { ";
    for (size_t i = 0; i < fields.size(); ++i) {
      text += exprs_.declarator(fields[i], ExpressionPrinter::field_name(i)) + "; ";
    }
    return text + "} " + exprs_.record_name(index) + ";\n";
  }

  std::string function(size_t index) {
    const Function& helper = program_.functions[index];
    exprs_.begin_function();
    std::vector<std::string> parameters;
    for (const size_t variable : helper.parameters) parameters.push_back(declared(variable));
    const std::string name = exprs_.function_name(index);
    const std::string head = helper.returns ? exprs_.declarator(*helper.returns, name) : "void " + name;
    return fmt::format("{}({}) {{\n{}}}\n", head, parameters.empty() ? "void" : join(parameters, ", "),
                       lines_of(helper.body, "  "));
  }

  std::string lines_of(const Block& block, const std::string& indent) {
    std::string text;
    for (const Stmt& each : block) text += indent + statement(each, indent) + "\n";
    return text;
  }

  std::string braced(const Block& block, const std::string& indent) {
    return "{\n" + lines_of(block, indent + "  ") + indent + "}";
  }

  // One simple statement stays on the line of its head.
  std::string body_of(const Block& block, const std::string& indent) {
    const bool is_simple = block.size() == 1 && block[0].blocks.empty() && block[0].kind != Kind::declare;
    return is_simple ? statement(block[0], indent) : braced(block, indent);
  }

  std::string declaration(const Stmt& statement) {
    const std::string text = declared(statement.exprs[0].subject);
    return statement.exprs.size() > 1 ? text + " = " + exprs_.converted(statement.exprs[1]) : text;
  }

  std::string cases(const Stmt& statement, const std::string& indent) {
    std::string text = "{\n";
    for (size_t i = 0; i < statement.blocks.size(); ++i) {
      const Block& block = statement.blocks[i];
      const bool is_default = i + 1 == statement.blocks.size();
      text += indent + (is_default ? "  default:" : fmt::format("  case {}:", i));
      if (!block.empty()) {
        text += " " + body_of(block, indent + "  ");
      } else if (is_default) {
        text += " break;";
      }
      text += "\n";
    }
    return text + indent + "}";
  }

  std::string compound(const Stmt& statement, const std::string& indent) {
    const std::vector<Expr>& exprs = statement.exprs;
    const std::vector<Block>& blocks = statement.blocks;
    if (statement.kind == Kind::for_loop) {
      std::string head = "for (" + declaration(statement) + "; ";
      head += exprs_.text(exprs[2]) + "; ";
      head += exprs_.assignment(exprs[0], exprs[3]) + ") ";
      return head + body_of(blocks[0], indent);
    }
    const std::string condition = " (" + exprs_.text(exprs[0]) + ")";
    if (statement.kind == Kind::while_loop) return "while" + condition + " " + body_of(blocks[0], indent);
    if (statement.kind == Kind::do_loop) return "do " + braced(blocks[0], indent) + " while" + condition + ";";
    if (statement.kind == Kind::switch_on) return "switch" + condition + " " + cases(statement, indent);
    if (blocks[1].empty()) return "if" + condition + " " + body_of(blocks[0], indent);
    const std::string then = braced(blocks[0], indent);
    return "if" + condition + " " + then + " else " + braced(blocks[1], indent);
  }

  std::string statement(const Stmt& printed, const std::string& indent) {
    constexpr std::array fences{"", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE",
                                "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"};
    const std::vector<Expr>& exprs = printed.exprs;
    switch (printed.kind) {
      case Kind::declare: return declaration(printed) + ";";
      case Kind::assign: return exprs_.assignment(exprs[0], exprs[1]) + ";";
      case Kind::atomic: {
        const std::string pointer = exprs_.text(address_of(exprs[0], program_));
        return fmt::format("{}({}, {});", atomic_operations[printed.subject].name, pointer, exprs_.text(exprs[1]));
      }
      case Kind::call: return exprs_.text(exprs[0]) + ";";
      case Kind::barrier: return fmt::format("barrier({});", fences[printed.subject]);
      case Kind::break_out: return "break;";
      case Kind::continue_loop: return "continue;";
      case Kind::return_from: return exprs.empty() ? "return;" : "return " + exprs_.converted(exprs[0]) + ";";
      default: return compound(printed, indent);
    }
  }

  const Program& program_;
  ExpressionPrinter exprs_;
};

}  // namespace

Printed print(const Program& program, const std::string& kernel_name, const std::string& prefix) {
  return ProgramPrinter(program, prefix).print(kernel_name);
}

}  // namespace clrun::language::generated
