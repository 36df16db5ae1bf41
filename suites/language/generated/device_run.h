#pragma once

#include "core/testing/test.h"
#include "suites/language/generated/tree.h"

namespace clrun::language::generated {

// The kernel alone, with its inputs and the host's results.
KernelCase kernel_case_of(const Program& program, const std::string& kernel_name);

// Launches the kernel, which is in `built`, and compares every output with the host's.
void check_on_device(Test& t, cl_program built, const Program& program, const std::string& kernel_name);

}  // namespace clrun::language::generated
