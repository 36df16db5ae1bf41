#include "core/report/baseline/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/model/selector.h"
#include "core/report/baseline/text_form.h"
#include "core/report/change.h"
#include "core/report/json_report.h"
#include "core/report/pairing.h"
#include "core/util/errors.h"
#include "core/util/files.h"
#include "core/util/text.h"

namespace clrun {
namespace {

Baseline baseline_from(const std::string& path, Report report) {
  Baseline baseline{path, report.run.level, report.run.seed, report.run.selectors};
  for (DeviceReport& device : report.devices) {
    KnownResults& known = baseline.devices.emplace_back(KnownResults{std::move(device.device)});
    for (Result& result : device.results) {
      std::string id = result.id;
      known.by_id.emplace_hint(known.by_id.end(), std::move(id), std::move(result));
    }
  }
  return baseline;
}

bool was_selected(const Baseline& baseline, const RunInfo& run, const std::string& id) {
  if (any_selects(run.excluded, id)) return false;
  // A path selects ids that do not start with it.
  if (baseline.selectors == run.selectors || any_selects(run.selectors, id)) return true;
  return run.selectors.empty() && runs_by_default(suite_of(id));
}

}  // namespace

const Result* KnownResults::find(const std::string& id) const {
  if (const auto listed = by_id.find(id); listed != by_id.end()) return &listed->second;
  const auto matched =
      std::find_if(by_glob.begin(), by_glob.end(), [&](const Result& result) { return selects(result.id, id); });
  return matched != by_glob.end() ? &*matched : nullptr;
}

Baseline read_baseline(const std::string& path) {
  const std::string text = read_text_file(path, largest_report_bytes);
  const bool is_report = trim(text).starts_with('{') || lowercase(path).ends_with(".json");
  return is_report ? baseline_from(path, parse_report(path, text)) : parse_baseline_text(path, text);
}

void require_comparable(const Baseline& baseline, Level level, uint64_t seed) {
  const auto refuse = [&](std::string_view setting, const auto& theirs, const auto& ours) {
    throw UsageError(
        fmt::format("the baseline {0} is for {1} {2}, not {3}. Other inputs find other faults: use --{1} {2}",
                    baseline.path, setting, theirs, ours));
  };
  if (baseline.level && *baseline.level != level) refuse("level", name_of(*baseline.level), name_of(level));
  if (baseline.seed && *baseline.seed != seed) refuse("seed", *baseline.seed, seed);
}

BaselineCheck::BaselineCheck(const Baseline& baseline, std::span<const DeviceInfo* const> devices)
    : baseline_(baseline), sources_(devices.size()) {
  std::vector<const DeviceInfo*> known_devices;
  known_devices.reserve(baseline.devices.size());
  for (const KnownResults& known : baseline.devices) known_devices.push_back(&known.device);
  const auto partners = pair_devices(known_devices, devices, true);
  for (size_t i = 0; i < devices.size(); ++i) {
    for (const KnownResults& known : baseline.general) {
      if (selects(known.device.device_class, devices[i]->device_class)) sources_[i].push_back(&known);
    }
    if (partners[i]) sources_[i].push_back(&baseline.devices[*partners[i]]);
    std::reverse(sources_[i].begin(), sources_[i].end());
  }
}

const Result* BaselineCheck::known_result(size_t device, const std::string& id) const {
  static const Result unlisted_pass{.status = Status::pass};
  const Result* assumed = nullptr;
  for (const KnownResults* known : sources_[device]) {
    if (const Result* listed = known->find(id)) return listed;
    if (any_selects(known->tested, id) && !any_selects(known->untested, id)) assumed = &unlisted_pass;
  }
  return assumed;
}

void BaselineCheck::judge(size_t device, Result& result) const {
  const Result* known = known_result(device, result.id);
  Change change = compare_results(known, result);
  if (change.standing == Standing::skipped && known->id.empty()) change.detail = "was pass, or is a new test";
  // One good run does not show that a flake is gone.
  const bool lucky =
      change.standing == Standing::mended && known->status == Status::flaky && result.status == Status::pass;
  result.baseline =
      lucky || change.standing == Standing::unremarkable ? std::nullopt : std::optional(std::move(change));
}

void BaselineCheck::apply(Report& report, const Intent& intent) const {
  constexpr size_t ids_named = 8;
  report.run.baseline = baseline_.path;
  std::erase_if(report.findings, [](const Finding& finding) { return finding.severity == Severity::missing; });
  const std::vector<std::string> labels = short_labels(report);
  for (size_t i = 0; i < report.devices.size(); ++i) {
    const DeviceInfo& device = report.devices[i].device;
    for (Result& result : report.devices[i].results) judge(i, result);
    if (sources_[i].empty() && !(baseline_.devices.empty() && baseline_.general.empty())) {
      report.findings.push_back({Severity::note, fmt::format("the baseline has nothing for {}, whose class is {}",
                                                             labels[i], device.device_class)});
    }
    if (const std::vector<std::string> ids = missing_tests(report, i, intent); !ids.empty()) {
      report.findings.push_back({Severity::missing,
                                 fmt::format("the baseline has {} that {} ({}) lacks: {}", counted(ids.size(), "test"),
                                             labels[i], device.name, list_some(ids, ids_named)),
                                 "If they are gone for good, take them out of the baseline."});
    }
  }
  find_missing_devices(report, intent);
}

std::vector<std::string> BaselineCheck::missing_tests(const Report& report, size_t device, const Intent& intent) const {
  std::set<std::string> ids;
  for (const KnownResults* known : sources_[device]) {
    for (const auto& [id, result] : known->by_id) {
      if (report.devices[device].find(id) == nullptr && was_selected(baseline_, report.run, id) &&
          !intent.accounts_for(id)) {
        ids.insert(id);
      }
    }
  }
  return {ids.begin(), ids.end()};
}

// A fleet's baseline also serves one of its nodes, and one node's baseline serves a fleet.
void BaselineCheck::find_missing_devices(Report& report, const Intent& intent) const {
  using ClassSizes = std::map<std::string, size_t>;
  std::map<std::string, ClassSizes> known;  // by host
  std::map<std::string, ClassSizes> found;
  std::set<std::string> classes;
  for (const KnownResults& each : baseline_.devices) {
    if (!intent.wants_device(each.device)) continue;
    ++known[each.device.host][each.device.device_class];
    classes.insert(each.device.device_class);
  }
  for (const DeviceReport& each : report.devices) ++found[each.device.host][each.device.device_class];
  const auto miss = [&](std::string cause) {
    report.findings.push_back({Severity::missing, std::move(cause), "'clrun doctor' says why a device is missing."});
  };
  for (const std::string& device_class : classes) {
    size_t on_every_host = SIZE_MAX;
    for (auto& [host, sizes] : known) on_every_host = std::min(on_every_host, sizes[device_class]);
    for (auto& [host, sizes] : found) {
      const size_t expected = known.contains(host) ? known[host][device_class] : on_every_host;
      if (sizes[device_class] >= expected) continue;
      miss(fmt::format("the baseline has {} of class {}, and {} has {}", counted(expected, "device"), device_class,
                       found.size() > 1 ? host : "the run", sizes[device_class]));
    }
  }
  if (found.size() < 2 || found.size() >= known.size()) return;
  for (const auto& [host, sizes] : known) {
    if (!found.contains(host)) miss(fmt::format("the baseline has the host {}, and the run has fewer hosts", host));
  }
}

}  // namespace clrun
