#include "core/report/json_report.h"

#include <nlohmann/json.hpp>

#include "core/model/json.h"

namespace clrun {

std::string report_json(const Report& report) { return json_text(report, 1) + "\n"; }

}  // namespace clrun
