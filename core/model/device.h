#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/model/enum_names.h"

namespace clrun {

enum class DeviceType { cpu, gpu, accelerator, custom };
constexpr std::array<std::string_view, 4> names_of(DeviceType /*unused*/) {
  return {"cpu", "gpu", "accelerator", "custom"};
}

using PropertyValue = std::variant<bool, uint64_t, std::string, std::vector<uint64_t>, std::vector<std::string>>;

struct Property {
  std::string name;  // as in the specification: CL_DEVICE_NAME
  PropertyValue value;
};

struct DeviceInfo {
  std::string id;  // P:D
  std::string host;
  std::string device_class;
  std::optional<std::string> uuid;
  std::optional<std::string> pci_bus_id;
  std::string platform;
  std::string name;
  DeviceType type = DeviceType::cpu;
  std::string driver_version;
  std::string version;
  std::string library;  // of its driver
  std::vector<Property> properties;

  // 0 when the device does not have the property.
  uint64_t number(std::string_view property) const;
};

struct PlatformInfo {
  std::string name;
  std::string version;
  std::vector<Property> properties;
  std::vector<DeviceInfo> devices;
};

enum class DriverStatus { ok, empty, unloadable, crash, timeout };
constexpr std::array<std::string_view, 5> names_of(DriverStatus /*unused*/) {
  return {"ok", "empty", "unloadable", "crash", "timeout"};
}

constexpr bool is_broken(DriverStatus status) { return status != DriverStatus::ok && status != DriverStatus::empty; }

struct DriverInfo {
  std::string library;
  DriverStatus status = DriverStatus::unloadable;
  std::string registered_by;  // an .icd file or an environment variable
  std::string message;
  std::string output;  // the end of what it printed, if it is broken
};

// Leaves out versions and the host's processor, so that it survives an upgrade and a move to another machine.
std::string device_class(std::string_view platform, DeviceType type, std::string_view name);

}  // namespace clrun
