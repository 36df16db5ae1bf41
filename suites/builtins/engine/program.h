#pragma once

#include "core/testing/kernel_case.h"
#include "suites/builtins/engine/judge.h"

namespace clrun::builtins {

// A launch has two dimensions. Each row of it runs one call, and finds out which from a table at the start of the
// buffer.
struct LaunchRow {
  uint32_t call;
  uint32_t first_item;
  uint32_t end_item;
  std::array<uint32_t, most_operands> operands;  // offsets into the buffer
  std::array<uint32_t, most_results> results;
};

constexpr size_t scratch_bytes = 128;

// Enables the extensions that the problems' types need, where the device has them.
std::string source_prelude();

// A kernel with every call of the problems, numbered in order, for groups of up to `group` work-items.
std::string kernel_with_calls(std::string_view name, std::span<const Problem* const> problems, size_t group);

// The work-item that computed `failure`, as a program of its own.
KernelCase failing_case(const Problem& problem, const Call& call, const JudgedCase& failure);

}  // namespace clrun::builtins
