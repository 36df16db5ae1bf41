#pragma once

#include <string>

#include "core/model/report.h"

namespace clrun {

// A <testsuite> for each device. It has a failure or an error exactly when the run's exit code is not 0.
std::string report_junit(const Report& report, bool strict);

}  // namespace clrun
