// Programs from source: the forms that it takes, and what a program says of itself before and after a build.
#include <future>

#include "core/util/text.h"
#include "suites/runtime/programs/building.h"
#include "suites/runtime/support/waiting.h"

namespace clrun::runtime::programs {
namespace {

enum class Lengths { absent, zeros, exact, mixed };

// The source in pieces that end anywhere, even inside a word. One with a length is followed by text that is not code.
Program from_pieces(Test& t, const std::string& source, Lengths form) {
  std::vector<std::string> pieces;
  std::vector<size_t> lengths;
  for (size_t start = 0; start < source.size();) {
    std::string piece = source.substr(start, 1 + t.rng().below(12));
    start += piece.size();
    const bool has_length = form == Lengths::exact || (form == Lengths::mixed && pieces.size() % 2 == 0);
    lengths.push_back(has_length ? piece.size() : 0);
    pieces.push_back(has_length ? piece + "@ not code" : piece);
  }
  std::vector<const char*> texts(pieces.size());
  std::transform(pieces.begin(), pieces.end(), texts.begin(), [](const std::string& piece) { return piece.c_str(); });
  Program program = CL(clCreateProgramWithSource)(t.context(), texts.size(), texts.data(),
                                                  form == Lengths::absent ? nullptr : lengths.data());
  // The program has its own copy.
  for (std::string& piece : pieces) std::fill(piece.begin(), piece.end(), '@');
  return program;
}

void source_pieces(Test& t) {
  const std::string source = "int twice(int x) { return 2 * x; }\n" + value_kernel("twice(1234)");
  for (const Lengths form : {Lengths::absent, Lengths::zeros, Lengths::exact, Lengths::mixed}) {
    const auto scope =
        t.scope("lengths {}", std::array{"absent", "all 0", "all given", "0 or given"}[static_cast<int>(form)]);
    const Program program = from_pieces(t, source, form);
    info_of(t, program).expect_text(CLRUN_NAMED(CL_PROGRAM_SOURCE), source);
    if (form != Lengths::mixed && t.level() != Level::full) continue;
    build(t, program);
    expect_result(t, program, 2468);
  }
}

// As editors save it: CRLF, a continued line, UTF-8 in a comment, a very long line, and no newline at the end.
void source_text(Test& t) {
  const std::string source =
      "#define SUM 1 + \\\r\n  2\r\n// gr\xc3\xb6\xc3\x9f"
      "er\r\n\t/*" +
      std::string(70'000, '.') + "*/\r\nkernel void value(global int* out) { *out = SUM + 10 * __LINE__; }";
  expect_result(t, t.build(source), 53);
}

// A long run of statements, each of which changes the result.
void large_source(Test& t) {
  std::string source = "kernel void value(global int* out) {\n  uint x = get_global_id(0);\n";
  cl_uint expected = 0;
  for (const cl_uint salt : t.random<cl_uint>(t.by_level(500, 1000, 3000))) {
    source += fmt::format("  x = x * 3 ^ {}u;\n", salt);
    expected = expected * 3 ^ salt;
  }
  expect_result(t, t.build(source + "  *out = as_int(x);\n}\n"), static_cast<cl_int>(expected));
}

// Each kind of loop, with each kind of hint. The bound is not known until the kernel runs.
void unroll_hints(Test& t) {
  std::string body;
  cl_int loops = 0;
  for (const char* count : {"", "(1)", "(2)", "(10)"}) {
    for (const char* loop : {"for (; i < end; ++i) sum += i;", "while (i < end) sum += i++;",
                             "do sum += i++; while (i < end);", "for (; i < 13; ++i) sum += i;"}) {
      body += fmt::format("  i = 0;\n  __attribute__((opencl_unroll_hint{})) {}\n", count, loop);
      ++loops;
    }
  }
  const std::string source = fmt::format("int sums(int end) {{\n  int i, sum = 0;\n{}  return sum;\n}}\n", body) +
                             value_kernel("sums(13 + get_global_id(0))");
  expect_result(t, t.build(source, t.device().newest_language_option()), loops * (12 * 13 / 2));
}

void source_without_kernels(Test& t) {
  const Program program = t.build("int unused(int x) { return x; }\n");
  expect_kernel_names(t, program, {});
  auto count = poison<cl_uint>();
  CL(clCreateKernelsInProgram)(program, 0, nullptr, &count);
  t.expect_value("the number of kernels", count, 0);
}

void long_kernel_names(Test& t) {
  std::string source;
  std::vector<std::string> names;
  for (const size_t length : {1, 62, 63, 127, 128, 255, 256, 1024}) {
    source +=
        fmt::format("kernel void {}(global int* out) {{ *out = {}; }}\n", names.emplace_back(length, 'k'), length);
  }
  const Program program = t.build(source);
  expect_kernel_names(t, program, names);
  for (const std::string& name : names) {
    const auto scope = t.scope("a name of {} letters", name.size());
    const Kernel kernel = t.kernel(program, name);
    info_of(t, cl_kernel{kernel}).expect_text(CLRUN_NAMED(CL_KERNEL_FUNCTION_NAME), name);
    if (name.size() != 63 && name.size() != 1024) continue;
    const auto out = t.output<cl_int>(1);
    kernel.run({1}, out);
    t.expect_value<size_t>("the kernel's result", out.read()[0], name.size());
  }
}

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

// What a build, a compile or a link callback saw.
struct Notice {
  static Notice& make(const Device& device) { return *new Notice{device.id}; }

  static void CL_CALLBACK receive(cl_program program, void* data) {
    auto& notice = *static_cast<Notice*>(data);
    cl_build_status status = CL_BUILD_NONE;
    CL(clGetProgramBuildInfo).status(program, notice.device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, nullptr);
    notice.record.note(program, status);
  }

  void expect(Test& t, const char* call, cl_program program, cl_build_status status) const {
    const auto is_built = [&] {
      return CL(clGetProgramBuildInfo).get<cl_build_status>(program, device, CL_PROGRAM_BUILD_STATUS) !=
             CL_BUILD_IN_PROGRESS;
    };
    {
      // A compile is given the time of one, whichever thread or process does it.
      const WatchedCall watched(call);
      while (record.calls == 0 && !is_built()) let_driver_run();
    }
    if (!record.expect_one_call(t, fmt::format("the callback of {}", call), program)) return;
    t.expect_value(fmt::format("CL_PROGRAM_BUILD_STATUS in the callback of {}", call), record.status.load(), status);
  }

  cl_device_id device;
  CallRecord record;
  cl_int kernel_code = CL_SUCCESS;
};

void build_callback(Test& t) {
  const Program program = make_program(t.context(), value_kernel("3"));
  Notice& notice = Notice::make(t.device());
  const auto use_at_once = [](cl_program built, void* data) {
    static_cast<Notice*>(data)->kernel_code = CL(clCreateKernel).status(built, "value");
    Notice::receive(built, data);
  };
  CL(clBuildProgram)(program, 1, &t.device().id, "", +use_at_once, &notice);
  notice.expect(t, "clBuildProgram", program, CL_BUILD_SUCCESS);
  if (t.failed()) return;
  t.expect(notice.kernel_code == CL_SUCCESS, "clCreateKernel in the callback returned {}",
           error_name(notice.kernel_code));
  expect_result(t, program, 3);
}

void failed_build_callback(Test& t) {
  const Program program = make_program(t.context(), "#error planted\n");
  Notice& notice = Notice::make(t.device());
  const cl_int code = CL(clBuildProgram).status(program, 1, &t.device().id, "", Notice::receive, &notice);
  if (code != CL_SUCCESS && code != CL_BUILD_PROGRAM_FAILURE) throw ClError("clBuildProgram", code);
  notice.expect(t, "clBuildProgram", program, CL_BUILD_ERROR);
}

void link_callbacks(Test& t) {
  const Program object = make_program(t.context(), value_kernel("3"));
  Notice& compile_notice = Notice::make(t.device());
  CL(clCompileProgram)(object, 0, nullptr, nullptr, 0, nullptr, nullptr, Notice::receive, &compile_notice);
  compile_notice.expect(t, "clCompileProgram", object, CL_BUILD_SUCCESS);
  if (t.failed()) return;
  Notice& link_notice = Notice::make(t.device());
  const Program program =
      CL(clLinkProgram)(t.context(), 0, nullptr, nullptr, 1, object.address(), Notice::receive, &link_notice);
  link_notice.expect(t, "clLinkProgram", program, CL_BUILD_SUCCESS);
  if (!t.failed()) expect_result(t, program, 3);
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

// The call is a hint, and may come at any step.
void unload_compiler(Test& t) {
  const auto unload = [&] { CL(clUnloadPlatformCompiler)(t.device().platform); };
  unload();
  const Program object = compiled(t, value_kernel("4"));
  unload();
  const Program program = linked(t, {object});
  unload();
  unload();
  expect_state(t, program, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  expect_result(t, program, 4);
}

bool has_built_in_kernels(const Device& device) {
  return device.version >= Version{1, 2} && !trim(device.info<std::string>(CL_DEVICE_BUILT_IN_KERNELS)).empty();
}

// What such a kernel does is its vendor's business, so it is made and asked about, and not run.
void built_in_kernels(Test& t) {
  for (const std::string& name : split(t.device().info<std::string>(CL_DEVICE_BUILT_IN_KERNELS), ';')) {
    const auto scope = t.scope("{}", name);
    const Program program = CL(clCreateProgramWithBuiltInKernels)(t.context(), 1, &t.device().id, name.c_str());
    const Kernel kernel = t.kernel(program, name);
    info_of(t, cl_kernel{kernel}).expect_text(CLRUN_NAMED(CL_KERNEL_FUNCTION_NAME), name);
    group_info(t, kernel, t.device().id).get<Triple>(CLRUN_NAMED(CL_KERNEL_GLOBAL_WORK_SIZE));
  }
}

CLRUN_TESTS {
  const std::string prefix = "runtime/programs/";
  const std::string from_source = api_spec("clCreateProgramWithSource");
  const std::string building = api_spec("clBuildProgram");
  tests.add(prefix + "source/pieces", from_source, compiles(), source_pieces);
  tests.add(prefix + "source/text", from_source, compiles(1, Level::standard), source_text);
  tests.add(prefix + "source/large", from_source, compiles(2, Level::standard), large_source);
  TestOptions with_hints = compiles(1, Level::standard);
  with_hints.requirements.push_back(needs_language(2, 0));
  tests.add(prefix + "source/unroll_hints", c_spec("specifying-attribute-for-unrolling-loops"), with_hints,
            unroll_hints);
  tests.add(prefix + "source/no_kernels", from_source, compiles(1, Level::standard), source_without_kernels);
  tests.add(prefix + "source/long_names", api_spec("clCreateKernel"), compiles(2, Level::standard), long_kernel_names);
  tests.add(prefix + "info/before_build", api_spec("program-info-table"), compiles(0), info_before_build);
  tests.add(prefix + "info/after_build", api_spec("program-build-info-table"), compiles(), info_after_build);
  tests.add(prefix + "build/failure", api_spec("program-build-info-table"), compiles(2), failure_and_log);
  tests.add(prefix + "build/again", building, compiles(2), rebuild);
  tests.add(prefix + "build/after_launch", api_spec("clReleaseKernel"), compiles(2), rebuild_after_launch);
  tests.add(prefix + "build/threads", api_spec("shared-opencl-objects"), compiles(3, Level::standard),
            builds_in_threads);
  tests.add(prefix + "callbacks/build", building, compiles(), build_callback);
  tests.add(prefix + "callbacks/failed_build", building, compiles(), failed_build_callback);
  tests.add(prefix + "callbacks/link", api_spec("clLinkProgram"), links(1, Level::standard), link_callbacks);
  TestOptions alone = links(2, Level::standard);
  alone.own_process = true;
  tests.add(prefix + "build/unloaded_compiler", api_spec("clUnloadPlatformCompiler"), alone, unload_compiler);
  tests.add(prefix + "built_in_kernels", api_spec("clCreateProgramWithBuiltInKernels"),
            {.requirements = {needs_claim(has_built_in_kernels, "built-in kernels")}}, built_in_kernels);
}

}  // namespace
}  // namespace clrun::runtime::programs
