// Versions and extensions must agree with each other.
#include <CL/cl_ext.h>

#include "core/opencl/describe.h"
#include "core/opencl/properties.h"
#include "core/util/text.h"
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::device {
namespace {

const std::string device_queries = api_spec("device-queries-table");

std::string name_in(const cl_name_version& item) { return {item.name, strnlen(item.name, sizeof item.name)}; }

std::vector<std::string> names_in(const Info& info, NamedConstant query) {
  std::vector<std::string> names;
  for (const cl_name_version& item : info.list<cl_name_version>(query)) names.push_back(name_in(item));
  return names;
}

// As "SPIR-V_1.2", with `separator` for the underscore.
std::vector<std::string> versioned_names_in(const Info& info, NamedConstant query, const char* separator) {
  std::vector<std::string> names;
  for (const cl_name_version& item : info.list<cl_name_version>(query)) {
    names.push_back(name_in(item) + separator + Version::of(item.version).text());
  }
  return names;
}

void expect_no_repeats(Test& t, std::string_view what, const std::vector<std::string>& names) {
  for (auto name = names.begin(); name != names.end(); ++name) {
    t.expect_or_warn(std::find(names.begin(), name, *name) == name, "{} has {} more than once", what, *name);
  }
}

Version check_version_text(Test& t, const Info& info, NamedConstant query, const std::string& prefix) {
  const std::string text = info.text(query);
  const Version version = Version::in_text(text);
  const std::string start = prefix + version.text();
  t.expect(text == start || text.starts_with(start + " "), "{} is {}, expected \"{}major.minor ...\"", query.name,
           show(text), prefix);
  t.expect_or_warn(text != start, "{} has no space after the version", query.name);
  return version;
}

void check_identity(Test& t, const Info& info, NamedConstant text, NamedConstant number, NamedConstant profile) {
  const Version version = check_version_text(t, info, text, "OpenCL ");
  if (version >= Version{3, 0})
    t.expect_value(number.name, Version::of(info.get<cl_version>(number)).text(), version.text());
  const std::string name = info.text(profile);
  t.expect(name == "FULL_PROFILE" || name == "EMBEDDED_PROFILE", "{} is {}", profile.name, show(name));
}

CLRUN_TEST("runtime/device/versions/platform", api_spec("platform-queries-table"), .cost = 0.001) {
  const Info platform = info_of(t, t.device().platform);
  check_identity(t, platform, CLRUN_NAMED(CL_PLATFORM_VERSION), CLRUN_NAMED(CL_PLATFORM_NUMERIC_VERSION),
                 CLRUN_NAMED(CL_PLATFORM_PROFILE));
  const Version version = Version::in_text(platform.text(CLRUN_NAMED(CL_PLATFORM_VERSION)));
  t.expect_or_warn(version >= t.device().version, "the platform is OpenCL {}, older than its device", version.text());
}

CLRUN_TEST("runtime/device/versions/device", device_queries, .cost = 0.001) {
  check_identity(t, info_of(t, t.device().id), CLRUN_NAMED(CL_DEVICE_VERSION), CLRUN_NAMED(CL_DEVICE_NUMERIC_VERSION),
                 CLRUN_NAMED(CL_DEVICE_PROFILE));
}

CLRUN_TEST("runtime/device/versions/language", device_queries,
           .requirements = {needs_version(1, 1), needs_claim(has_compiler, "a compiler")}, .cost = 0.001) {
  const Info info = info_of(t, t.device().id);
  const Version api = t.device().version;
  const Version language = check_version_text(t, info, CLRUN_NAMED(CL_DEVICE_OPENCL_C_VERSION), "OpenCL C ");
  const Version least = std::min(api, api.major == 2 ? Version{2, 0} : Version{1, 2});
  t.expect(language >= least, "CL_DEVICE_OPENCL_C_VERSION is {}, expected at least {}", language.text(), least.text());
  if (api < Version{3, 0}) return;
  const auto listed = versioned_names_in(info, CLRUN_NAMED(CL_DEVICE_OPENCL_C_ALL_VERSIONS), " ");
  for (const std::string& name : listed) t.expect(name.starts_with("OpenCL C "), "a language is called {}", show(name));
  for (const Version required : {Version{1, 0}, Version{1, 1}, Version{1, 2}, Version{3, 0}, api, language}) {
    t.expect(has_name(listed, "OpenCL C " + required.text()), "CL_DEVICE_OPENCL_C_ALL_VERSIONS lacks OpenCL C {}",
             required.text());
  }
}

CLRUN_TEST("runtime/device/versions/il", device_queries, .requirements = {needs_version(2, 1)}, .cost = 0.001) {
  const Info info = info_of(t, t.device().id);
  const Version api = t.device().version;
  const auto listed = split(info.text(CLRUN_NAMED(CL_DEVICE_IL_VERSION)), ' ');
  unsigned required = api == Version{2, 1} || t.device().has("cl_khr_il_program") ? 1 : 0;
  if (api == Version{2, 2}) required = 3;
  if (api >= Version{3, 1}) required = 5;
  for (unsigned minor = 0; minor < required; ++minor) {
    t.expect(has_name(listed, fmt::format("SPIR-V_1.{}", minor)), "CL_DEVICE_IL_VERSION lacks SPIR-V_1.{}", minor);
  }
  if (api < Version{3, 0}) return;
  expect_same_names(t, "CL_DEVICE_ILS_WITH_VERSION",
                    versioned_names_in(info, CLRUN_NAMED(CL_DEVICE_ILS_WITH_VERSION), "_"), listed);
}

void check_lists_match(Test& t, const Info& info, NamedConstant text, char separator, NamedConstant with_versions) {
  const auto names = names_in(info, with_versions);
  expect_same_names(t, with_versions.name, names, split(info.text(text), separator));
  expect_no_repeats(t, with_versions.name, names);
}

CLRUN_TEST("runtime/device/extensions/lists", device_queries, .requirements = {needs_version(3, 0)}, .cost = 0.001) {
  const Info info = info_of(t, t.device().id);
  check_lists_match(t, info_of(t, t.device().platform), CLRUN_NAMED(CL_PLATFORM_EXTENSIONS), ' ',
                    CLRUN_NAMED(CL_PLATFORM_EXTENSIONS_WITH_VERSION));
  check_lists_match(t, info, CLRUN_NAMED(CL_DEVICE_EXTENSIONS), ' ', CLRUN_NAMED(CL_DEVICE_EXTENSIONS_WITH_VERSION));
  check_lists_match(t, info, CLRUN_NAMED(CL_DEVICE_BUILT_IN_KERNELS), ';',
                    CLRUN_NAMED(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION));
}

CLRUN_TEST("runtime/device/extensions/required", api_spec("required-opencl-extensions"),
           .requirements = {needs_version(1, 1)}, .cost = 0.001) {
  const Device& device = t.device();
  const auto require_if = [&](bool is_required, std::string_view names) {
    if (!is_required) return;
    for (const std::string& name : split(names, ' ')) {
      t.expect(device.has("cl_khr_" + name), "CL_DEVICE_EXTENSIONS lacks cl_khr_{}", name);
    }
  };
  require_if(true,
             "byte_addressable_store global_int32_base_atomics global_int32_extended_atomics local_int32_base_atomics "
             "local_int32_extended_atomics");
  require_if(device.version.major == 2 && device.has("__opencl_c_images"),
             "3d_image_writes depth_images image2d_from_buffer");
  require_if(device.version >= Version{3, 1},
             "device_uuid extended_bit_ops integer_dot_product spirv_queries subgroup_extended_types subgroup_rotate "
             "subgroup_shuffle subgroup_shuffle_relative suggested_local_work_size");
}

// A program can ask the devices instead, so a gap is a warning.
CLRUN_TEST("runtime/device/extensions/platform", api_spec("platform-queries-table"), .cost = 0.001) {
  const auto listed = split(info_of(t, t.device().platform).text(CLRUN_NAMED(CL_PLATFORM_EXTENSIONS)), ' ');
  std::vector<std::string> missing = t.device().extensions;
  for (cl_device_id id : devices_of(t.device().platform)) {
    const Device other(t.device().platform, id);
    std::erase_if(missing, [&](const std::string& name) { return !other.has(name) || has_name(listed, name); });
  }
  t.expect_or_warn(missing.empty(), "CL_PLATFORM_EXTENSIONS lacks {} that every device has, such as {}",
                   counted(missing.size(), "extension"), missing.empty() ? "" : missing.front());
}

constexpr std::pair<const char*, const char*> extension_functions[] = {
    {"cl_khr_create_command_queue", "clCreateCommandQueueWithPropertiesKHR"},
    {"cl_khr_il_program", "clCreateProgramWithILKHR"},
    {"cl_khr_subgroups", "clGetKernelSubGroupInfoKHR"},
    {"cl_khr_suggested_local_work_size", "clGetKernelSuggestedLocalWorkSizeKHR"},
    {"cl_khr_terminate_context", "clTerminateContextKHR"},
    {"cl_khr_semaphore", "clCreateSemaphoreWithPropertiesKHR"},
    {"cl_khr_external_memory", "clEnqueueAcquireExternalMemObjectsKHR"},
    {"cl_khr_external_semaphore", "clGetSemaphoreHandleForTypeKHR"},
    {"cl_khr_command_buffer", "clCreateCommandBufferKHR"},
    {"cl_khr_command_buffer_mutable_dispatch", "clUpdateMutableCommandsKHR"},
    {"cl_ext_buffer_device_address", "clSetKernelArgDevicePointerEXT"},
};

CLRUN_TEST("runtime/device/extensions/functions", api_spec("getting-opencl-api-extension-function-pointers"),
           .requirements = {needs_version(1, 2)}, .cost = 0.001) {
  const auto is_found = [&](const char* name) {
    const WatchedCall watched("clGetExtensionFunctionAddressForPlatform");
    return clGetExtensionFunctionAddressForPlatform(t.device().platform, name) != nullptr;
  };
  for (const auto& [extension, function] : extension_functions) {
    if (!t.device().has(extension)) continue;
    t.expect(is_found(function), "the device claims {}, but the platform has no {}", extension, function);
  }
  t.expect_or_warn(!is_found("clNoSuchFunctionKHR"), "the platform has an address for a function that does not exist");
}

}  // namespace
}  // namespace clrun::runtime::device
