#pragma once

#include <functional>

#include "core/testing/test.h"
#include "suites/files/format/test_file.h"

namespace clrun::files {

// The body of a [test]. The tests of a batch share the program.
void run_kernel_test(Test& t, const Program& program, const KernelTest& written);

// The body of the one test of a file that has no [test].
void run_build_test(Test& t, const Program& program);

// Under `clrun repro`, is shown what is about to run, with a seed for all random values.
inline std::function<void(TestFile)> file_test_observer;

}  // namespace clrun::files
