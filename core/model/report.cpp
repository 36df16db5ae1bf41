#include "core/model/report.h"

#include <algorithm>
#include <numeric>

namespace clrun {

size_t Summary::total() const { return std::accumulate(counts_.begin(), counts_.end(), size_t{0}); }

size_t Summary::gone_wrong() const {
  size_t count = 0;
  for (size_t i = 0; i < counts_.size(); ++i) count += went_wrong(static_cast<Status>(i)) ? counts_[i] : 0;
  return count;
}

Summary summarize(const Report& report) {
  Summary summary;
  for (const DeviceReport& device : report.devices) {
    for (const Result& result : device.results) summary.add(result.status);
  }
  return summary;
}

bool any_untested(std::span<const Finding> findings) {
  return std::any_of(findings.begin(), findings.end(),
                     [](const Finding& finding) { return finding.severity == Severity::untested; });
}

int exit_code(const Report& report, bool strict) {
  if (any_untested(report.findings)) return exit_untested;
  const Summary summary = summarize(report);
  if (summary.gone_wrong() > 0 || (strict && summary[Status::warn] > 0)) return exit_failure;
  return summary[Status::not_run] > 0 ? exit_untested : exit_success;
}

}  // namespace clrun
