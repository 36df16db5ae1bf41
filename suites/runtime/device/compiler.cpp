// The compiler's macros must agree with what the device claims, in each version of OpenCL C.
#include <map>

#include "core/util/text.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::device {
namespace {

// The extensions that change the language, so that each has a macro if and only if it is claimed.
constexpr std::string_view language_extensions =
    "3d_image_writes async_work_group_copy_fence byte_addressable_store depth_images extended_async_copies "
    "extended_bit_ops fp16 fp64 gl_msaa_sharing global_int32_base_atomics global_int32_extended_atomics "
    "int64_base_atomics int64_extended_atomics integer_dot_product kernel_clock local_int32_base_atomics "
    "local_int32_extended_atomics mipmap_image mipmap_image_writes srgb_image_writes subgroup_ballot "
    "subgroup_clustered_reduce subgroup_extended_types subgroup_non_uniform_arithmetic subgroup_non_uniform_vote "
    "subgroup_rotate subgroup_shuffle subgroup_shuffle_relative subgroups work_group_uniform_arithmetic";

constexpr std::string_view language_features =
    "3d_image_writes atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device atomic_scope_all_devices "
    "device_enqueue fp64 generic_address_space images int64 integer_dot_product_input_4x8bit "
    "integer_dot_product_input_4x8bit_packed kernel_clock_scope_device kernel_clock_scope_sub_group "
    "kernel_clock_scope_work_group pipes program_scope_global_variables read_write_images subgroups "
    "work_group_collective_functions";

constexpr std::string_view device_macros =
    "__OPENCL_VERSION__ __OPENCL_C_VERSION__ __ENDIAN_LITTLE__ __IMAGE_SUPPORT__ __EMBEDDED_PROFILE__ "
    "__FAST_RELAXED_MATH__ CL_VERSION_1_0 CL_VERSION_1_1 CL_VERSION_1_2 CL_VERSION_2_0 CL_VERSION_3_0 CL_VERSION_3_1";

constexpr cl_int undefined = -1;
constexpr const char* address_bits = "8 * sizeof(size_t)";

using Macros = std::map<std::string, cl_int>;

std::vector<std::string> prefixed(std::string_view prefix, std::string_view names) {
  std::vector<std::string> all = split(names, ' ');
  for (std::string& name : all) name.insert(0, prefix);
  return all;
}

Macros read_macros(Test& t, const std::string& options) {
  std::vector<std::string> names = prefixed("", device_macros);
  for (const auto& more : {prefixed("cl_khr_", language_extensions), prefixed("__opencl_c_", language_features)}) {
    names.insert(names.end(), more.begin(), more.end());
  }
  std::string source = fmt::format("kernel void macros(global int* values) {{\n  *values++ = {};\n", address_bits);
  for (const std::string& name : names) {
    source += fmt::format("#ifdef {0}\n  *values++ = {0} + 0;\n#else\n  *values++ = {1};\n#endif\n", name, undefined);
  }
  names.insert(names.begin(), address_bits);
  const auto output = t.output<cl_int>(names.size());
  t.kernel(t.build(source + "}\n", options), "macros").run({1}, output);
  const auto values = output.read();
  Macros macros;
  for (size_t i = 0; i < names.size(); ++i) macros[names[i]] = values[i];
  return macros;
}

cl_int as_macro(Version version) { return 100 * version.major + 10 * version.minor; }

void check_device_macros(Test& t, const Macros& macros, Version language) {
  const Device& device = t.device();
  const auto text = [](cl_int number) { return number == undefined ? "undefined" : std::to_string(number); };
  const auto expect = [&](const std::string& name, bool is_defined, cl_int value = 1) {
    const cl_int expected = is_defined ? value : undefined;
    t.expect(macros.at(name) == expected, "{} is {}, expected {}", name, text(macros.at(name)), text(expected));
  };
  expect(address_bits, true, device.address_bits);
  if (device.version <= Version{2, 0}) {
    expect("__OPENCL_VERSION__", true, as_macro(device.version));
  } else {
    const cl_int given = macros.at("__OPENCL_VERSION__");
    t.expect(given > 200, "__OPENCL_VERSION__ is {}, expected more than 200", text(given));
  }
  if (language >= Version{1, 2}) expect("__OPENCL_C_VERSION__", true, as_macro(language));
  expect("__ENDIAN_LITTLE__", device.info<cl_bool>(CL_DEVICE_ENDIAN_LITTLE) != CL_FALSE);
  expect("__IMAGE_SUPPORT__", device.info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) != CL_FALSE);
  expect("__EMBEDDED_PROFILE__", device.embedded_profile);
  expect("__FAST_RELAXED_MATH__", false);
  for (const Version known :
       {Version{1, 0}, Version{1, 1}, Version{1, 2}, Version{2, 0}, Version{3, 0}, Version{3, 1}}) {
    if (known <= language) expect(fmt::format("CL_VERSION_{}_{}", known.major, known.minor), true, as_macro(known));
  }
}

