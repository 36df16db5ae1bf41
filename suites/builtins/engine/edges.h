#pragma once

#include <span>

#include "suites/builtins/engine/types.h"

namespace clrun::builtins {

// The values at which functions of this type go wrong, the likeliest first. A function of several operands takes every
// combination of the first few.
std::span<const Bits> edge_values(const Type& type);

}  // namespace clrun::builtins
