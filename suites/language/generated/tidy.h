#pragma once

#include "suites/language/generated/tree.h"

namespace clrun::language::generated {

// Removes what has no effect: variables and parameters that are never read, functions that are never called, empty
// branches and loops, and statements after a jump.
void tidy(Program& program);

}  // namespace clrun::language::generated
