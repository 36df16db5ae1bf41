#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/model/device.h"
#include "core/model/result.h"
#include "core/model/settings.h"

namespace clrun {

constexpr int report_schema_version = 1;

enum class Severity {
  note,      // nothing to mend
  problem,   // worth mending, but every device can be tested
  missing,   // the baseline has a device or a test that the run should have had
  untested,  // something that should have been tested was not
};
constexpr std::array<std::string_view, 4> names_of(Severity /*unused*/) {
  return {"note", "problem", "missing", "untested"};
}

// Something about the machine or the run, as opposed to a test's result.
struct Finding {
  Severity severity = Severity::note;
  std::string cause;
  std::string cure;
};

constexpr unsigned most_shards = 100'000;

// Part of a run that was split, or several parts that were merged.
struct Shards {
  unsigned count = 1;
  std::string plan;  // a digest of all the tests that were split, which tells the shards of one run from another's

  bool operator==(const Shards&) const = default;
};

struct RunInfo {
  Level level = Level::quick;
  uint64_t seed = 1;
  std::string started;
  double seconds = 0;
  bool complete = false;
  std::vector<std::string> selectors;
  std::vector<std::string> excluded;
  bool all_devices = false;
  std::vector<std::string> device_patterns;
  std::map<std::string, std::string> environment;
  std::optional<Shards> shards;
  std::string baseline;  // the file's name
};

struct DeviceReport {
  DeviceInfo device;
  std::vector<Result> results;   // sorted by id
  std::vector<unsigned> shards;  // those that the results cover, from 1; none when they are not split

  const Result* find(std::string_view id) const;
};

struct Report {
  RunInfo run;
  std::vector<DriverInfo> drivers;
  std::vector<Finding> findings;
  std::vector<DeviceReport> devices;
};

class Summary {
 public:
  void add(const Result& result);
  size_t operator[](Status status) const { return counts_[static_cast<size_t>(status)]; }
  size_t total() const;
  size_t counting_against() const { return against_; }  // warnings aside
  size_t known() const { return known_; }

 private:
  std::array<size_t, names_of(Status{}).size()> counts_{};
  size_t against_ = 0;
  size_t known_ = 0;
};

Summary summarize(const Report& report);

// A run in which nothing but skips happened has no verdict. One shard alone cannot tell.
void note_if_all_skipped(Report& report);

constexpr int exit_success = 0;
constexpr int exit_failure = 1;
constexpr int exit_usage = 2;
constexpr int exit_untested = 3;
constexpr int exit_signal_base = 128;

bool any_untested(std::span<const Finding> findings);
int exit_code(const Report& report, bool strict);

}  // namespace clrun
