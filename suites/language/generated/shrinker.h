#pragma once

#include "suites/language/generated/edits.h"

namespace clrun::language::generated {

// Whether the fault is still there after these edits, which make this program. No answer ends the shrinking.
using StillWrong = std::function<std::optional<bool>(const std::vector<Edit>& edits, const Program& edited)>;

// Makes a valid program smaller for as long as it stays wrong. Only valid programs are asked about, and none twice.
Program shrink(Program program, const StillWrong& still_wrong);

}  // namespace clrun::language::generated
