#pragma once

#include "suites/builtins/engine/suite.h"

namespace clrun::builtins::integer {

// Each with its compound assignments.
void add_operators(Family& family);
void add_shifts(Family& family);

}  // namespace clrun::builtins::integer
