#include "core/machine/device_choice.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/util/errors.h"
#include "core/util/numbers.h"
#include "core/util/text.h"

namespace clrun {
namespace {

size_t count_matching(const std::string& pattern, std::span<const Target> devices) {
  return std::count_if(devices.begin(), devices.end(),
                       [&](const Target& target) { return matches_device(pattern, target.device); });
}

std::string label(const DeviceInfo& device) { return fmt::format("{} ({})", device.id, device.name); }

Finding unmatched(const std::string& pattern, std::span<const Target> devices) {
  std::vector<std::string> names;
  for (const Target& target : devices) {
    const DeviceInfo& device = target.device;
    names.insert(names.end(), {device.id, std::string(name_of(device.type)), device.name, device.platform});
    for (const std::string& word : split(device.name + " " + device.platform, ' ')) {
      if (word.size() > 2) names.push_back(word);
    }
  }
  return {Severity::untested, fmt::format("no device matches '{}'", pattern),
          names.empty()
              ? ""
              : fmt::format("Nearest: {}. 'clrun devices' lists them all.", join(nearest(pattern, names), ", "))};
}

void choose_default(std::span<const Target> devices, DeviceChoice& choice) {
  auto chosen = std::find_if(devices.begin(), devices.end(),
                             [](const Target& target) { return target.device.type == DeviceType::gpu; });
  if (chosen == devices.end()) chosen = devices.begin();
  choice.targets.push_back(*chosen);
  std::vector<std::string> others;
  for (const Target& target : devices) {
    if (&target != &*chosen) others.push_back(label(target.device));
  }
  if (!others.empty()) {
    choice.findings.push_back({Severity::note, "left out: " + join(others, ", "), "--all-devices tests them too."});
  }
}

}  // namespace

// A lone small number is half an id, and must not match the digits of a version.
bool is_device_id(const std::string& pattern) {
  return pattern.find_first_not_of("0123456789:") == std::string::npos &&
         (contains(pattern, ":") || pattern.size() <= 2);
}

std::function<bool(const DeviceInfo&)> wanted_by(const Report& report) {
  const bool has_gpu = std::any_of(report.devices.begin(), report.devices.end(),
                                   [](const DeviceReport& each) { return each.device.type == DeviceType::gpu; });
  return [&run = report.run, has_gpu](const DeviceInfo& known) {
    if (run.all_devices) return true;
    if (run.device_patterns.empty()) return known.type == DeviceType::gpu && !has_gpu;
    // An id or an address stands for one device, which the run has.
    const DeviceInfo kind{.platform = known.platform, .name = known.name, .type = known.type, .library = known.library};
    return std::any_of(run.device_patterns.begin(), run.device_patterns.end(),
                       [&](const std::string& pattern) { return matches_device(pattern, kind); });
  };
}

bool names_library(const std::string& pattern, const std::string& library) {
  const std::string name = library.substr(library.rfind('/') + 1);
  return contains_ignoring_case(name.substr(0, name.find(".so")), pattern);
}

bool matches_device(const std::string& pattern, const DeviceInfo& device) {
  const std::string wanted = lowercase(pattern);
  // A type is not looked for in names, or "cpu" would choose a GPU whose name mentions one.
  if (const auto type = from_name<DeviceType>(wanted)) return device.type == *type;
  if (wanted == device.id) return true;
  // nvidia-smi writes GPU-<uuid> and a domain of eight digits; lspci leaves out a domain of 0.
  if (device.uuid && (wanted == *device.uuid || wanted == "gpu-" + *device.uuid)) return true;
  if (const auto& address = device.pci_bus_id;
      address && (wanted == *address || wanted == "0000" + *address || "0000:" + wanted == *address)) {
    return true;
  }
  return !is_device_id(wanted) &&
         (contains_ignoring_case(device.name, wanted) || contains_ignoring_case(device.platform, wanted) ||
          names_library(wanted, device.library));
}

ExpectedDevices ExpectedDevices::parse(const std::string& text) {
  const size_t equals = text.rfind('=');
  const auto count = parse_number<decltype(ExpectedDevices::count)>(text.substr(equals + 1));
  if (equals == std::string::npos || equals == 0 || !count) {
    throw UsageError(fmt::format("--expect-devices takes DEVICE=COUNT, such as gpu=8, not '{}'", text));
  }
  return {text.substr(0, equals), *count};
}

DeviceChoice choose_devices(std::span<const Target> devices, const Wanted& wanted,
                            std::span<const ExpectedDevices> expected) {
  DeviceChoice choice;
  for (const Target& target : devices) {
    const auto matches = [&](const std::string& pattern) { return matches_device(pattern, target.device); };
    if (wanted.all_devices || std::any_of(wanted.patterns.begin(), wanted.patterns.end(), matches)) {
      choice.targets.push_back(target);
    }
  }
  if (!wanted.all_devices && wanted.patterns.empty() && !devices.empty()) choose_default(devices, choice);
  for (const std::string& pattern : wanted.patterns) {
    if (count_matching(pattern, devices) > 0) continue;
    choice.findings.push_back(unmatched(pattern, devices));
  }
  for (const ExpectedDevices& expectation : expected) {
    const size_t found = count_matching(expectation.pattern, devices);
    if (found >= expectation.count) continue;
    choice.findings.push_back(
        {Severity::untested, fmt::format("expected {} matching '{}', found {}", counted(expectation.count, "device"),
                                         expectation.pattern, found)});
  }
  return choice;
}

}  // namespace clrun
