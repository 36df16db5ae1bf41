// Predefined macros, against what the device claims through the API.
#include "core/testing/macros.h"
#include "suites/language/types/facts.h"

namespace clrun::language::types {
namespace {

constexpr std::string_view macros_anchor = "preprocessor-directives-and-macros";

void check_versions(Test& t, const Version& language, const std::string& option) {
  const auto scope = t.scope("{}", option.empty() ? "without -cl-std" : option);
  Facts facts(t.device());
  for (const auto& [name, value] : version_macros(t.device(), language)) facts.add_macro(name, value);
  if (language >= Version{2, 0}) facts.add("out != NULL", 1);
  if (!has_exact_version_macro(t.device())) facts.add("__OPENCL_VERSION__ > 200", 1);
  facts.build_and_check(t, option);
}

CLRUN_TEST("language/types/macros/versions", c_spec(macros_anchor), .requirements = {needs_language(1, 1)},
           .cost = 0.5) {
  check_versions(t, default_language(t.device()), "");
  for (const Version& version : std::span(language_versions).subspan(1)) {
    if (t.level() == Level::quick && version != t.device().newest_language) continue;
    if (lists_language(t.device(), version)) check_versions(t, version, "-cl-std=CL" + version.text());
  }
}

CLRUN_TEST("language/types/macros/fast_relaxed_math", c_spec(macros_anchor), .cost = 0.2) {
  Facts facts(t.device());
  facts.add_macro("__FAST_RELAXED_MATH__", 1);
  facts.build_and_check(t, "-cl-fast-relaxed-math");
}

void state_predefined(Facts& facts) {
  const Device& device = facts.device();
  for (const auto& [name, value] : device_macros(device)) facts.add_macro(name, value);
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

// Each of `names` is a macro if and only if the device claims it.
void add_claims(Registry& tests, KernelTest test, const std::vector<std::string>& names) {
  const auto state = [names](Facts& facts) {
    for (const std::string& name : names) facts.add_defined(name, facts.device().has(name));
  };
  facts_file(Dialect::newest).add(tests, facts_test(std::move(test), state));
}

CLRUN_TESTS {
  facts_file().add(tests, facts_test({"macros/predefined", macros_anchor}, state_predefined));
  add_claims(tests, {"macros/features", "features", {needs_language(3, 0)}}, feature_macros());
  add_claims(tests, {"macros/extensions", "preprocessor-directives-for-optional-extensions"}, extension_macros());
}

}  // namespace
}  // namespace clrun::language::types
