// Predefined macros, against what the device claims through the API.
#include "core/util/text.h"
#include "suites/language/types/facts.h"

namespace clrun::language::types {
namespace {

constexpr std::string_view macros_anchor = "preprocessor-directives-and-macros";
constexpr Version language_versions[] = {{1, 0}, {1, 1}, {1, 2}, {2, 0}, {3, 0}, {3, 1}};

int64_t macro_value(const Version& version) { return 100 * version.major + 10 * version.minor; }
std::optional<int64_t> one_if(bool holds) { return holds ? std::optional<int64_t>(1) : std::nullopt; }

bool compiles(const Device& device, const Version& version) {
  if (device.version < Version{3, 0}) return version <= device.newest_language;
  const auto all = device.info<std::vector<cl_name_version>>(CL_DEVICE_OPENCL_C_ALL_VERSIONS);
  return std::any_of(all.begin(), all.end(), [&](const cl_name_version& each) {
    return Version{CL_VERSION_MAJOR(each.version), CL_VERSION_MINOR(each.version)} == version;
  });
}

void check_versions(Test& t, const Version& language, const std::string& option) {
  const auto scope = t.scope("{}", option.empty() ? "without -cl-std" : option);
  Facts facts(t.device());
  for (const Version& version : language_versions) {
    if (version > language) break;
    facts.add_macro(fmt::format("CL_VERSION_{}_{}", version.major, version.minor), macro_value(version));
  }
  if (language >= Version{1, 2}) facts.add_macro("__OPENCL_C_VERSION__", macro_value(language));
  if (language >= Version{2, 0}) facts.add("out != NULL", 1);
  if (t.device().version <= Version{2, 0}) {
    facts.add_macro("__OPENCL_VERSION__", macro_value(t.device().version));
  } else {
    facts.add("__OPENCL_VERSION__ > 200", 1);
  }
  facts.build_and_check(t, option);
}

CLRUN_TEST("language/types/macros/versions", c_spec(macros_anchor), .requirements = {needs_language(1, 1)},
           .cost = 0.5) {
  check_versions(t, std::min(t.device().newest_language, Version{1, 2}), "");
  for (const Version& version : std::span(language_versions).subspan(1)) {
    if (t.level() == Level::quick && version != t.device().newest_language) continue;
    if (compiles(t.device(), version)) check_versions(t, version, "-cl-std=CL" + version.text());
  }
}

CLRUN_TEST("language/types/macros/fast_relaxed_math", c_spec(macros_anchor), .cost = 0.2) {
  Facts facts(t.device());
  facts.add_macro("__FAST_RELAXED_MATH__", 1);
  facts.build_and_check(t, "-cl-fast-relaxed-math");
}

void state_predefined(Facts& facts) {
  const Device& device = facts.device();
  facts.add_macro("__ENDIAN_LITTLE__", one_if(device.info<cl_bool>(CL_DEVICE_ENDIAN_LITTLE) != CL_FALSE));
  facts.add_macro("__IMAGE_SUPPORT__", one_if(device.info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) != CL_FALSE));
  facts.add_macro("__FAST_RELAXED_MATH__", std::nullopt);
  facts.declare_globally(
      "#define QUOTED(text) #text\n"
      "#define EXPANDED(text) QUOTED(text)\n"
      "#define PASTED(left, right) left##right\n"
      "#pragma unknown_pragmas are ignored\n"
      "__kernel_exec(1, float4) void hinted(global int* out) { *out = 1; }\n"
      "#line 700 \"named.cl\"\n"
      "enum { line = __LINE__ };");
  facts.add("line", 700);
  facts.add("sizeof(__FILE__)", sizeof "named.cl");
  facts.add("PASTED(1, 2) + sizeof(EXPANDED(PASTED(3, 45)))", 12 + sizeof "345");
  if (device.newest_language >= Version{1, 2}) facts.add("sizeof(__func__)", sizeof "macros_predefined");
}

// Each of `names`, after `prefix`, is a macro if and only if the device claims it.
void add_claims(Registry& tests, KernelTest test, const std::string& prefix, std::string_view names) {
  const auto state = [=](Facts& facts) {
    for (const std::string& name : split(names, ' '))
      facts.add_defined(prefix + name, facts.device().has(prefix + name));
  };
  facts_file(Dialect::newest).add(tests, facts_test(std::move(test), state));
}

CLRUN_TESTS {
  facts_file().add(tests, facts_test({"macros/predefined", macros_anchor}, state_predefined));
  add_claims(tests, {"macros/features", "features", {needs_language(3, 0)}}, "__opencl_c_",
             "3d_image_writes atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device atomic_scope_all_devices "
             "device_enqueue generic_address_space fp64 images int64 pipes program_scope_global_variables "
             "read_write_images subgroups work_group_collective_functions integer_dot_product_input_4x8bit "
             "integer_dot_product_input_4x8bit_packed");
  add_claims(tests, {"macros/extensions", "preprocessor-directives-for-optional-extensions"}, "cl_khr_",
             "fp16 fp64 3d_image_writes byte_addressable_store global_int32_base_atomics "
             "global_int32_extended_atomics local_int32_base_atomics local_int32_extended_atomics int64_base_atomics "
             "int64_extended_atomics extended_bit_ops integer_dot_product subgroup_ballot subgroup_clustered_reduce "
             "subgroup_extended_types subgroup_non_uniform_arithmetic subgroup_non_uniform_vote subgroup_rotate "
             "subgroup_shuffle subgroup_shuffle_relative");
}

}  // namespace
}  // namespace clrun::language::types
