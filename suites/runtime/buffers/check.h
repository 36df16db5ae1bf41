#pragma once

#include "suites/runtime/buffers/player.h"

namespace clrun::runtime::buffers {

// Tests that use the kernel run in one worker, which builds it once.
constexpr const char* kernel_batch = "runtime/buffers";

// The test's own queue, without and with the kernel.
Stage plain_stage(Test& t);
Stage kernel_stage(Test& t);

// Plays the script. One that goes wrong is shrunk, and the failure lists the commands that are left.
void check_script(Test& t, const Stage& stage, const Script& script);

}  // namespace clrun::runtime::buffers
