#pragma once

#include <optional>
#include <vector>

#include "suites/runtime/buffers/script.h"

namespace clrun::runtime::buffers {

// Where a script runs.
struct Stage {
  cl_context context;
  std::vector<cl_command_queue> queues;
  std::optional<Kernel> kernel;  // `transform` of runtime/buffers.cl, if the script has kernel commands
};

struct Verdict {
  uint64_t checked = 0;
  Mismatches wrong;
};

// Runs the script on the device and on a model in host memory. Compares all that its commands read, and at the end
// every buffer. Commands wait for each other only where they touch the same bytes.
Verdict play(Test& t, const Stage& stage, const Script& script);

}  // namespace clrun::runtime::buffers
