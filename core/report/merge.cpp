#include "core/report/merge.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "core/util/errors.h"
#include "core/util/text.h"

namespace clrun {
namespace {

constexpr std::string_view missing_shard_words = "there is no report of shard ";

void require_alike(const std::vector<NamedReport>& parts) {
  for (const NamedReport& part : parts) {
    const auto refuse = [&](const NamedReport& other, std::string_view setting, const auto& theirs, const auto& ours) {
      throw UsageError(fmt::format("{} has {} {}, but {} has {}: they are not parts of one run", other.path, setting,
                                   theirs, part.path, ours));
    };
    const RunInfo& first = parts.front().report.run;
    const RunInfo& run = part.report.run;
    if (run.level != first.level) refuse(parts.front(), "level", name_of(first.level), name_of(run.level));
    if (run.seed != first.seed) refuse(parts.front(), "seed", first.seed, run.seed);
    if (run.shards.has_value() != first.shards.has_value()) {
      throw UsageError(fmt::format("of {} and {}, one is a shard and one a whole run", parts.front().path, part.path));
    }
    if (!run.shards) continue;
    const Shards& shards = *first.shards;
    if (run.shards->count != shards.count) refuse(parts.front(), "a shard count of", shards.count, run.shards->count);
    if (run.shards->plan != shards.plan) {
      throw UsageError(
          fmt::format("{} and {} are shards of different sets of tests: give every shard the same "
                      "selectors and the same clrun",
                      parts.front().path, part.path));
    }
  }
}

void add_absent(std::vector<std::string>& all, const std::vector<std::string>& more) {
  for (const std::string& text : more) {
    if (std::find(all.begin(), all.end(), text) == all.end()) all.push_back(text);
  }
}

void merge_run(RunInfo& merged, const RunInfo& part) {
  merged.started = std::min(merged.started, part.started);
  merged.seconds = std::max(merged.seconds, part.seconds);
  merged.complete &= part.complete;
  if (part.selectors.empty()) merged.selectors.clear();
  if (!merged.selectors.empty()) add_absent(merged.selectors, part.selectors);
  add_absent(merged.excluded, part.excluded);
  merged.all_devices |= part.all_devices;
  add_absent(merged.device_patterns, part.device_patterns);
  std::erase_if(merged.environment, [&](const auto& variable) {
    const auto other = part.environment.find(variable.first);
    return other == part.environment.end() || other->second != variable.second;
  });
  if (part.shards) merged.shards = part.shards;
  if (merged.baseline.empty()) merged.baseline = part.baseline;
}

class DeviceMerger {
 public:
  void add(const std::string& path, std::vector<DeviceReport> devices) {
    std::map<std::string, size_t> seen;
    for (DeviceReport& device : devices) {
      const DeviceInfo& info = device.device;
      for (Result& result : device.results) {
        if (went_wrong(result.status) && result.host.empty()) result.host = info.host;
      }
      // Where nothing else tells two devices of a class apart, their order does.
      const std::string kind = device.shards.empty()
                                   ? fmt::format("{} {} {} {} {}", info.device_class, info.host, info.driver_version,
                                                 info.uuid.value_or(""), info.pci_bus_id.value_or(""))
                                   : info.device_class;
      std::vector<size_t>& alike = places_[{kind, seen[kind + info.host]++}];
      if (const std::optional<size_t> place = find_place(alike, device)) {
        join_into(entries_[*place], path, std::move(device));
      } else {
        alike.push_back(entries_.size());
        entries_.push_back({.path = path, .hosts = {info.host}, .drivers = {info.driver_version}});
        entries_.back().device = std::move(device);
      }
    }
  }

  void finish(Report& report) {
    bool shards_are_missing = false;
    for (Entry& entry : entries_) {
      DeviceInfo& info = entry.device.device;
      info.host = join(entry.hosts, ",");
      if (entry.hosts.size() > 1) {
        info.uuid = info.pci_bus_id = std::nullopt;
      } else if (!contains(info.host, ",")) {
        for (Result& result : entry.device.results) result.host.clear();
      }
      if (entry.drivers.size() > 1) {
        report.findings.push_back({Severity::problem, fmt::format("the shards of {} ran on different drivers: {}",
                                                                  info.device_class, join(entry.drivers, ", "))});
      }
      if (!entry.device.shards.empty()) shards_are_missing |= note_missing_shards(entry.device, report);
      report.devices.push_back(std::move(entry.device));
    }
    if (shards_are_missing) return;
    report.run.shards.reset();
    for (DeviceReport& device : report.devices) device.shards.clear();
  }

