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
  untested,  // something that should have been tested was not
};
constexpr std::array<std::string_view, 3> names_of(Severity /*unused*/) { return {"note", "problem", "untested"}; }

// Something about the machine or the run, as opposed to a test's result.
struct Finding {
  Severity severity = Severity::note;
  std::string cause;
  std::string cure;
};

struct RunInfo {
  Level level = Level::quick;
  uint64_t seed = 1;
  std::string started;
  double seconds = 0;
  bool complete = false;
  std::vector<std::string> selectors;
  std::vector<std::string> excluded;
  std::map<std::string, std::string> environment;
};

struct DeviceReport {
  DeviceInfo device;
  std::vector<Result> results;  // sorted by id
};

struct Report {
  RunInfo run;
  std::vector<DriverInfo> drivers;
  std::vector<Finding> findings;
  std::vector<DeviceReport> devices;
};

class Summary {
 public:
  void add(Status status) { ++counts_[static_cast<size_t>(status)]; }
  size_t operator[](Status status) const { return counts_[static_cast<size_t>(status)]; }
  size_t total() const;
  size_t gone_wrong() const;

 private:
  std::array<size_t, names_of(Status{}).size()> counts_{};
};

Summary summarize(const Report& report);

constexpr int exit_success = 0;
constexpr int exit_failure = 1;
constexpr int exit_usage = 2;
constexpr int exit_untested = 3;
constexpr int exit_signal_base = 128;

bool any_untested(std::span<const Finding> findings);
int exit_code(const Report& report, bool strict);

}  // namespace clrun
