#pragma once

#include <string>
#include <vector>

#include "suites/language/kernel_file.h"

namespace clrun::language::types {

// Expressions whose values the host knows, checked by one launch of one item.
class Facts {
 public:
  explicit Facts(const Device& device) : device_(device) {}

  const Device& device() const { return device_; }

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

  // For kernels/language/types/facts.cl.
  Fields fields() const;
  void check(Test& t, const Kernel& kernel) const;

  // For facts that depend on build options, and so need a program of their own.
  void build_and_check(Test& t, const std::string& options) const;

 private:
  struct Fact {
    std::string label;
    std::string expression;
    int64_t value;
  };

  const Device& device_;
  std::string globals_;
  std::string locals_;
  std::vector<Fact> facts_;
};

KernelFile facts_file(Dialect dialect = Dialect::default_1_x);

// Completes `test` as one of the facts that `state` adds.
KernelTest facts_test(KernelTest test, const std::function<void(Facts&)>& state);

}  // namespace clrun::language::types
