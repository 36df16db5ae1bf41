#include "suites/runtime/programs/building.h"

#include "core/util/text.h"

namespace clrun::runtime::programs {
namespace {

constexpr double seconds_for_a_build = 0.15;

void require_built(Test& t, const char* call, cl_int code, cl_program program) {
  if (code == CL_SUCCESS) return;
  const bool has_log =
      code == CL_BUILD_PROGRAM_FAILURE || code == CL_COMPILE_PROGRAM_FAILURE || code == CL_LINK_PROGRAM_FAILURE;
  if (!has_log || program == nullptr) throw ClError(call, code);
  throw BuildError(code, CL(clGetProgramBuildInfo).get<std::string>(program, t.device().id, CL_PROGRAM_BUILD_LOG),
                   call);
}

}  // namespace

std::string value_kernel(std::string_view expression) {
  return fmt::format("kernel void value(global int* out) {{ *out = {}; }}\n", expression);
}

void expect_result(Test& t, cl_program program, cl_int expected) {
  const auto out = t.output<cl_int>(1);
  t.kernel(program, "value").run({1, 1}, out);
  t.expect_value("the kernel's result", out.read()[0], expected);
}

cl_int try_build(Test& t, cl_program program, const std::string& options) {
  return CL(clBuildProgram).status(program, 1, &t.device().id, options.c_str(), nullptr, nullptr);
}

void build(Test& t, cl_program program, const std::string& options) {
  require_built(t, "clBuildProgram", try_build(t, program, options), program);
}

void compile(Test& t, cl_program program, const std::string& options, const std::vector<Header>& headers) {
  std::vector<Program> owned;
  std::vector<cl_program> sources;
  std::vector<const char*> names;
  for (const Header& header : headers) {
    sources.push_back(owned.emplace_back(make_program(t.context(), header.source)));
    names.push_back(header.name);
  }
  const cl_int code = CL(clCompileProgram)
                          .status(program, 1, &t.device().id, options.c_str(), headers.size(),
                                  headers.empty() ? nullptr : sources.data(), headers.empty() ? nullptr : names.data(),
                                  nullptr, nullptr);
  require_built(t, "clCompileProgram", code, program);
}

Program compiled(Test& t, std::string_view source, const std::string& options, const std::vector<Header>& headers) {
  Program program = make_program(t.context(), source);
  compile(t, program, options, headers);
  return program;
}

Program linked(Test& t, const std::vector<cl_program>& inputs, const std::string& options) {
  cl_int code = CL_SUCCESS;
  Program program(
      CL(clLinkProgram)
          .raw(t.context(), 1, &t.device().id, options.c_str(), inputs.size(), inputs.data(), nullptr, nullptr, &code));
  require_built(t, "clLinkProgram", code, program);
  return program;
}

void blame_options(Test& t, cl_int code, const std::vector<std::string>& options,
                   const std::function<cl_int(const std::string&)>& attempt) {
  std::vector<std::string> refused = options;
  std::erase_if(refused, [&](const std::string& option) { return attempt(option) == CL_SUCCESS; });
  t.fail(
      fmt::format("{} for {}", error_name(code), refused.empty() ? join(options, " ") : join(refused, ", and for ")));
}

void expect_state(Test& t, cl_program program, cl_build_status status, cl_program_binary_type type) {
  const Info info = build_info(t, program, t.device().id);
  info.expect<cl_build_status>(CLRUN_NAMED(CL_PROGRAM_BUILD_STATUS), status);
  if (t.device().version >= Version{1, 2})
    info.expect<cl_program_binary_type>(CLRUN_NAMED(CL_PROGRAM_BINARY_TYPE), type);
}

void expect_options(Test& t, cl_program program, const std::string& options) {
  const std::string given = build_info(t, program, t.device().id).text(CLRUN_NAMED(CL_PROGRAM_BUILD_OPTIONS));
  t.expect(split(given, ' ') == split(options, ' '), "CL_PROGRAM_BUILD_OPTIONS is {}, expected {}", show(given),
           show(options));
}

void expect_kernel_names(Test& t, cl_program program, const std::vector<std::string>& names) {
  if (t.device().version < Version{1, 2}) return;
  const Info info = info_of(t, program);
  info.expect<size_t>(CLRUN_NAMED(CL_PROGRAM_NUM_KERNELS), names.size());
  expect_same_names(t, "CL_PROGRAM_KERNEL_NAMES", split(info.text(CLRUN_NAMED(CL_PROGRAM_KERNEL_NAMES)), ';'), names);
}

TestOptions compiles(double builds, Level level) {
  return {.from_level = level,
          .requirements = {needs_claim(has_compiler, "a compiler")},
          .cost = builds * seconds_for_a_build};
}

TestOptions links(double builds, Level level) {
  return {
      .from_level = level, .requirements = {needs_claim(has_linker, "a linker")}, .cost = builds * seconds_for_a_build};
}

}  // namespace clrun::runtime::programs
