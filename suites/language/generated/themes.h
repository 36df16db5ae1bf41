#pragma once

#include <span>
#include <string_view>

#include "suites/language/generated/types.h"

namespace clrun::language::generated {

// How often each family of statements comes, relative to the others. Each kernel varies these further.
struct Mix {
  unsigned arithmetic = 0;
  unsigned aggregates = 0;
  unsigned pointers = 0;
  unsigned calls = 0;
  unsigned control = 0;
  unsigned exits = 0;
  unsigned sharing = 0;    // local memory and barriers
  unsigned dead_ends = 0;  // barriers and returns that no item reaches, though a compiler cannot know that
};

// What a family of kernels is rich in. Its name is part of their ids.
struct Theme {
  std::string_view name;
  std::vector<Scalar> scalars;
  unsigned percent_vectors;
  unsigned expression_depth;
  Mix mix;

  // The optional types among `scalars`, with spaces between.
  std::string optional_types() const;
};

std::span<const Theme> themes();

}  // namespace clrun::language::generated
