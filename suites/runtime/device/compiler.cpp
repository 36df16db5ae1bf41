// The compiler's macros must agree with what the device claims, in each version of OpenCL C.
#include <map>

#include "core/testing/macros.h"
#include "core/util/text.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::device {
namespace {

constexpr cl_int undefined = -1;
constexpr const char* address_bits = "8 * sizeof(size_t)";

using Macros = std::map<std::string, cl_int>;

// All the extensions that change the language, and all its features.
std::vector<std::string> language_extensions() {
  return extension_macros(
      "async_work_group_copy_fence depth_images extended_async_copies gl_msaa_sharing kernel_clock mipmap_image "
      "mipmap_image_writes srgb_image_writes subgroups work_group_uniform_arithmetic");
}

std::vector<std::string> language_features() {
  return feature_macros("kernel_clock_scope_device kernel_clock_scope_sub_group kernel_clock_scope_work_group");
}

std::vector<PredefinedMacro> exact_macros(const Device& device, Version language) {
  std::vector<PredefinedMacro> macros = version_macros(device, language);
  std::ranges::move(device_macros(device), std::back_inserter(macros));
  macros.push_back({"__EMBEDDED_PROFILE__", device.embedded_profile ? std::optional<cl_int>(1) : std::nullopt});
  return macros;
}

Macros read_macros(Test& t, Version language, const std::string& options) {
  std::vector<std::string> names = language_extensions();
  std::ranges::move(language_features(), std::back_inserter(names));
  for (const PredefinedMacro& macro : exact_macros(t.device(), language)) names.push_back(macro.name);
  if (!has_exact_version_macro(t.device())) names.emplace_back("__OPENCL_VERSION__");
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

void check_device_macros(Test& t, const Macros& macros, Version language) {
  const Device& device = t.device();
  const auto text = [](cl_int number) { return number == undefined ? "undefined" : std::to_string(number); };
  const auto expect = [&](const std::string& name, cl_int expected) {
    t.expect(macros.at(name) == expected, "{} is {}, expected {}", name, text(macros.at(name)), text(expected));
  };
  expect(address_bits, device.address_bits);
  if (!has_exact_version_macro(device)) {
    const cl_int given = macros.at("__OPENCL_VERSION__");
    t.expect(given > 200, "__OPENCL_VERSION__ is {}, expected more than 200", text(given));
  }
  for (const auto& [name, value] : exact_macros(device, language)) expect(name, value.value_or(undefined));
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
  check_claim_macros(t, macros, language_extensions(), language == t.device().newest_language);
}

void check_feature_macros(Test& t, const Macros& macros, Version /*language*/) {
  check_claim_macros(t, macros, language_features(), true);
}

// With no language, the program is built without -cl-std.
void add_macro_tests(Registry& tests, std::optional<Version> language, Level level) {
  const std::string name = language ? "CL" + language->text() : "default";
  const Requirement is_listed = [=](const Device& device) {
    return !language || lists_language(device, *language) ? "" : "OpenCL C " + language->text();
  };
  const auto add = [&](const char* part, const char* anchor, void (*check)(Test&, const Macros&, Version)) {
    tests.add(fmt::format("runtime/device/compiler/{}/{}", name, part), c_spec(anchor),
              {.from_level = level, .requirements = {is_listed}, .cost = 0.07, .batch = "macros of " + name},
              [=](Test& t) {
                const Version version = language.value_or(default_language(t.device()));
                const std::string options = language ? "-cl-std=" + name : "";
                check(t, t.shared("macros", [&] { return read_macros(t, version, options); }), version);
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
