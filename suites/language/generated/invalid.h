#pragma once

#include <stdexcept>
#include <string>

namespace clrun::language::generated {

struct Expr;
struct Stmt;

enum class Problem { undefined, local_race, global_race, divergent_barrier, too_long };

// Thrown when a kernel does something whose result the specification does not fix. It points into the kernel's tree.
struct Invalid : std::runtime_error {
  explicit Invalid(const std::string& reason, Problem kind = Problem::undefined)
      : std::runtime_error(reason), problem(kind) {}

  Problem problem;
  const Expr* expression = nullptr;    // the innermost number that was being worked out, if any
  const Stmt* statement = nullptr;     // the innermost statement
  const Stmt* begun_by_all = nullptr;  // the innermost that every item of the group had begun
};

}  // namespace clrun::language::generated
