#pragma once

#include <string>

#include "core/model/report.h"

namespace clrun {

std::string report_json(const Report& report);

}  // namespace clrun
