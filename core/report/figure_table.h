#pragma once

#include "core/model/report.h"
#include "core/report/console.h"

namespace clrun {

// A column for each device, or for a fleet the least, the median and the most.
void print_figures(Console& console, const Report& report);

}  // namespace clrun
