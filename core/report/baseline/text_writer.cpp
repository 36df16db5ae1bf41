#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "core/model/selector.h"
#include "core/report/baseline/text_form.h"
#include "core/report/change.h"
#include "core/util/text.h"

namespace clrun {
namespace {

std::string setting_line(std::string_view key, std::string_view value) {
  return value.empty() ? "" : fmt::format("{} = {}\n", key, printable(value));
}

std::string result_line(const Result& result) {
  const bool is_flake = result.status == Status::flaky && worst_status(result) == Status::fail;
  std::string status(is_flake ? "flake" : name_of(worst_status(result)));
  status[0] = static_cast<char>(std::toupper(status[0]));
  std::string line = result.id + "," + status;
  if (result.status == Status::fail) {
    if (!result.widths.empty()) line += ",widths=" + widths_text(result.widths);
    if (result.accuracy) line += fmt::format(",ulp={}", result.accuracy->worst_ulp);
  }
  return line + "\n";
}

// Selectors that cover the device's results. A path's tests are covered by the id of their file.
std::vector<std::string> covering_selectors(const RunInfo& run, const DeviceReport& device) {
  std::set<std::string> selectors;
  for (const Result& result : device.results) {
    const auto used = std::find_if(run.selectors.begin(), run.selectors.end(),
                                   [&](const std::string& selector) { return selects(selector, result.id); });
    const bool by_default = run.selectors.empty() && runs_by_default(suite_of(result.id));
    selectors.insert(by_default                    ? std::string(suite_of(result.id))
                     : used != run.selectors.end() ? *used
                                                   : result.id.substr(0, result.id.rfind('/')));
  }
  return {selectors.begin(), selectors.end()};
}

}  // namespace

std::string baseline_text(const Report& report) {
  std::string text = "# Known results, for clrun --baseline. Whatever was tested and is not listed passed.\n";
  text += fmt::format("level = {}\nseed = {}\n", name_of(report.run.level), report.run.seed);
  std::map<std::string_view, size_t> class_sizes;
  std::set<std::string_view> hosts;
  for (const DeviceReport& each : report.devices) {
    ++class_sizes[each.device.device_class];
    hosts.insert(each.device.host);
  }
  for (const DeviceReport& each : report.devices) {
    const DeviceInfo& device = each.device;
    text += fmt::format("\n[{}]\n", printable(device.device_class)) + setting_line("driver", device.driver_version);
    if (class_sizes[device.device_class] > 1 || hosts.size() > 1) {
      text += setting_line("host", device.host) + setting_line("uuid", device.uuid.value_or("")) +
              setting_line("pci_bus_id", device.pci_bus_id.value_or(""));
    }
    text += setting_line("tested", join(covering_selectors(report.run, each), " "));
    text += setting_line("untested", join(report.run.excluded, " "));
    for (const Result& result : each.results) {
      if (result.status != Status::pass) text += result_line(result);
    }
  }
  return text;
}

}  // namespace clrun
