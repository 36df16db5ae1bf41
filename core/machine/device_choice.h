#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/machine/diagnosis.h"

namespace clrun {

// `pattern` is P:D, a type, a UUID, a PCI address, or part of the name of the device, its platform or its library.
bool matches_device(const std::string& pattern, const DeviceInfo& device);
bool is_device_id(const std::string& pattern);
bool names_library(const std::string& pattern, const std::string& library);

// Whether the run that made `report` would have tested such a device, had it been there.
std::function<bool(const DeviceInfo&)> wanted_by(const Report& report);

// As in --expect-devices gpu=8.
struct ExpectedDevices {
  std::string pattern;
  size_t count = 0;

  // Throws UsageError.
  static ExpectedDevices parse(const std::string& text);
};

struct DeviceChoice {
  std::vector<Target> targets;
  std::vector<Finding> findings;
};

DeviceChoice choose_devices(std::span<const Target> devices, const Wanted& wanted,
                            std::span<const ExpectedDevices> expected);

}  // namespace clrun
