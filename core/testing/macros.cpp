#include "core/testing/macros.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/util/text.h"

namespace clrun {
namespace {

constexpr std::string_view common_extensions =
    "3d_image_writes byte_addressable_store extended_bit_ops fp16 fp64 global_int32_base_atomics "
    "global_int32_extended_atomics int64_base_atomics int64_extended_atomics integer_dot_product "
    "local_int32_base_atomics local_int32_extended_atomics subgroup_ballot subgroup_clustered_reduce "
    "subgroup_extended_types subgroup_non_uniform_arithmetic subgroup_non_uniform_vote subgroup_rotate "
    "subgroup_shuffle subgroup_shuffle_relative";

constexpr std::string_view common_features =
    "3d_image_writes atomic_order_acq_rel atomic_order_seq_cst atomic_scope_all_devices atomic_scope_device "
    "device_enqueue fp64 generic_address_space images int64 integer_dot_product_input_4x8bit "
    "integer_dot_product_input_4x8bit_packed pipes program_scope_global_variables read_write_images subgroups "
    "work_group_collective_functions";

cl_int macro_value(Version version) { return 100 * version.major + 10 * version.minor; }

std::vector<std::string> macro_names(std::string_view prefix, std::string_view common, std::string_view more) {
  std::vector<std::string> names = split(fmt::format("{} {}", common, more), ' ');
  for (std::string& name : names) name.insert(0, prefix);
  std::ranges::sort(names);
  return names;
}

}  // namespace

bool lists_language(const Device& device, Version language) {
  if (!device.has_compiler) return false;
  if (device.version < Version{3, 0}) return language <= device.newest_language;
  const auto listed = device.info<std::vector<cl_name_version>>(CL_DEVICE_OPENCL_C_ALL_VERSIONS);
  return std::ranges::any_of(listed,
                             [&](const cl_name_version& item) { return Version::of(item.version) == language; });
}

Version default_language(const Device& device) { return std::min(device.newest_language, Version{1, 2}); }

bool has_exact_version_macro(const Device& device) { return device.version <= Version{2, 0}; }

std::vector<PredefinedMacro> version_macros(const Device& device, Version language) {
  std::vector<PredefinedMacro> macros;
  if (has_exact_version_macro(device)) macros.push_back({"__OPENCL_VERSION__", macro_value(device.version)});
  if (language >= Version{1, 2}) macros.push_back({"__OPENCL_C_VERSION__", macro_value(language)});
  for (const Version known : language_versions) {
    if (known > language) break;
    macros.push_back({fmt::format("CL_VERSION_{}_{}", known.major, known.minor), macro_value(known)});
  }
  return macros;
}

std::vector<PredefinedMacro> device_macros(const Device& device) {
  const auto one_if = [&](cl_device_info query) {
    return device.info<cl_bool>(query) != CL_FALSE ? std::optional<cl_int>(1) : std::nullopt;
  };
  return {{"__ENDIAN_LITTLE__", one_if(CL_DEVICE_ENDIAN_LITTLE)},
          {"__IMAGE_SUPPORT__", one_if(CL_DEVICE_IMAGE_SUPPORT)},
          {"__FAST_RELAXED_MATH__", std::nullopt}};
}

std::vector<std::string> extension_macros(std::string_view more) {
  return macro_names("cl_khr_", common_extensions, more);
}

std::vector<std::string> feature_macros(std::string_view more) {
  return macro_names("__opencl_c_", common_features, more);
}

}  // namespace clrun
