#pragma once

#include <string>

#include "core/testing/execute.h"

namespace clrun {

// What a worker needs from suites/files, which the runner does not link.
struct FileServices {
  std::vector<std::string> (*add_test_file)(Registry& tests, const std::string& path);
  Outcome (*execute_and_record)(const TestCase& test_case, Session& session, Batch& batch, const std::string& folder);
};

// The life of a worker process, whose parent is the process `main_process`.
[[noreturn]] void serve_as_worker(int main_process, const FileServices& files);

}  // namespace clrun
