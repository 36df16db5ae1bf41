#pragma once

#include <string>

#include "suites/language/generated/tree.h"

namespace clrun::language::generated {

struct Printed {
  std::string source;
  struct Parameter {
    size_t variable;
    std::string name;
  };
  std::vector<Parameter> parameters;  // of the kernel, in order
  bool uses_double = false;
};

// OpenCL C 1.1, with only what the kernel uses. Other names at program scope start with `prefix`, so that kernels can
// share a program.
Printed print(const Program& program, const std::string& kernel_name, const std::string& prefix = "");

}  // namespace clrun::language::generated
