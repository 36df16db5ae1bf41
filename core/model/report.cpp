#include "core/model/report.h"

#include <algorithm>
#include <numeric>

namespace clrun {

const Result* DeviceReport::find(std::string_view id) const {
  const auto found = std::lower_bound(results.begin(), results.end(), id,
                                      [](const Result& result, std::string_view wanted) { return result.id < wanted; });
  return found != results.end() && found->id == id ? &*found : nullptr;
}

size_t Summary::total() const { return std::accumulate(counts_.begin(), counts_.end(), size_t{0}); }

void Summary::add(const Result& result) {
  ++counts_[static_cast<size_t>(result.status)];
  if (result.counts_against(false)) ++against_;
  if (result.stands(Standing::known)) ++known_;
}

Summary summarize(const Report& report) {
  Summary summary;
  for (const DeviceReport& device : report.devices) {
    for (const Result& result : device.results) summary.add(result);
  }
  return summary;
}

void note_if_all_skipped(Report& report) {
  const Summary summary = summarize(report);
  if (!report.run.shards && !report.devices.empty() && summary[Status::skip] == summary.total()) {
    report.findings.push_back({Severity::untested, "every selected test was skipped on every device"});
  }
}

bool any_untested(std::span<const Finding> findings) {
  return std::any_of(findings.begin(), findings.end(),
                     [](const Finding& finding) { return finding.severity == Severity::untested; });
}

int exit_code(const Report& report, bool strict) {
  if (any_untested(report.findings)) return exit_untested;
  for (const Finding& finding : report.findings) {
    if (finding.severity == Severity::missing) return exit_failure;
  }
  for (const DeviceReport& device : report.devices) {
    for (const Result& result : device.results) {
      if (result.counts_against(strict)) return exit_failure;
    }
  }
  return !report.run.complete ? exit_untested : exit_success;
}

}  // namespace clrun
