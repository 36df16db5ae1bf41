#pragma once

#include "suites/language/generated/themes.h"
#include "suites/language/generated/tree.h"

namespace clrun::language::generated {

// A valid kernel that depends on the theme and the seed alone.
Program generate(const Theme& theme, uint64_t seed);

}  // namespace clrun::language::generated
