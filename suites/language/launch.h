#pragma once

#include <string>
#include <vector>

#include "core/testing/test.h"

namespace clrun::language {

// The local sizes for a kernel that works with any up to 64. A driver may compile the kernel again for each.
std::vector<Sizes> usual_groups(const Test& t);

// `wanted`, halved along its longest sides until the kernel and the device allow it.
Sizes fitted(const Sizes& wanted, const Kernel& kernel, const Device& device);

// As many dimensions as `like` has, with the sizes that `along` gives.
Sizes sizes_like(const Sizes& like, const std::function<size_t(unsigned)>& along);

// `groups` groups in a row.
Range repeated(const Sizes& group, size_t groups);

// "global size 12x6, local size 4x3, offset 1x0"
std::string describe(const Range& range);

}  // namespace clrun::language
