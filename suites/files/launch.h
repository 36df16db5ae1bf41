#pragma once

#include "core/testing/test.h"
#include "suites/files/format/test_file.h"

namespace clrun::files {

// Of each guard that a test puts beside a buffer.
size_t guard_size_on(const Device& device);

// Runs the kernel once, and gives the memory of each argument that has expected values; no bytes for the others.
// Skips the test if the launch is beyond the device's limits. Random values must have their seeds.
std::vector<Bytes> launch(Test& t, cl_program program, const KernelTest& test);

Kernel find_kernel(Test& t, cl_program program, const std::string& name);

}  // namespace clrun::files
