#pragma once

#include "core/testing/test.h"
#include "suites/builtins/engine/judge.h"

namespace clrun::builtins {

// Builds, runs and judges the problems. The device computes one chunk while the one before travels to the host,
// which judges the two before that.
std::vector<Findings> solve(Test& t, std::span<const Problem> problems);

}  // namespace clrun::builtins
