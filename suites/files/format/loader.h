#pragma once

#include <string>

#include "suites/files/format/test_file.h"

namespace clrun::files {

bool has_test_file_suffix(std::string_view path);

// Parses a file, reads the program that it names and checks its data files. Paths in the result can be opened from the
// working folder. Throws UsageError, as "path:line: cause".
TestFile load_test_file(const std::string& path);

}  // namespace clrun::files
