#pragma once

#include "suites/language/generated/make_values.h"

namespace clrun::language::generated {

Expr random_expression(Draft& draft, const Type& type, Spread spread, unsigned depth);
// As deep as the theme likes. Now and then it is uniform, since compilers treat such values apart.
Expr random_expression(Draft& draft, const Type& type);

// An assignment that keeps something of the old value, so that an earlier error still shows.
Stmt accumulate(Draft& draft, const Expr& place, Expr value);

// Conditions.
Expr random_comparison(Draft& draft, Spread spread, unsigned depth);
Expr divergent_condition(Draft& draft);
Expr uniform_condition(Draft& draft);
// It looks divergent, but has this outcome in every item.
Expr foregone_condition(Draft& draft, bool outcome);

}  // namespace clrun::language::generated
