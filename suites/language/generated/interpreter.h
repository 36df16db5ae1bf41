#pragma once

#include <map>

#include "suites/language/generated/tree.h"

namespace clrun::language::generated {

// The last contents of each buffer, by its variable, up to the last element that the kernel touched.
using Buffers = std::map<size_t, Value>;

// Runs a well-formed program on the host. Throws Invalid unless every conformant device must give this result.
Buffers interpret(const Program& program);

}  // namespace clrun::language::generated
