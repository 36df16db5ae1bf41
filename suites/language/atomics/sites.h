#pragma once

#include <string>
#include <vector>

#include "suites/language/kernel_file.h"

namespace clrun::language::atomics {

enum class Effect { combine, combine_with_one, exchange, compare_exchange, store_then_load };

// One call in a kernel, which every item makes on the same counter.
struct Site {
  std::string label;
  std::string statement;  // sets $BEFORE, from $COUNTER, $OPERAND and $GUESS
  Effect effect;
  Operation operation = Operation::add;
  bool per_group = false;  // each group has a counter of its own
};

// The statements of the kernel. A local counter is `shared[site]`.
std::string calls_of(const std::vector<Site>& sites, bool is_local);

// Launches the kernel. For each counter, the values that the items got must come from some serial order of their calls.
void check_sites(Test& t, const Kernel& kernel, const Scalar& type, const std::vector<Site>& sites, bool is_local);

}  // namespace clrun::language::atomics
