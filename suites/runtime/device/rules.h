#pragma once

#include <cstdint>

#include "core/opencl/constant.h"
#include "core/testing/test.h"

namespace clrun::runtime::device {

// Checks a number or a set of flags against what the specification requires of a device with these claims.
void check_rules(Test& t, NamedConstant query, uint64_t value);

}  // namespace clrun::runtime::device
