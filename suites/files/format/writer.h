#pragma once

#include <string>

#include "suites/files/format/test_file.h"

namespace clrun::files {

// The text of a .cl file in plain piglit format. The program must be source, and random values must have their seeds.
std::string source_file_text(const TestFile& file);

// Text that can stand in a comment or as a name: one line, with nothing that would open or close a comment.
std::string comment_text(std::string_view text);

}  // namespace clrun::files
