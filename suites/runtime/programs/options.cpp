#include "core/util/files.h"
#include "core/util/text.h"
#include "suites/runtime/programs/building.h"

namespace clrun::runtime::programs {
namespace {

void definitions(Test& t) {
  const std::string source = "#ifdef ABSENT\n#error defined by nobody\n#endif\n" +
                             value_kernel("BARE + 10 * NUMBER + 100 * (EXPRESSION) EMPTY");
  expect_result(t, t.build(source, "  -D BARE -D NUMBER=2   -D EXPRESSION=NUMBER*2-1 -D EMPTY= "), 321);
}

// The first folder that has a header wins, a header finds its neighbours, and a whole path needs no folder.
void include_folders(Test& t) {
  const TemporaryFolder folder;
  folder.write("first/both.h", "#define BOTH 1\n");
  folder.write("second/both.h", "#define BOTH 2\n");
  folder.write("second/deep/outer.h", "#include \"inner.h\"\n");
  folder.write("second/deep/inner.h", "#define INNER 30\n");
  folder.write("whole.h", "#define WHOLE 500\n");
  const std::string includes =
      fmt::format("#include \"./both.h\"\n#include <deep/outer.h>\n#include \"{}/whole.h\"\n", folder.path());
  const std::string options = fmt::format("-I {0}/first -I {0}/second", folder.path());
  expect_result(t, t.build(includes + value_kernel("BOTH + INNER + WHOLE"), options), 531);
}

void quoted_folder(Test& t) {
  const TemporaryFolder folder;
  folder.write("two words/value.h", "#define VALUE 7\n");
  expect_result(
      t, t.build("#include \"value.h\"\n" + value_kernel("VALUE"), fmt::format("-I \"{}/two words\"", folder.path())),
      7);
}

// A cache of binaries must notice that a header has changed under the same source and options.
void changed_header(Test& t) {
  const TemporaryFolder folder;
  for (const cl_int value : {11, 12}) {
    folder.write("value.h", fmt::format("#define VALUE {}\n", value));
    const auto scope = t.scope("the header's value is {}", value);
    expect_result(t, t.build("#include \"value.h\"\n" + value_kernel("VALUE"), "-I " + folder.path()), value);
  }
}

struct Switch {
  std::string_view option;
  Version since = {1, 0};
  bool (*is_allowed)(const Device&) = nullptr;

