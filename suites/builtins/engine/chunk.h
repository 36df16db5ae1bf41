#pragma once

#include "suites/builtins/engine/program.h"

namespace clrun::builtins {

// Poison that follows each array of results. It also keeps every array aligned for the widest vector.
constexpr size_t guard_bytes = 128;

// The table of kernels/builtins/support.cl's `compare`, which also holds its answers.
struct Comparison {
  uint32_t first;  // offsets into the buffer
  uint32_t second;
  uint32_t items;
  uint32_t differs = 0;
  uint32_t found_planted = 0;
};
constexpr size_t bytes_per_item = 64;  // of `compare` and `fill`

// Consecutive blocks of one problem, and where their arrays are in the buffer.
struct Piece {
  size_t problem;
  uint32_t first_call;  // the kernel's number for the problem's first
  uint64_t first_block;
  size_t blocks;
  bool counted = false;  // the device makes the operands

  // Each call after the first is compared on the device with the one before, and read back only if it differs.
  bool compared = false;
  size_t first_comparison = 0;

  std::array<uint32_t, most_operands> operands{};
  std::vector<std::array<uint32_t, most_results>> results;
};

// The work of one launch. Its buffer holds, in order: the rows, the host's operands, the comparisons, the results
// that are always read back, the other results, and the device's operands.
struct Chunk {
  Chunk() = default;
  Chunk(std::vector<Piece> chosen, std::span<const Problem> problems, size_t group);

  std::vector<Piece> pieces;
  std::vector<LaunchRow> rows;
  size_t row_length = 0;
  std::vector<Comparison> comparisons;

  size_t comparisons_start = 0;
  size_t results_start = 0;
  size_t read_back_end = 0;
  size_t results_end = 0;
  size_t size = 0;
};

// What one block of a problem takes in a buffer.
size_t bytes_per_block(const Problem& problem);

}  // namespace clrun::builtins
