#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/model/report.h"
#include "core/report/console.h"

namespace clrun {

// In the order in which they are shown.
enum class Difference { broke, slower, vanished, mended, appeared, changed };
constexpr std::array<std::string_view, 6> names_of(Difference /*unused*/) {
  return {"broke", "slower", "vanished", "mended", "appeared", "changed"};
}

// These point into the two reports.
struct TestDiff {
  Difference difference;
  const Result* before;  // null when it appeared
  const Result* now;     // null when it vanished
  std::string detail;

  const std::string& id() const { return (now != nullptr ? now : before)->id; }
};

struct DeviceDiff {
  std::string label;
  const DeviceInfo* before;  // null when it appeared
  const DeviceInfo* now;     // null when it vanished
  std::vector<TestDiff> tests;
};

struct ReportDiff {
  std::vector<std::string> notes;
  std::vector<DeviceDiff> devices;

  size_t count(Difference difference) const;  // of tests, and of devices that appeared or vanished
  bool has_regression() const {
    return count(Difference::broke) + count(Difference::slower) + count(Difference::vanished) > 0;
  }
};

ReportDiff diff_reports(const Report& before, const Report& now, bool strict);

void print_diff(Console& console, const ReportDiff& diff, bool every_test);
std::string diff_markdown(const ReportDiff& diff);
std::string diff_json(const ReportDiff& diff);

}  // namespace clrun
