#pragma once

#include "suites/builtins/engine/inputs.h"

// Operands that random bits would hardly ever give.
namespace clrun::builtins::hard {

void near_quarter_turns(const Draft& draft);  // where argument reduction cancels
void near_halves(const Draft& draft);         // whole numbers and the ties between them
void within_unit(const Draft& draft);         // in [-1, 1], and crowded towards the ends
void near_one(const Draft& draft);
void finite_exponentials(const Draft& draft);  // from underflow to overflow
void square_ties(const Draft& draft);          // whose root is nearly halfway between two numbers
void close_operands(const Draft& draft);       // sums cancel or fall on ties
void extreme_products(const Draft& draft);
void coarse_quotients(const Draft& draft);  // just below a power of two, where a relative error is most ULP
void quotients(const Draft& draft);         // those, or from underflow to overflow
void near_multiples(const Draft& draft);    // the first is nearly a multiple of half the second
void finite_powers(const Draft& draft);
void finite_whole_powers(const Draft& draft);
void extreme_scalings(const Draft& draft);
void fused_traps(const Draft& draft);  // cancellation and double rounding in x * y + z

}  // namespace clrun::builtins::hard
