#pragma once

#include "suites/language/generated/tree.h"

namespace clrun::language::generated {

// Whether a compiler must accept it: names are in scope, jumps have somewhere to go, and functions return their value.
// It must also mention an output, or there is nothing to check.
bool is_well_formed(const Program& program);

// Well-formed, and the interpreter finds nothing wrong.
bool is_valid(const Program& program);

}  // namespace clrun::language::generated
