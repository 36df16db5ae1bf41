#pragma once

#include <span>

#include "suites/language/generated/make_expressions.h"

namespace clrun::language::generated {

// A way to add a few statements to a block.
struct Recipe {
  unsigned Mix::*family;
  unsigned share;  // in percent of its family
  // Gives false, and adds nothing, where it does not fit.
  bool (*add)(Draft& draft, Block& block);
};

std::span<const Recipe> data_recipes();
std::span<const Recipe> control_recipes();
std::span<const Recipe> call_recipes();
std::span<const Recipe> sharing_recipes();

// Leaves some recipes out of this kernel and favours others. Kernels that each do a few things often reach deeper than
// kernels that all do everything.
void choose_weights(Draft& draft);

void add_statement(Draft& draft, Block& block);

// Ends the scope of the symbols from `first` on. Those that are unread go into a result, so that no work is dead.
void close_scope(Draft& draft, Block& block, size_t first);

// A block of its own scope, with up to `most` recipes.
Block random_block(Draft& draft, const Flow& flow, unsigned most);

// The flow inside a branch or a loop.
Flow nested(const Flow& outer, bool together);

// Declares a struct or an array.
Expr declare_aggregate(Draft& draft, Block& block, const Type& type);
Type random_record(Draft& draft);

}  // namespace clrun::language::generated
