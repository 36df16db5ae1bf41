#pragma once

#include <string>
#include <string_view>

#include "core/report/baseline/baseline.h"

// A baseline as lines of "id,Status". docs/baselines.md describes the form.
namespace clrun {

// Throws UsageError with "path:line: cause".
Baseline parse_baseline_text(const std::string& path, std::string_view text);

std::string baseline_text(const Report& report);

}  // namespace clrun
