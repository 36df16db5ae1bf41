#pragma once

#include "core/testing/test.h"
#include "suites/files/format/test_file.h"

namespace clrun::files {

// What the program needs and the device does not claim; empty when it can be built.
std::string missing_for_program(const Program& program, const Device& device);

// Makes it build as it does when a host program passes these options.
void set_host_options(Program& program, std::string options);

// The program's own folder, and those that its -I options name from there.
std::vector<std::string> include_folders(const Program& program);

// Throws BuildError or ClError.
Handle<cl_program> build_file_program(Test& t, const Program& program);

}  // namespace clrun::files
