#pragma once

#include <map>
#include <string>

#include "suites/language/generated/operations.h"
#include "suites/language/generated/tree.h"

namespace clrun::language::generated {

// Prints expressions and types. It names things as it first meets them, so a shrunk kernel's names have no gaps.
class ExpressionPrinter {
 public:
  ExpressionPrinter(const Program& program, std::string prefix) : program_(program), prefix_(std::move(prefix)) {}

  // In parentheses if it binds less tightly than `least`.
  std::string text(const Expr& expr, Binding least = Binding::choice);
  // For a place where C converts the value by itself.
  std::string converted(const Expr& expr);
  std::string assignment(const Expr& place, const Expr& value);

  std::string declarator(const Type& type, const std::string& name);
  std::string variable_name(size_t variable);
  std::string function_name(size_t function) {
    return name_for(functions_, function, prefix_ + "helper", program_scope_stems_);
  }
  std::string record_name(size_t record) {
    return name_for(records_, record, prefix_ + "Record", program_scope_stems_);
  }
  static std::string field_name(size_t field) { return {static_cast<char>('a' + field)}; }

  // Its variables may have the names of another's.
  void begin_function() { variable_stems_.clear(); }

  // What has been printed so far.
  bool mentions_variable(size_t variable) const { return variables_.contains(variable); }
  bool mentions_function(size_t function) const { return functions_.contains(function); }
  bool mentions_record(size_t record) const { return records_.contains(record); }
  bool mentions_double() const { return mentions_double_; }

 private:
  struct Text {
    std::string text;
    Binding binding = Binding::postfix;
  };
  using Names = std::map<size_t, std::string>;

  using StemCounts = std::map<std::string, unsigned>;

  static std::string name_for(Names& names, size_t index, const std::string& stem, StemCounts& counts);
  Text form(const Expr& expr);
  Text operation(const Expr& expr);
  Text conversion(const Expr& expr);
  Text address(const Expr& place);
  std::string listed(const std::vector<Expr>& exprs);
  std::string without_widening(const Expr& expr, Binding least);

  const Program& program_;
  std::string prefix_;
  Names variables_;
  Names functions_;
  Names records_;
  StemCounts variable_stems_;
  StemCounts program_scope_stems_;
  bool mentions_double_ = false;
};

}  // namespace clrun::language::generated
