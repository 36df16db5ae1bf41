#pragma once

#include <span>

#include "core/model/report.h"
#include "core/report/console.h"

namespace clrun {

void print_devices(Console& console, std::span<const DeviceInfo> devices);
void print_findings(Console& console, std::span<const Finding> findings);

// The last screen of a run: what was skipped, what went wrong and what to type next, a table and the totals.
void print_report(Console& console, const Report& report, bool every_failure);

}  // namespace clrun
