#pragma once

#include <string>
#include <vector>

#include "suites/language/kernel_file.h"

namespace clrun::language::types {

// Expressions whose values the host knows, checked by one launch of one item.
class Facts {
 public:
  explicit Facts(Test& t) : test_(t) {}

  // The types that the device claims. Their pragmas are in every program.
  std::vector<Scalar> types() const;

  void declare_globally(const std::string& line) { globals_ += line + "\n"; }
  void declare_locally(const std::string& line) { locals_ += "  " + line + "\n"; }

  // Compares the low 32 bits.
  void add(const std::string& expression, int64_t value) { facts_.push_back({expression, expression, value}); }

  // For an expression of the given type: its size, and all of its bits.
  void add_typed(const std::string& expression, const Scalar& type, Bits bits);

  // A macro has this value, or without one is not defined.
  void add_macro(const std::string& name, std::optional<int64_t> value);
  void add_defined(const std::string& name, bool is_defined);

  void check(const std::string& options = "") const;

 private:
  struct Fact {
    std::string label;
    std::string expression;
    int64_t value;
  };

  Test& test_;
  std::string globals_;
  std::string locals_;
  std::vector<Fact> facts_;
};

}  // namespace clrun::language::types
