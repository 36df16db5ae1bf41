#pragma once

#include <span>
#include <string_view>

#include "core/model/device.h"
#include "core/opencl/constant.h"
#include "core/opencl/device.h"

namespace clrun {

enum class PropertyType {
  boolean,
  uint32,
  uint64,
  size,
  sizes,
  uint32s,
  text,
  words,         // text that is a list with spaces between
  texts,         // const char*[]
  version,       // cl_version
  versions,      // cl_name_version[]
  choice,        // a cl_uint that is one of `values`
  choices,       // an array of intptr_t, each one of `values`
  flags,         // a cl_bitfield of `values`
  uuid,          //
  pci_bus_info,  //
};

// Queries that are newer than the OpenCL 3.0 headers.
constexpr NamedConstant device_spirv_instruction_sets = {0x12B9, "CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS"};
constexpr NamedConstant device_spirv_extensions = {0x12BA, "CL_DEVICE_SPIRV_EXTENSIONS"};
constexpr NamedConstant device_spirv_capabilities = {0x12BB, "CL_DEVICE_SPIRV_CAPABILITIES"};
constexpr NamedConstant device_kernel_clock_capabilities = {0x1076, "CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR"};

// One query of a platform or a device. It applies from version `since`, or where `extension` is claimed.
struct PropertyRow {
  NamedConstant query;
  PropertyType type;
  Version since = {1, 0};
  std::string_view extension = {};
  std::span<const NamedConstant> values = {};

  bool applies(Version version, std::span<const std::string> extensions) const;
};

std::span<const PropertyRow> platform_property_table();
std::span<const PropertyRow> device_property_table();

}  // namespace clrun
