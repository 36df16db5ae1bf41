#pragma once

#include <optional>

#include "suites/builtins/engine/problem.h"

namespace clrun::builtins {

struct JudgedCase {
  uint64_t index;  // among its problem's cases
  Values operands;
  Values results;
  Verdict verdict;
};

struct Tally {
  uint64_t checked = 0;
  uint64_t wrong = 0;
  std::optional<JudgedCase> first_wrong;
};

// What judging some of a problem's cases found.
struct Findings {
  // Adds those of later cases.
  void merge(const Findings& later);

  // Each wrong value costs an exact reference, and more of them would say nothing new.
  bool has_seen_enough() const;

  std::vector<Tally> calls;
  std::optional<JudgedCase> worst;
  uint64_t blocks = 0;
  std::string trouble;  // what went wrong with the launch itself
};

// Judges some blocks. `results` has the arrays of each call, which calls that gave the same bits may share.
// Without `operands`, they are made again. `worst_so_far` is the largest error of the problem's earlier blocks.
Findings judge_blocks(const Problem& problem, uint64_t first_block, size_t blocks,
                      const std::optional<Arrays>& operands, std::span<const Arrays> results, double worst_so_far = 0);

}  // namespace clrun::builtins
