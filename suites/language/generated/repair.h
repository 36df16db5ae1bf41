#pragma once

#include "core/testing/random.h"
#include "suites/language/generated/tree.h"

namespace clrun::language::generated {

// Runs the program and mends what the interpreter objects to, until it is valid. False if that takes too many tries.
// This is why kernels need no wrappers around their arithmetic, and read like ordinary code.
bool repair(Program& program, Random& random);

}  // namespace clrun::language::generated
