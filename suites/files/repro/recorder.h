#pragma once

#include <string>

#include "core/testing/execute.h"

namespace clrun::files {

// Runs a test in a worker, and leaves in `folder` what evidence.h describes. Files are written as it goes, so that they
// survive a crash.
Outcome execute_and_record(const TestCase& test_case, Session& session, Batch& batch, const std::string& folder);

}  // namespace clrun::files
