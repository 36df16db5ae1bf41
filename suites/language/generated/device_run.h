#pragma once

#include "core/testing/test.h"
#include "suites/language/generated/tree.h"

namespace clrun::language::generated {

// The kernel alone, with its inputs and the host's results.
KernelCase kernel_case_of(const Program& program, const std::string& kernel_name);

// Launches the kernel, which was built from `program`, and compares every output with the host's.
void check_on_device(Test& t, const Kernel& kernel, const Program& program);

}  // namespace clrun::language::generated