 private:
  struct Entry {
    DeviceReport device;
    std::string path;
    std::vector<std::string> hosts;
    std::vector<std::string> drivers;
  };

  // A shard joins a device that lacks it, and by choice one of its own host.
  std::optional<size_t> find_place(const std::vector<size_t>& alike, const DeviceReport& device) const {
    std::optional<size_t> found;
    for (const size_t place : alike) {
      const Entry& entry = entries_[place];
      const std::vector<unsigned>& held = entry.device.shards;
      const bool lacks_it =
          std::find_first_of(held.begin(), held.end(), device.shards.begin(), device.shards.end()) == held.end();
      const bool same_host = entry.hosts == std::vector{device.device.host};
      if (same_host && (lacks_it || entry.device.device.uuid == device.device.uuid)) return place;
      if (lacks_it && !found) found = place;
    }
    return found;
  }

  static void join_into(Entry& entry, const std::string& path, DeviceReport device) {
    std::vector<Result>& results = entry.device.results;
    const auto middle = results.insert(results.end(), std::make_move_iterator(device.results.begin()),
                                       std::make_move_iterator(device.results.end()));
    std::inplace_merge(results.begin(), middle, results.end(),
                       [](const Result& a, const Result& b) { return a.id < b.id; });
    const auto twice = std::adjacent_find(results.begin(), results.end(),
                                          [](const Result& a, const Result& b) { return a.id == b.id; });
    if (twice != results.end()) {
      throw UsageError(fmt::format("{} and {} both have a result for {} on {} of {}; 'clrun diff' compares two runs",
                                   entry.path, path, twice->id, device.device.id, device.device.host));
    }
    entry.device.shards.insert(entry.device.shards.end(), device.shards.begin(), device.shards.end());
    add_absent(entry.hosts, split(device.device.host, ','));
    add_absent(entry.drivers, {device.device.driver_version});
  }

  static bool note_missing_shards(const DeviceReport& device, Report& report) {
    constexpr size_t shards_named = 10;
    const std::set<unsigned> held(device.shards.begin(), device.shards.end());
    std::vector<std::string> missing;
    for (unsigned shard = 1; shard <= report.run.shards->count; ++shard) {
      if (!held.contains(shard)) missing.push_back(fmt::format("{}/{}", shard, report.run.shards->count));
    }
    if (missing.empty()) return false;
    report.findings.push_back(
        {Severity::untested, fmt::format("{}{} for {}", missing_shard_words, list_some(missing, shards_named),
                                         device.device.device_class)});
    return true;
  }

  std::vector<Entry> entries_;
  std::map<std::pair<std::string, size_t>, std::vector<size_t>> places_;
};

}  // namespace

Report merge_reports(std::vector<NamedReport> parts) {
  require_alike(parts);
  const auto order = [](const NamedReport& part) {
    const std::vector<DeviceReport>& devices = part.report.devices;
    const bool is_shard = !devices.empty() && !devices.front().shards.empty();
    return std::pair<unsigned, std::string_view>(is_shard ? devices.front().shards.front() : 0,
                                                 devices.empty() ? "" : std::string_view(devices.front().device.host));
  };
  std::stable_sort(parts.begin(), parts.end(), [&](const auto& a, const auto& b) { return order(a) < order(b); });

  Report merged{parts.front().report.run};
  merged.run.complete = true;
  DeviceMerger devices;
  std::set<std::tuple<std::string, DriverStatus, std::string>> drivers_seen;
  std::set<std::string> causes_seen;
  for (auto& [path, report] : parts) {
    // Shards that were missing from an earlier merge are counted afresh.
    if (std::erase_if(report.findings,
                      [](const Finding& each) { return each.cause.starts_with(missing_shard_words); }) > 0) {
      report.run.complete = true;
    }
    merge_run(merged.run, report.run);
    for (DriverInfo& driver : report.drivers) {
      if (drivers_seen.emplace(driver.library, driver.status, driver.message).second) merged.drivers.push_back(driver);
    }
    for (Finding& finding : report.findings) {
      // In a fleet, what went untested must say where.
      if (parts.size() > 1 && finding.severity >= Severity::missing) finding.cause = path + ": " + finding.cause;
      if (causes_seen.insert(finding.cause).second) merged.findings.push_back(std::move(finding));
    }
    devices.add(path, std::move(report.devices));
  }
  const bool was_sharded = merged.run.shards.has_value();
  devices.finish(merged);
  if (was_sharded) note_if_all_skipped(merged);
  merged.run.complete &= !merged.run.shards && summarize(merged)[Status::not_run] == 0;
  return merged;
}

}  // namespace clrun
