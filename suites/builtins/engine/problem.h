#pragma once

#include <memory>
#include <string>

#include "suites/builtins/engine/inputs.h"
#include "suites/builtins/engine/oracle.h"

namespace clrun::builtins {

// One way to write a function in OpenCL C.
struct Call {
  unsigned width;
  unsigned cases_per_item;

  // Statements for work-item `i`. They read the operands from the arrays a0, a1, ... and write the results to r0 and
  // r1. `scratch` is 128 bytes of the work-item's own local memory.
  std::string code;

  std::string remark;        // what sets it apart besides its width, for a failure's message
  std::string declarations;  // at program scope
};

// Calls that are given the same inputs and judged by the same oracle. A test is a list of these.
struct Problem {
  std::string expression;  // such as "pow({0}, {1})"; see fill_expression
  std::shared_ptr<const Oracle> oracle;
  Inputs inputs;
  std::vector<Call> calls;
  std::string options;      // for the compiler
  bool only_warns = false;  // the specification is unclear about it

  const Signature& signature() const { return oracle->signature(); }
};

// Replaces {0}, {1}, ... with the operands, {n} with the width and {out} with the pointer to a second result.
std::string fill_expression(std::string_view expression, std::span<const std::string> operands, unsigned width,
                            std::string_view out = "&second");

}  // namespace clrun::builtins
