#pragma once

#include <initializer_list>

#include "core/testing/random.h"
#include "suites/language/generated/themes.h"
#include "suites/language/generated/tree.h"

// A kernel while it is being made. What is noted here only steers the choices towards valid code: the interpreter has
// the last word.
//
// C++ leaves the order of a call's arguments open, and a seed must mean the same with every compiler. So two draws
// never meet in one argument list, except between braces.
namespace clrun::language::generated {

// A variable in scope.
struct Symbol {
  Expr name;
  bool assignable = false;
  bool uniform = false;  // the same in every item
  bool shared = false;   // it holds, or points to, memory in which each item has a slot or that the group shares
  unsigned bound = 0;    // a number is below this; 0 when nothing is known
  unsigned reach = 0;    // how many elements an array or a pointer has
  bool unread = false;   // since it was last written
};

// Numbers that every function has at hand, all of one type.
struct Landmarks {
  Expr me;      // the item's place in its group
  Expr gid;     // and in the launch
  Expr count;   // arguments, whose values a compiler cannot know: the number of items in a group,
  Expr active;  // some of them,
  Expr rounds;  // and a small number
};

// What may be done at a point in the code.
struct Flow {
  enum class Loop { none, together, apart };

  bool together = false;    // every item of the group comes here or none does, so there may be a barrier
  bool may_return = false;  // no barrier lies ahead
  Loop loop = Loop::none;   // the innermost
  unsigned depth = 0;
};

// The function that is being written.
struct Frame {
  std::vector<Symbol> symbols;
  Landmarks landmarks;
  std::vector<Expr> results;  // places whose values outlive the function
  std::vector<Expr> guards;   // conditions to use again, since compilers thread jumps between equal ones
  Block leaving;              // what comes at its end, and at an early return
};

struct Draft {
  const Theme& theme;
  Random& random;
  Program program;
  Frame frame;
  Flow flow;
  std::vector<unsigned> weights;  // of each recipe
  int statements_left = 0;
  size_t fences = local_fence;

  bool chance(unsigned percent) { return random.below(100) < percent; }
  unsigned between(unsigned low, unsigned high) { return random.between(low, high); }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return random.pick(choices);
  }

  unsigned group_items() const { return program.launch.group_items(); }
  const Type& index_type() const { return frame.landmarks.me.type; }
  Expr index_literal(Number whole) const { return literal(index_type(), whole); }

  // Gives its name, and does not bring it into scope.
  Expr new_variable(Variable variable);
  // An automatic variable, in scope from here on. `facts` needs no name.
  Expr introduce(std::string_view stem, const Type& type, Symbol facts);
  // A declaration that is added to `block`. The variable can be assigned unless `facts` says otherwise.
  Expr declare(Block& block, std::string_view stem, Expr value, Symbol facts = {.assignable = true});

  // A random symbol among those that fit, with a leaning to those that are unread.
  std::optional<Symbol> pick_symbol(const std::function<bool(const Symbol&)>& fits);
  Symbol* symbol_of(const Expr& name);
  void note_written(const Expr& place);
};

}  // namespace clrun::language::generated
