#include "core/opencl/device.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "core/util/text.h"

namespace clrun {
namespace {

std::vector<std::string> features_before_3_0(const Device& device) {
  std::vector<std::string> features;
  const auto add_if = [&](bool claimed, std::string_view names) {
    if (!claimed) return;
    for (const std::string& name : split(names, ' ')) features.push_back("__opencl_c_" + name);
  };
  const bool images = device.info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) != CL_FALSE;
  const bool language_2 = device.newest_language >= Version{2, 0};
  add_if(!device.embedded_profile || device.has("cles_khr_int64"), "int64");
  add_if(device.has("cl_khr_fp64"), "fp64");
  add_if(images, "images");
  add_if(device.has("cl_khr_3d_image_writes"), "3d_image_writes");
  add_if(images && language_2, "read_write_images");
  add_if(language_2 && device.has("cl_khr_subgroups"), "subgroups");
  add_if(language_2,
         "atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device atomic_scope_all_devices device_enqueue "
         "generic_address_space pipes program_scope_global_variables work_group_collective_functions");
  return features;
}

}  // namespace

Version Version::in_text(std::string_view text) {
  const std::string number(text.substr(std::min(text.find_first_of("0123456789"), text.size())));
  Version found;
  return std::sscanf(number.c_str(), "%4u.%4u", &found.major, &found.minor) == 2 ? found : Version{};
}

std::string Version::text() const { return fmt::format("{}.{}", major, minor); }

Device::Device(cl_platform_id platform_id, cl_device_id device_id)
    : platform(platform_id),
      id(device_id),
      version(Version::in_text(info<std::string>(CL_DEVICE_VERSION))),
      newest_language(version >= Version{1, 1} ? Version::in_text(info<std::string>(CL_DEVICE_OPENCL_C_VERSION))
                                               : version),
      extensions(split(info<std::string>(CL_DEVICE_EXTENSIONS), ' ')),
      embedded_profile(info<std::string>(CL_DEVICE_PROFILE) == "EMBEDDED_PROFILE"),
      has_compiler(info<cl_bool>(CL_DEVICE_COMPILER_AVAILABLE) != CL_FALSE),
      address_bits(info<cl_uint>(CL_DEVICE_ADDRESS_BITS)),
      max_group_size(info<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE)),
      max_item_sizes(info<std::vector<size_t>>(CL_DEVICE_MAX_WORK_ITEM_SIZES)),
      max_allocation(info<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE)),
      base_alignment(info<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8) {
  if (version < Version{3, 0}) {
    features = features_before_3_0(*this);
    return;
  }
  for (const cl_name_version& language : info<std::vector<cl_name_version>>(CL_DEVICE_OPENCL_C_ALL_VERSIONS)) {
    newest_language = std::max(newest_language, Version::of(language.version));
  }
  for (const cl_name_version& feature : info<std::vector<cl_name_version>>(CL_DEVICE_OPENCL_C_FEATURES)) {
    features.emplace_back(feature.name, std::find(std::begin(feature.name), std::end(feature.name), '\0'));
  }
}

bool Device::has(std::string_view extension_or_feature) const {
  const std::vector<std::string>& claims = extension_or_feature.starts_with("__") ? features : extensions;
  return std::find(claims.begin(), claims.end(), extension_or_feature) != claims.end();
}

bool Device::has_type(std::string_view name) const {
  if (name == "half") return has("cl_khr_fp16");
  if (name == "double") return has("cl_khr_fp64");
  if (name == "long" || name == "ulong") return !embedded_profile || has("cles_khr_int64") || has("__opencl_c_int64");
  return true;
}

std::string Device::newest_language_option() const {
  return newest_language >= Version{1, 1} ? "-cl-std=CL" + newest_language.text() : "";
}

}  // namespace clrun
