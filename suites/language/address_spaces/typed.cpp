// Every type and width in each address space.
#include "suites/language/moves.h"

namespace clrun::language::address_spaces {
namespace {

std::vector<Bits> counting_or_zeros(const Moves& moves, unsigned width, bool counting) {
  return counting ? moves.counting(width) : std::vector<Bits>(width);
}

void model_local(Moves& moves) {
  for (const unsigned width : all_widths) {
    moves.put_rows("the neighbour's value", width,
                   [&](size_t item) { return moves.own(moves.next_in_group(item), width); });
  }
}

void model_private(Moves& moves) {
  for (const unsigned width : all_widths) {
    moves.put_rows("the array's value", width,
                   [&](size_t item) { return moves.own(item, width, item % 3 == item / 3 % 3 ? 1 : 0); });
  }
}

void model_constant(Moves& moves) {
  for (const unsigned width : all_widths) {
    moves.put_rows("the argument's value", width, [&](size_t item) { return moves.own(item, width); });
    moves.put_rows("the table's value", width,
                   [&](size_t item) { return counting_or_zeros(moves, width, item % 2 == 1); });
  }
}

void model_generic(Moves& moves) {
  for (const unsigned width : all_widths) {
    moves.put_rows("the value behind a generic pointer", width, [&](size_t item) { return moves.own(item, width); });
  }
}

void model_program_scope(Moves& moves) {
  const auto model_launch = [&](bool is_first) {
    for (const unsigned width : all_widths) {
      moves.put_rows("the variable's first value", width,
                     [&](size_t item) { return counting_or_zeros(moves, width, item % 3 != 2); });
      moves.put_rows(is_first ? "an array without an initializer" : "what the launch before stored", width,
                     [&](size_t item) { return is_first ? std::vector<Bits>(width) : moves.own(item, width); });
    }
  };
  model_launch(true);
  moves.check();
  model_launch(false);
}

CLRUN_TESTS {
  const std::string family = "address_spaces";
  add_moves(tests, family, {"local", "local-or-local"}, model_local);
  add_moves(tests, family, {"private", "private-or-private"}, model_private);
  add_moves(tests, family, {"constant", "constant-or-constant"}, model_constant);
  add_moves(tests, family, {"generic", "the-generic-address-space", needs_features("generic_address_space")},
            model_generic, Dialect::newest);
  add_moves(tests, family, {"program_scope", "global-or-global", needs_features("program_scope_global_variables")},
            model_program_scope, Dialect::newest);
}

}  // namespace
}  // namespace clrun::language::address_spaces