  bool applies(const Device& device) const {
    return device.version >= since && (is_allowed == nullptr || is_allowed(device));
  }
};

bool rounds_correctly(const Device& device) {
  return claims(device, CL_DEVICE_SINGLE_FP_CONFIG, {1, 2}, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
}

constexpr Switch switches[] = {
    {"-cl-single-precision-constant"},
    {"-cl-denorms-are-zero"},
    {"-cl-fp32-correctly-rounded-divide-sqrt", {1, 2}, rounds_correctly},
    {"-cl-opt-disable"},
    {"-cl-uniform-work-group-size", {2, 0}},
    {"-cl-no-subgroup-ifp", {2, 1}},
    {"-cl-mad-enable"},
    {"-cl-no-signed-zeros"},
    {"-cl-unsafe-math-optimizations"},
    {"-cl-finite-math-only"},
    {"-cl-fast-relaxed-math"},
    {"-cl-kernel-arg-info", {1, 2}},
    {"-g", {2, 0}},
    {"-Werror"},
    {"-w"},
};

// Arithmetic that is exact under any option, and the two things that options change in the language.
constexpr std::string_view switched_source = R"(kernel void switched(global int* out, float three) {
  out[0] = (int)(three * three + 0.5f);
#ifdef __FAST_RELAXED_MATH__
  out[1] = __FAST_RELAXED_MATH__;
#else
  out[1] = 0;
#endif
#ifdef SINGLE
  out[2] = sizeof(1.0);
#else
  out[2] = sizeof(float);
#endif
})";

void check_switches(Test& t, const std::vector<std::string>& options) {
  Program program;
  const auto build_with = [&](const std::string& given) {
    program = make_program(t.context(), switched_source);
    // Some options concern only what the newer versions of OpenCL C have.
    const char* macro = contains(given, "-cl-single-precision-constant") ? " -D SINGLE" : "";
    return try_build(t, program, fmt::format("{} {}{}", t.device().newest_language_option(), given, macro));
  };
  const std::string all = join(options, " ");
  if (const cl_int code = build_with(all); code != CL_SUCCESS) return blame_options(t, code, options, build_with);
  const auto scope = t.scope("built with {}", all);
  const bool is_relaxed = contains(all, "-cl-fast-relaxed-math");
  const auto out = t.output<cl_int>(3);
  t.kernel(program, "switched").run({1}, out, 3.0F);
  const auto found = out.read();
  t.expect_value("3 * 3", found[0], 9);
  t.expect_value("__FAST_RELAXED_MATH__", found[1], is_relaxed ? 1 : 0);
  t.expect_value("sizeof(1.0)", found[2], sizeof(cl_float));
}

// Each is alone at `full`. Below that they are tried in two halves, so that each is also absent once.
void check_half_of_switches(Test& t, size_t half) {
  std::vector<std::string> options;
  for (size_t i = half; i < std::size(switches); i += 2) {
    if (switches[i].applies(t.device())) options.emplace_back(switches[i].option);
  }
  check_switches(t, options);
}

// No source is sure to draw a warning, so -Werror is held to the log of a build without it.
void warnings(Test& t) {
  const std::string source = "#warning planted_words\n" + value_kernel("1");
  const auto log_of = [&](cl_program program) {
    return build_info(t, program, t.device().id).text(CLRUN_NAMED(CL_PROGRAM_BUILD_LOG));
  };
  const Program plain = make_program(t.context(), source);
  if (try_build(t, plain) != CL_SUCCESS || !contains(log_of(plain), "planted_words"))
    Test::skip("a warning for #warning");
  t.expect(try_build(t, make_program(t.context(), source), "-Werror") != CL_SUCCESS, "-Werror let a warning pass");
  t.expect_or_warn(!contains(log_of(t.build(source, "-w")), "planted_words"), "-w left a warning in the log");
}

// A cache of binaries must tell options apart that change no macro.
void options_in_cache(Test& t) {
  const std::string source = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" + value_kernel("sizeof(1.0)");
  expect_result(t, t.build(source, "-cl-single-precision-constant"), sizeof(cl_float));
  expect_result(t, t.build(source), sizeof(cl_double));
}

CLRUN_TESTS {
  const std::string prefix = "runtime/programs/options/";
  const std::string preprocessor = api_spec("preprocessor-options");
  const std::string compiler = api_spec("compiler-options");
  tests.add(prefix + "define", preprocessor, compiles(), definitions);
  tests.add(prefix + "include", preprocessor, compiles(), include_folders);
  tests.add(prefix + "include_quoted", preprocessor, compiles(1, Level::standard), quoted_folder);
  tests.add(prefix + "changed_header", preprocessor, compiles(2, Level::standard), changed_header);
  tests.add(prefix + "warnings", compiler, compiles(2, Level::standard), warnings);
  TestOptions with_doubles = compiles(2, Level::standard);
  with_doubles.requirements.push_back(needs("double"));
  tests.add(prefix + "changed_option", api_spec("math-intrinsics-options"), with_doubles, options_in_cache);
  for (const size_t half : {0, 1}) {
    tests.add(fmt::format("{}switches_{}", prefix, half + 1), compiler, compiles(),
              [half](Test& t) { check_half_of_switches(t, half); });
  }
  for (const Switch& each : switches) {
    TestOptions options = compiles(1, Level::full);
    options.requirements.emplace_back(
        [&each](const Device& device) { return each.applies(device) ? "" : "this option"; });
    tests.add(fmt::format("{}alone/{}", prefix, each.option.substr(1)), compiler, options,
              [&each](Test& t) { check_switches(t, {std::string(each.option)}); });
  }
}

}  // namespace
}  // namespace clrun::runtime::programs
