#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/report.h"

namespace clrun {

// What is known of one device, or of every class that matches a glob.
struct KnownResults {
  DeviceInfo device;
  std::map<std::string, Result, std::less<>> by_id;
  std::vector<Result> by_glob;

  // Selectors. A test that is in `tested` and not in `untested` passed, unless it is listed.
  std::vector<std::string> tested;
  std::vector<std::string> untested;

  const Result* find(const std::string& id) const;
};

struct Baseline {
  std::string path;
  std::optional<Level> level;
  std::optional<uint64_t> seed;
  std::optional<std::vector<std::string>> selectors;  // of the run, when it is a report
  std::vector<KnownResults> devices;
  std::vector<KnownResults> general;  // whose class is a glob
};

// A report, or the text form. Throws UsageError.
Baseline read_baseline(const std::string& path);

// Throws UsageError when the baseline is of another level or seed.
void require_comparable(const Baseline& baseline, Level level, uint64_t seed);

// What a run set out to test, beyond what its report says.
struct Intent {
  std::function<bool(const DeviceInfo&)> wants_device = [](const DeviceInfo& /*device*/) { return true; };
  // True for a test that may be absent on purpose, such as one of another shard.
  std::function<bool(const std::string& id)> accounts_for = [](const std::string& /*id*/) { return false; };
};

// A baseline, with each device of a run matched to what is known of it.
class BaselineCheck {
 public:
  BaselineCheck(const Baseline& baseline, std::span<const DeviceInfo* const> devices);

  // Sets the standing of a result of the device at this place.
  void judge(size_t device, Result& result) const;

  // Judges every result, and adds a finding for what is missing. The report has the devices that were matched.
  void apply(Report& report, const Intent& intent) const;

 private:
  const Result* known_result(size_t device, const std::string& id) const;
  void find_missing_devices(Report& report, const Intent& intent) const;
  std::vector<std::string> missing_tests(const Report& report, size_t device, const Intent& intent) const;

  const Baseline& baseline_;
  std::vector<std::vector<const KnownResults*>> sources_;  // for each device, the most particular first
};

}  // namespace clrun