// An extension may need a newer language than the one in use, so only the newest must define all that are claimed.
void check_claim_macros(Test& t, const Macros& macros, const std::vector<std::string>& names, bool needs_all) {
  std::vector<std::string> unclaimed;
  std::vector<std::string> missing;
  for (const std::string& name : names) {
    const bool is_defined = macros.at(name) != undefined;
    if (is_defined && !t.device().has(name)) unclaimed.push_back(name);
    if (!is_defined && t.device().has(name) && needs_all) missing.push_back(name);
  }
  t.expect(missing.empty(), "the compiler does not define {}, which the device claims", join(missing, ", "));
  t.expect(unclaimed.empty(), "the compiler defines {}, which the device does not claim", join(unclaimed, ", "));
}

void check_extension_macros(Test& t, const Macros& macros, Version language) {
  check_claim_macros(t, macros, prefixed("cl_khr_", language_extensions), language == t.device().newest_language);
}

void check_feature_macros(Test& t, const Macros& macros, Version /*language*/) {
  check_claim_macros(t, macros, prefixed("__opencl_c_", language_features), true);
}

bool lists_language(const Device& device, Version language) {
  if (!device.has_compiler) return false;
  if (device.version < Version{3, 0}) return language <= device.newest_language;
  const auto listed = device.info<std::vector<cl_name_version>>(CL_DEVICE_OPENCL_C_ALL_VERSIONS);
  return std::any_of(listed.begin(), listed.end(), [&](const cl_name_version& item) {
    return Version{CL_VERSION_MAJOR(item.version), CL_VERSION_MINOR(item.version)} == language;
  });
}

// With no language, the program is built without -cl-std.
void add_macro_tests(Registry& tests, std::optional<Version> language, Level level) {
  const std::string name = language ? "CL" + language->text() : "default";
  const Requirement is_listed = [=](const Device& device) {
    return !language || lists_language(device, *language) ? "" : "OpenCL C " + language->text();
  };
  const auto add = [&](const char* part, const char* anchor, void (*check)(Test&, const Macros&, Version)) {
    tests.add(
        fmt::format("runtime/device/compiler/{}/{}", name, part), c_spec(anchor),
        {.from_level = level, .requirements = {is_listed}, .cost = 0.07, .batch = "macros of " + name}, [=](Test& t) {
          const Macros& macros = t.shared("macros", [&] { return read_macros(t, language ? "-cl-std=" + name : ""); });
          check(t, macros, language.value_or(std::min(t.device().newest_language, Version{1, 2})));
        });
  };
  add("device", "preprocessor-directives-and-macros", check_device_macros);
  add("extensions", "preprocessor-directives-for-optional-extensions", check_extension_macros);
  if (language >= Version{3, 0}) add("features", "features", check_feature_macros);
}

CLRUN_TESTS {
  add_macro_tests(tests, std::nullopt, Level::quick);
  for (const Version language : {Version{1, 1}, Version{1, 2}}) add_macro_tests(tests, language, Level::standard);
  for (const Version language : {Version{2, 0}, Version{3, 0}, Version{3, 1}})
    add_macro_tests(tests, language, Level::quick);
}

}  // namespace
}  // namespace clrun::runtime::device
