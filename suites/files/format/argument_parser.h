#pragma once

#include "suites/files/format/test_file.h"
#include "suites/files/format/tokenizer.h"

namespace clrun::files {

enum class Direction { in, out };

// Keys that start with "clrun_" take values that piglit does not know.
enum class Dialect { piglit, clrun };

// Reads what follows the index in an arg_in or arg_out. These all throw FormatError.
Argument parse_argument(Words& words, Direction direction, Dialect dialect);

uint64_t parse_count(Words& words, std::string_view what, uint64_t most);
bool parse_truth(Words& words, std::string_view what);

// An argument's input and expected values must fill the same memory, once their lengths are known.
void require_same_size(const Argument& argument);

}  // namespace clrun::files
