#include "core/report/diff.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/report/change.h"
#include "core/report/figures.h"
#include "core/report/pairing.h"

namespace clrun {
namespace {

const Result* with_verdict(const Result* result) {
  return result != nullptr && result->status != Status::not_run ? result : nullptr;
}

std::optional<TestDiff> diff_test(const Result* before, const Result& now, bool strict) {
  Result judged{.status = now.status, .baseline = compare_results(before, now)};
  if (judged.counts_against(strict)) return TestDiff{Difference::broke, before, &now, judged.baseline->detail};
  if (before == nullptr) return TestDiff{Difference::appeared, nullptr, &now};
  if (const auto drop = figure_drop(*before, now)) return TestDiff{Difference::slower, before, &now, *drop};
  if (judged.stands(Standing::mended)) return TestDiff{Difference::mended, before, &now, judged.baseline->detail};
  if (before->status != now.status) {
    return TestDiff{Difference::changed, before, &now, fmt::format("was {}", name_of(before->status))};
  }
  if (before->accuracy && now.accuracy && before->accuracy->worst_ulp != now.accuracy->worst_ulp) {
    return TestDiff{
        Difference::changed, before, &now,
        fmt::format("worst error {:.4g} ULP, was {:.4g}", now.accuracy->worst_ulp, before->accuracy->worst_ulp)};
  }
  return std::nullopt;
}

// A device that appeared lists only what is wrong on it.
std::vector<TestDiff> diff_tests(const DeviceReport* before, const DeviceReport& now, bool strict) {
  std::vector<TestDiff> tests;
  for (const Result& result : now.results) {
    if (result.status == Status::not_run) continue;
    const auto found = diff_test(before != nullptr ? with_verdict(before->find(result.id)) : nullptr, result, strict);
    if (found && (before != nullptr || found->difference == Difference::broke)) tests.push_back(*found);
  }
  if (before == nullptr) return tests;
  for (const Result& result : before->results) {
    const Result* later = now.find(result.id);
    if (result.status != Status::not_run && with_verdict(later) == nullptr) {
      tests.push_back({Difference::vanished, &result, later, fmt::format("was {}", name_of(result.status))});
    }
  }
  std::stable_sort(tests.begin(), tests.end(),
                   [](const auto& a, const auto& b) { return a.difference < b.difference; });
  return tests;
}

}  // namespace

size_t ReportDiff::count(Difference difference) const {
  size_t total = 0;
  for (const DeviceDiff& device : devices) {
    total += std::count_if(device.tests.begin(), device.tests.end(),
                           [&](const TestDiff& test) { return test.difference == difference; });
    if (difference == Difference::appeared && device.before == nullptr) ++total;
    if (difference == Difference::vanished && device.now == nullptr) ++total;
  }
  return total;
}

ReportDiff diff_reports(const Report& before, const Report& now, bool strict) {
  ReportDiff diff;
  if (before.run.level != now.run.level || before.run.seed != now.run.seed) {
    diff.notes.push_back(fmt::format("the inputs differ: level {} and seed {} before, level {} and seed {} now",
                                     name_of(before.run.level), before.run.seed, name_of(now.run.level), now.run.seed));
  }
  if (!before.run.complete) diff.notes.emplace_back("the old run is incomplete");
  if (!now.run.complete) diff.notes.emplace_back("the new run is incomplete");
  for (const Finding& finding : now.findings) {
    if (finding.severity == Severity::untested) diff.notes.push_back("not tested in the new run: " + finding.cause);
  }

  const auto partners = pair_devices(infos_of(before.devices), infos_of(now.devices), false);
  const std::vector<std::string> labels = short_labels(now);
  std::vector<bool> is_paired(before.devices.size());
  for (size_t i = 0; i < now.devices.size(); ++i) {
    const DeviceReport* earlier = partners[i] ? &before.devices[*partners[i]] : nullptr;
    if (partners[i]) is_paired[*partners[i]] = true;
    const DeviceReport& device = now.devices[i];
    diff.devices.push_back({labels[i] + " " + device.device.name, earlier != nullptr ? &earlier->device : nullptr,
                            &device.device, diff_tests(earlier, device, strict)});
  }
  const std::vector<std::string> old_labels = short_labels(before);
  for (size_t i = 0; i < before.devices.size(); ++i) {
    const DeviceInfo& device = before.devices[i].device;
    if (!is_paired[i]) diff.devices.push_back({old_labels[i] + " " + device.name, &device, nullptr});
  }
  return diff;
}

}  // namespace clrun
