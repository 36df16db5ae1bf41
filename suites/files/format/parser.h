#pragma once

#include <string_view>

#include "suites/files/format/test_file.h"

// These open no file, and throw FormatError.
namespace clrun::files {

// A .cl file: OpenCL C, with any tests in a comment between "/*!" and "!*/".
TestFile parse_source_file(std::string_view text);

// A .program_test file: tests, then the program or the name of its file.
TestFile parse_program_test(std::string_view text);

}  // namespace clrun::files
