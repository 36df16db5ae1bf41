#pragma once

#include "core/testing/test.h"
#include "suites/builtins/engine/judge.h"

namespace clrun::builtins {

// Builds, runs and judges the problems. While the device works on one chunk, the host judges the two before it.
std::vector<Findings> solve(Test& t, std::span<const Problem> problems);

}  // namespace clrun::builtins
