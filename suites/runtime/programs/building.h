#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::programs {

// The kernel "value", which stores an int expression.
std::string value_kernel(std::string_view expression);

// Runs that kernel.
void expect_result(Test& t, cl_program program, cl_int expected);

// Each of these throws with the log when it is refused.
void build(Test& t, cl_program program, const std::string& options = "");
struct Header {
  const char* name;
  std::string_view source;
};
void compile(Test& t, cl_program program, const std::string& options = "", const std::vector<Header>& headers = {});
Program compiled(Test& t, std::string_view source, const std::string& options = "",
                 const std::vector<Header>& headers = {});
Program linked(Test& t, const std::vector<cl_program>& inputs, const std::string& options = "");

// Gives the code.
cl_int try_build(Test& t, cl_program program, const std::string& options = "");

// Fails the test for options that were refused together, and names those that `attempt` finds refused alone.
void blame_options(Test& t, cl_int code, const std::vector<std::string>& options,
                   const std::function<cl_int(const std::string&)>& attempt);

void expect_state(Test& t, cl_program program, cl_build_status status, cl_program_binary_type type);
void expect_options(Test& t, cl_program program, const std::string& options);
void expect_kernel_names(Test& t, cl_program program, const std::vector<std::string>& names);

// What a test of a compiler or a linker needs, for about `builds` programs.
TestOptions compiles(double builds = 1, Level level = Level::quick);
TestOptions links(double builds = 1, Level level = Level::quick);

}  // namespace clrun::runtime::programs
