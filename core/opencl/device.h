#pragma once

#include <CL/cl.h>

#include <compare>
#include <string>
#include <string_view>
#include <vector>

#include "core/opencl/call.h"

namespace clrun {

struct Version {
  unsigned major = 0;
  unsigned minor = 0;

  // The first "N.M" in a version string; 0.0 when there is none.
  static Version in_text(std::string_view text);
  static Version of(cl_version packed) { return {CL_VERSION_MAJOR(packed), CL_VERSION_MINOR(packed)}; }
  std::string text() const;
  auto operator<=>(const Version&) const = default;
};

// What a device claims. Tests ask this, and never who made it.
struct Device {
  Device(cl_platform_id platform_id, cl_device_id device_id);

  template <class T>
  T info(cl_device_info name) const {
    return CL(clGetDeviceInfo).get<T>(id, name);
  }

  // An extension, such as "cl_khr_fp16", or an OpenCL C feature, such as "__opencl_c_int64". For a device before
  // OpenCL 3.0, features follow from its version and its other answers.
  bool has(std::string_view extension_or_feature) const;

  // Whether it can compute with an OpenCL C scalar type, such as "double".
  bool has_type(std::string_view name) const;

  // "-cl-std=..." for its newest OpenCL C. Without that option a program is OpenCL C 1.x.
  std::string newest_language_option() const;

  cl_platform_id platform;
  cl_device_id id;
  Version version;
  Version newest_language;
  std::vector<std::string> extensions;
  std::vector<std::string> features;
  bool embedded_profile;
  bool has_compiler;
  cl_uint address_bits;
  size_t max_group_size;
  std::vector<size_t> max_item_sizes;
  cl_ulong max_allocation;
  size_t base_alignment;  // in bytes
};

}  // namespace clrun
