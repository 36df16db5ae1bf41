#pragma once

#include "core/model/report.h"
#include "core/report/console.h"

namespace clrun {

// Warnings, then failures, each with its values and the command that reruns it. Unless `every_failure`, those that the
// baseline knows are left out, and when there are very many, only the first of each family are given in full.
void print_failures(Console& console, const Report& report, bool every_failure);

}  // namespace clrun
