#pragma once

#include "suites/language/generated/draft.h"

// Random types, numbers, places and conversions.
namespace clrun::language::generated {

enum class Spread {
  varying,
  uniform,  // the same in every item of a group
};

Type random_type(Draft& draft);
// The type in which C would do arithmetic on it.
Type promoted(const Type& type);

// Small, but for unsigned types and the odd edge value, so that most arithmetic on it stays defined and exact.
Number random_number(Draft& draft, Scalar scalar);
Value random_numbers(Draft& draft, const Type& array);
Expr random_literal(Draft& draft, const Type& type);

Expr converted(Draft& draft, Expr value, const Type& type);
// Random lanes of a vector, which are distinct if there are enough.
Expr random_swizzle(Draft& draft, Expr vector, unsigned width);

// Something in [0, length).
Expr random_subscript(Draft& draft, unsigned length, Spread spread);
// A different slot for each item of the group, and mostly not its own.
Expr permuted_slot(Draft& draft);

// The object that a symbol names, or an element of it if it is an array or a pointer.
Expr random_element(Draft& draft, const Symbol& symbol, Spread spread);
// A number inside an object, or the object if it is one.
Expr random_part(Draft& draft, Expr object, Spread spread);
// A number that the item may write: in private memory, or in its own slot.
Expr random_place(Draft& draft);

// A variable, a piece of memory, an id or a literal.
Expr random_leaf(Draft& draft, const Type& type, Spread spread);

}  // namespace clrun::language::generated
