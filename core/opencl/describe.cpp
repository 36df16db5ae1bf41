#include "core/opencl/describe.h"

#include <CL/cl_ext.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <functional>

#include "core/opencl/properties.h"
#include "core/util/text.h"

namespace clrun {
namespace {

using Answer = std::vector<char>;

template <class T>
std::vector<T> elements_of(const Answer& answer) {
  std::vector<T> elements(answer.size() / sizeof(T));
  if (!elements.empty()) std::memcpy(elements.data(), answer.data(), elements.size() * sizeof(T));
  return elements;
}

template <class T>
std::vector<uint64_t> numbers_of(const Answer& answer) {
  const std::vector<T> numbers = elements_of<T>(answer);
  return {numbers.begin(), numbers.end()};
}

template <class T>
T value_of(const Answer& answer) {
  T value{};
  if (!answer.empty()) std::memcpy(&value, answer.data(), std::min(sizeof value, answer.size()));
  return value;
}

std::string text_of(std::span<const char> bytes) {
  return std::string(trim(std::string(bytes.begin(), std::find(bytes.begin(), bytes.end(), '\0'))));
}

std::string version_text(cl_version version) {
  return fmt::format("{}.{}.{}", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version), CL_VERSION_PATCH(version));
}

std::string constant_name(const PropertyRow& row, uint64_t value) {
  for (const NamedConstant& constant : row.values) {
    if (static_cast<uint64_t>(constant.value) == value) return std::string(constant.name);
  }
  return fmt::format("{:#x}", value);
}

std::string uuid_text(const Answer& answer) {
  std::string text;
  for (const cl_uchar byte : value_of<std::array<cl_uchar, CL_UUID_SIZE_KHR>>(answer)) {
    text += fmt::format("{:02x}", byte);
  }
  for (const size_t dash : {8, 13, 18, 23}) text.insert(dash, "-");
  return text;
}

PropertyValue decode(const PropertyRow& row, const Answer& answer) {
  std::vector<std::string> names;
  switch (row.type) {
    case PropertyType::boolean: return value_of<cl_bool>(answer) != CL_FALSE;
    case PropertyType::uint32: return uint64_t{value_of<cl_uint>(answer)};
    case PropertyType::uint64: return uint64_t{value_of<cl_ulong>(answer)};
    case PropertyType::size: return uint64_t{value_of<size_t>(answer)};
    case PropertyType::text: return text_of(answer);
    case PropertyType::words: return split(text_of(answer), ' ');
    case PropertyType::version: return version_text(value_of<cl_version>(answer));
    case PropertyType::choice: return constant_name(row, value_of<cl_uint>(answer));
    case PropertyType::uuid: return uuid_text(answer);
    case PropertyType::sizes: return numbers_of<size_t>(answer);
    case PropertyType::uint32s: return numbers_of<cl_uint>(answer);
    case PropertyType::pci_bus_info: {
      const auto bus = value_of<cl_device_pci_bus_info_khr>(answer);
      return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", bus.pci_domain, bus.pci_bus, bus.pci_device, bus.pci_function);
    }
    case PropertyType::texts:
      for (const char* text : elements_of<const char*>(answer)) {
        if (text != nullptr) names.emplace_back(text);
      }
      break;
    case PropertyType::versions:
      for (const cl_name_version& item : elements_of<cl_name_version>(answer)) {
        names.push_back(text_of(item.name) + " " + version_text(item.version));
      }
      break;
    case PropertyType::choices:
      for (const intptr_t choice : elements_of<intptr_t>(answer)) {
        if (choice != 0) names.push_back(constant_name(row, choice));
      }
      break;
    case PropertyType::flags:
      for (auto bits = value_of<cl_bitfield>(answer); bits != 0; bits &= bits - 1) {
        names.push_back(constant_name(row, bits & -bits));
      }
      break;
  }
  return names;
}

std::vector<Property> read_properties(std::span<const PropertyRow> table, cl_uint version_query,
                                      cl_uint extensions_query, const std::function<Answer(cl_uint)>& ask) {
  const Version version = std::max(Version::in_text(text_of(ask(version_query))), Version{1, 0});
  const std::vector<std::string> extensions = split(text_of(ask(extensions_query)), ' ');
  std::vector<Property> properties;
  for (const PropertyRow& row : table) {
    if (!row.applies(version, extensions)) continue;
    try {
      properties.push_back({std::string(row.query.name), decode(row, ask(row.query.value))});
    } catch (const ClError&) {
      // A refused query is for a test to report. It must not hide the device.
    }
  }
  return properties;
}

std::optional<std::string> text_property(const std::vector<Property>& properties, std::string_view name) {
  for (const Property& property : properties) {
    if (property.name == name) return std::get<std::string>(property.value);
  }
  return std::nullopt;
}

// A simulator may claim every type; it runs on the CPU.
DeviceType type_of(cl_device_type bits) {
  if ((bits & CL_DEVICE_TYPE_CPU) != 0) return DeviceType::cpu;
  if ((bits & CL_DEVICE_TYPE_GPU) != 0) return DeviceType::gpu;
  return (bits & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? DeviceType::accelerator : DeviceType::custom;
}

std::vector<cl_device_id> devices_of_type(cl_platform_id platform, cl_device_type type) {
  cl_uint count = 0;
  const cl_int code = CL(clGetDeviceIDs).status(platform, type, 0, nullptr, &count);
  if (code == CL_DEVICE_NOT_FOUND || (code != CL_SUCCESS && type == CL_DEVICE_TYPE_CUSTOM)) return {};
  if (code != CL_SUCCESS) throw ClError("clGetDeviceIDs", code);
  std::vector<cl_device_id> devices(count);
  if (count > 0) CL(clGetDeviceIDs)(platform, type, count, devices.data(), nullptr);
  return devices;
}

}  // namespace

std::vector<cl_device_id> devices_of(cl_platform_id platform) {
  std::vector<cl_device_id> devices = devices_of_type(platform, CL_DEVICE_TYPE_ALL);
  // CL_DEVICE_TYPE_ALL leaves out custom devices.
  for (cl_device_id custom : devices_of_type(platform, CL_DEVICE_TYPE_CUSTOM)) {
    if (std::find(devices.begin(), devices.end(), custom) == devices.end()) devices.push_back(custom);
  }
  return devices;
}

DeviceInfo describe_device(cl_platform_id platform, cl_device_id device) {
  DeviceInfo info;
  info.properties = read_properties(device_property_table(), CL_DEVICE_VERSION, CL_DEVICE_EXTENSIONS,
                                    [&](cl_uint query) { return CL(clGetDeviceInfo).get<Answer>(device, query); });
  info.platform = text_of(CL(clGetPlatformInfo).get<Answer>(platform, CL_PLATFORM_NAME));
  info.name = text_property(info.properties, "CL_DEVICE_NAME").value_or("");
  info.version = text_property(info.properties, "CL_DEVICE_VERSION").value_or("");
  info.driver_version = text_property(info.properties, "CL_DRIVER_VERSION").value_or("");
  info.pci_bus_id = text_property(info.properties, "CL_DEVICE_PCI_BUS_INFO_KHR");
  info.uuid = text_property(info.properties, "CL_DEVICE_UUID_KHR");
  if (info.uuid && info.uuid->find_first_not_of("0-") == std::string::npos) info.uuid.reset();
  info.type = type_of(CL(clGetDeviceInfo).get<cl_device_type>(device, CL_DEVICE_TYPE));
  info.device_class = device_class(info.platform, info.type, info.name);
  return info;
}

PlatformInfo describe_platform(cl_platform_id platform) {
  PlatformInfo info;
  info.properties = read_properties(platform_property_table(), CL_PLATFORM_VERSION, CL_PLATFORM_EXTENSIONS,
                                    [&](cl_uint query) { return CL(clGetPlatformInfo).get<Answer>(platform, query); });
  info.name = text_property(info.properties, "CL_PLATFORM_NAME").value_or("");
  info.version = text_property(info.properties, "CL_PLATFORM_VERSION").value_or("");
  for (cl_device_id device : devices_of(platform)) info.devices.push_back(describe_device(platform, device));
  return info;
}

}  // namespace clrun
