#pragma once

#include <string>

#include "core/model/report.h"

namespace clrun {

// The page in core/report/page/, with the report inside it as data.
std::string report_html(const Report& report, bool strict);

}  // namespace clrun
