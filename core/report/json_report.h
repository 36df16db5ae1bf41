#pragma once

#include <string>

#include "core/model/report.h"

namespace clrun {

std::string report_json(const Report& report);

// Throws UsageError, naming the file and the cause.
Report read_report(const std::string& path);

// The same for a file that has been read.
Report parse_report(const std::string& path, const std::string& text);

constexpr size_t largest_report_bytes = size_t{4} << 30;

}  // namespace clrun
