#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "suites/files/format/test_file.h"

// An id depends on the file's path and the test's name alone, so that other files and tests do not change it.
namespace clrun::files {

// "files/" and the path from `working_folder`, or "files/_/" and the whole path of a file that lies outside it.
std::string file_id(const std::filesystem::path& path, const std::filesystem::path& working_folder);

// The last part of each test's id, all distinct.
std::vector<std::string> test_names(const std::vector<KernelTest>& tests);

}  // namespace clrun::files
