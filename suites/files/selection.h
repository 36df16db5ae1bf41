#pragma once

#include <string>
#include <vector>

#include "core/testing/registry.h"

namespace clrun::files {

// Adds a file's tests, and gives their ids. Throws UsageError.
std::vector<std::string> add_test_file(Registry& tests, const std::string& path);

// Adds the file that holds the test `id`, from those that an earlier run's selectors name. Throws UsageError.
void add_file_holding(Registry& tests, const std::string& id, std::vector<std::string> selectors);

// Adds the tests of each selector that is a file or a folder, and leaves only selectors of ids in both lists. Built-in
// ids win over paths. Selectors under "files/" narrow the files down to those tests. Throws one UsageError for all the
// bad files.
void add_selected_files(Registry& tests, std::vector<std::string>& selectors, std::vector<std::string>& excluded);

}  // namespace clrun::files
