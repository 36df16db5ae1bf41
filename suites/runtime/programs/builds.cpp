// Building: what a program says of itself before and after, building it again, and unloading the compiler.
#include <future>

#include "core/util/text.h"
#include "suites/runtime/programs/building.h"
#include "suites/runtime/support/waiting.h"

namespace clrun::runtime::programs {
namespace {

void info_before_build(Test& t) {
  const Program program = make_program(t.context(), value_kernel("1"));
  const Info info = info_of(t, program);
  info.expect<cl_context>(CLRUN_NAMED(CL_PROGRAM_CONTEXT), t.context());
  info.expect<cl_uint>(CLRUN_NAMED(CL_PROGRAM_NUM_DEVICES), 1);
  info.expect_list<cl_device_id>(CLRUN_NAMED(CL_PROGRAM_DEVICES), {t.device().id});
  info.expect_list<size_t>(CLRUN_NAMED(CL_PROGRAM_BINARY_SIZES), {0});
  if (t.device().version >= Version{2, 1})
    t.expect_value("the size of CL_PROGRAM_IL", info.bytes(CLRUN_NAMED(CL_PROGRAM_IL)).size(), 0);
  check_reference_count(t, program.get(), CLRUN_NAMED(CL_PROGRAM_REFERENCE_COUNT), CL(clRetainProgram));
  expect_state(t, program, CL_BUILD_NONE, CL_PROGRAM_BINARY_TYPE_NONE);
  expect_options(t, program, "");
  build_info(t, program, t.device().id).expect_text(CLRUN_NAMED(CL_PROGRAM_BUILD_LOG), "");
}

void info_after_build(Test& t) {
  const std::string source =
      "void helper(void) {}\nkernel void first(void) { helper(); }\n#ifdef ABSENT\n"
      "kernel void absent(void) {}\n#endif\nkernel void second(void) { first(); }\n";
  const std::string options = "-D PRESENT=1 -cl-mad-enable";
  const Program program = make_program(t.context(), source);
  CL(clBuildProgram)(program, 0, nullptr, options.c_str(), nullptr, nullptr);
  expect_state(t, program, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  expect_options(t, program, options);
  expect_kernel_names(t, program, {"first", "second"});
  const Info info = info_of(t, program);
  const Info built = build_info(t, program, t.device().id);
  info.expect_text(CLRUN_NAMED(CL_PROGRAM_SOURCE), source);
  built.text(CLRUN_NAMED(CL_PROGRAM_BUILD_LOG));
  if (t.device().version < Version{2, 0}) return;
  const auto variables = built.get<size_t>(CLRUN_NAMED(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE));
  t.expect(variables == 0 || t.device().has("__opencl_c_program_scope_global_variables"),
           "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE is {} on a device without such variables", variables);
  if (t.device().version < Version{2, 2}) return;
  info.expect<cl_bool>(CLRUN_NAMED(CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT), CL_FALSE);
  info.expect<cl_bool>(CLRUN_NAMED(CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT), CL_FALSE);
}

// A program that failed can be built again, and then says nothing of its failure.
void failure_and_log(Test& t) {
  const Program program =
      make_program(t.context(), "#ifndef VALUE\n#error planted_words\n#endif\n" + value_kernel("VALUE"));
  const Info info = build_info(t, program, t.device().id);
  const cl_int code = try_build(t, program);
  t.expect(code != CL_SUCCESS, "a program with an #error was built");
  t.expect_or_warn(code == CL_BUILD_PROGRAM_FAILURE, "a failed build returned {}", error_name(code));
  info.expect<cl_build_status>(CLRUN_NAMED(CL_PROGRAM_BUILD_STATUS), CL_BUILD_ERROR);
  t.expect_or_warn(contains(info.text(CLRUN_NAMED(CL_PROGRAM_BUILD_LOG)), "planted_words"),
                   "the log lacks the words of an #error");
  build(t, program, "-D VALUE=8");
  expect_state(t, program, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  t.expect(!contains(info.text(CLRUN_NAMED(CL_PROGRAM_BUILD_LOG)), "planted_words"),
           "the log of a build holds the error of the one before");
  expect_result(t, program, 8);
}

void rebuild(Test& t) {
  const Program program =
      make_program(t.context(), "#ifdef EXTRA\nkernel void extra(void) {}\n#endif\n" + value_kernel("VALUE"));
  const auto check = [&](const char* options, cl_int value, const std::vector<std::string>& names) {
    const auto scope = t.scope("built with {}", options);
    build(t, program, options);
    expect_options(t, program, options);
    expect_kernel_names(t, program, names);
    // Commands may keep their kernel for a while after they end, and a program with a kernel cannot be built.
    const auto count = [&] { return CL(clGetProgramInfo).get<cl_uint>(program, CL_PROGRAM_REFERENCE_COUNT); };
    const cl_uint without_kernels = count();
    expect_result(t, program, value);
    CL(clFinish)(t.queue());
    let_driver_run();
    eventually(t, Worker::host, [&] { return count() <= without_kernels; });
  };
  check("-D VALUE=1 -D EXTRA", 1, {"extra", "value"});
  check("-D VALUE=2", 2, {"value"});
}

// A released kernel is deleted once no command needs it. The specification does not say how soon, so late is a warning.
// That is a race, which more rounds find more surely.
void rebuild_after_launch(Test& t) {
  const Program program = make_program(t.context(), value_kernel("6"));
  build(t, program);
  cl_int code = CL_SUCCESS;
  for (int round = 0; round < t.by_level(2, 3, 32) && code == CL_SUCCESS; ++round) {
    expect_result(t, program, 6);
    code = try_build(t, program);
  }
  if (code == CL_INVALID_OPERATION) {
    t.warn("a build was refused just after the program's only kernel was released and its result read");
    CL(clFinish)(t.queue());
    eventually(t, Worker::host, [&] {
      code = try_build(t, program);
      return code != CL_INVALID_OPERATION;
    });
  }
  t.expect(code == CL_SUCCESS, "a build returned {} after the program's only kernel was released", error_name(code));
}

void builds_in_threads(Test& t) {
  cl_context context = t.context();
  std::vector<std::future<Program>> builds;
  builds.reserve(8);
  for (int i = 0; i < t.by_level(2, 3, 8); ++i) {
    builds.push_back(std::async(std::launch::async, build_program, context, t.device().id,
                                "kernel void value(global int* out) { *out = VALUE; }",
                                fmt::format("-D VALUE={}", 100 + i)));
  }
  for (size_t i = 0; i < builds.size(); ++i) expect_result(t, builds[i].get(), 100 + i);
}

// The call is a hint, and may come at any step. So may its OpenCL 1.1 form, which names no platform.
void unload_compiler(Test& t) {
  const auto unload = [&] {
    CL(clUnloadPlatformCompiler)(t.device().platform);
    CL(clUnloadCompiler)();
  };
  unload();
  const Program object = compiled(t, value_kernel("4"));
  unload();
  const Program program = linked(t, {object});
  unload();
  unload();
  expect_state(t, program, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  expect_result(t, program, 4);
}

CLRUN_TESTS {
  const std::string prefix = "runtime/programs/";
  const std::string building = api_spec("clBuildProgram");
  tests.add(prefix + "info/before_build", api_spec("program-info-table"), compiles(0), info_before_build);
  tests.add(prefix + "info/after_build", api_spec("program-build-info-table"), compiles(), info_after_build);
  tests.add(prefix + "build/failure", api_spec("program-build-info-table"), compiles(2), failure_and_log);
  tests.add(prefix + "build/again", building, compiles(2), rebuild);
  tests.add(prefix + "build/after_launch", api_spec("clReleaseKernel"), compiles(2), rebuild_after_launch);
  tests.add(prefix + "build/threads", api_spec("shared-opencl-objects"), compiles(3, Level::standard),
            builds_in_threads);
  TestOptions alone = links(2, Level::standard);
  alone.own_process = true;
  tests.add(prefix + "build/unloaded_compiler", api_spec("clUnloadPlatformCompiler"), alone, unload_compiler);
}

}  // namespace
}  // namespace clrun::runtime::programs
