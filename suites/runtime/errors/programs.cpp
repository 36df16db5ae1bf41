// Invalid calls on programs.
#include "suites/runtime/errors/misuse.h"
#include "suites/runtime/support/spirv.h"

namespace clrun::runtime::errors {
namespace {

constexpr const char* unknown_option = "-no-such-option";

void create_from_source(Misuse& m) {
  const auto create = CL(clCreateProgramWithSource);
  std::array<const char*, 2> texts = {"", nullptr};
  m.given("a count of 0").expect(CL_INVALID_VALUE, create.status(m.context, 0, texts.data(), nullptr));
  if (!m.tries_nulls()) return;
  m.given("no list").expect(CL_INVALID_VALUE, create.status(m.context, 1, nullptr, nullptr));
  m.given("a null string").expect(CL_INVALID_VALUE, create.status(m.context, 2, texts.data(), nullptr));
}

void create_from_binary(Misuse& m) {
  const auto call = CL(clCreateProgramWithBinary);
  const auto* junk = static_cast<const unsigned char*>(m.host);
  const auto create = [&](cl_device_id device, size_t size, const unsigned char* bytes) {
    return call.status(m.context, 1, &device, &size, &bytes, nullptr);
  };
  const size_t size = Misuse::size;
  m.given("a count of 0").expect(CL_INVALID_VALUE, call.status(m.context, 0, &m.id, &size, &junk, nullptr));
  m.given("a length of 0").expect(CL_INVALID_VALUE, create(m.id, 0, junk));
  m.given("bytes that are no binary").expect(CL_INVALID_BINARY, create(m.id, size, junk));
  if (!m.tries_nulls()) return;
  m.given("a null device").expect(CL_INVALID_DEVICE, create(nullptr, size, junk));
  m.given("a null binary").expect(CL_INVALID_VALUE, create(m.id, size, nullptr));
  m.given("no lengths").expect(CL_INVALID_VALUE, call.status(m.context, 1, &m.id, nullptr, &junk, nullptr));
}

void create_from_built_ins(Misuse& m) {
  const auto create = CL(clCreateProgramWithBuiltInKernels);
  m.given("an unknown name").expect(CL_INVALID_VALUE, create.status(m.context, 1, &m.id, "no_such_kernel"));
  if (!m.tries_nulls()) return;
  m.given("no names").expect(CL_INVALID_VALUE, create.status(m.context, 1, &m.id, nullptr));
}

bool has_spirv(const Device& device) { return takes_spirv(device); }

void create_from_il(Misuse& m) {
  const auto create = CL(clCreateProgramWithIL);
  m.given("a length of 0").expect(CL_INVALID_VALUE, create.status(m.context, m.host, 0));
  m.given("bytes that are no module").expect(CL_INVALID_VALUE, create.status(m.context, m.host, Misuse::size));
  if (!m.tries_nulls()) return;
  m.given("no module").expect(CL_INVALID_VALUE, create.status(m.context, nullptr, Misuse::size));
}

void set_specialization(Misuse& m) {
  const auto set = CL(clSetProgramSpecializationConstant);
  const Program program = program_from(m.t, kernel_module(m.device));
  m.given("a program from source")
      .expect(CL_INVALID_PROGRAM, set.status(m.unbuilt_program(), number_spec_id, 4, m.host));
  m.given("an unknown id").expect(CL_INVALID_SPEC_ID, set.status(program, 99, 4, m.host));
  m.given("the wrong size").expect(CL_INVALID_VALUE, set.status(program, number_spec_id, 2, m.host));
  if (!m.tries_nulls()) return;
  m.given("no value").expect(CL_INVALID_VALUE, set.status(program, number_spec_id, 4, nullptr));
}

using Builder =
    std::function<cl_int(cl_program, cl_uint device_count, const cl_device_id*, const char* options, void* user_data)>;

// The rows that building and compiling share.
void bad_builds(Misuse& m, cl_int bad_options, cl_int failure, const Builder& build) {
  cl_device_id no_device = nullptr;
  m.given("devices with a count of 0").expect(CL_INVALID_VALUE, build(m.unbuilt_program(), 0, &m.id, "", nullptr));
  m.given("user data with no callback").expect(CL_INVALID_VALUE, build(m.unbuilt_program(), 1, &m.id, "", m.host));
  m.given("an unknown option").expect(bad_options, build(m.unbuilt_program(), 1, &m.id, unknown_option, nullptr));
  m.given("an unknown language")
      .expect(bad_options, failure, build(m.unbuilt_program(), 1, &m.id, "-cl-std=CL9.9", nullptr));
  // If this is accepted it spoils its program, so it has its own.
  const Program in_use = m.t.build("kernel void empty(void) {}");
  const Kernel kernel = m.t.kernel(in_use, "empty");
  m.given("a program that has a kernel").expect(CL_INVALID_OPERATION, build(in_use, 1, &m.id, "", nullptr));
  if (!m.tries_nulls()) return;
  m.given("a null device").expect(CL_INVALID_DEVICE, build(m.unbuilt_program(), 1, &no_device, "", nullptr));
  m.given("a count with no devices").expect(CL_INVALID_VALUE, build(m.unbuilt_program(), 1, nullptr, "", nullptr));
}

void build_program_badly(Misuse& m) {
  bad_builds(m, CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE,
             [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options, void* data) {
               return CL(clBuildProgram).status(program, count, devices, options, nullptr, data);
             });
}

void compile_program(Misuse& m) {
  const auto call = CL(clCompileProgram);
  cl_program header = m.unbuilt_program();
  const char* name = "header.h";
  const Program broken = make_program(m.context, "#error planted\n");
  m.given("source with an error")
      .expect(CL_COMPILE_PROGRAM_FAILURE, call.status(broken, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr));
  m.given("headers with a count of 0")
      .expect(CL_INVALID_VALUE, call.status(m.unbuilt_program(), 0, nullptr, "", 0, &header, &name, nullptr, nullptr));
  bad_builds(m, CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE,
             [&](cl_program program, cl_uint count, const cl_device_id* devices, const char* options, void* data) {
               return call.status(program, count, devices, options, 0, nullptr, nullptr, nullptr, data);
             });
  if (!m.tries_nulls()) return;
  m.given("a count with no headers")
      .expect(CL_INVALID_VALUE,
              call.status(m.unbuilt_program(), 0, nullptr, "", 1, nullptr, nullptr, nullptr, nullptr));
}

void link_program(Misuse& m) {
  const auto call = CL(clLinkProgram);
  const auto link = [&](const char* options, std::initializer_list<cl_program> inputs, void* data = nullptr) {
    return call.status(m.context, 1, &m.id, options, inputs.size(), inputs.begin(), nullptr, data);
  };
  cl_program object = m.unbuilt_program();
  CL(clCompileProgram)(object, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr);
  m.given("no inputs").expect(CL_INVALID_VALUE, link("", {}));
  m.given("user data with no callback").expect(CL_INVALID_VALUE, link("", {object}, m.host));
  m.given("an unknown option").expect(CL_INVALID_LINKER_OPTIONS, link(unknown_option, {object}));
  m.given("-enable-link-options alone").expect(CL_INVALID_LINKER_OPTIONS, link("-enable-link-options", {object}));
  m.given("a kernel from a compiled object")
      .expect(CL_INVALID_PROGRAM_EXECUTABLE, CL(clCreateKernel).status(object, "empty"));
  m.given("an input that is not compiled").expect(CL_INVALID_OPERATION, link("", {object, m.unbuilt_program()}));
  if (!m.tries_nulls()) return;
  m.given("a null input").expect(CL_INVALID_PROGRAM, link("", {object, nullptr}));
}

void get_program_info(Misuse& m) {
  const Info info = info_of(m.t, m.unbuilt_program());
  m.expect_info_errors(info, CL_PROGRAM_SOURCE);
  if (!m.since(1, 2)) return;
  m.given("the number of kernels before a build")
      .expect(CL_INVALID_PROGRAM_EXECUTABLE, info.status(CL_PROGRAM_NUM_KERNELS));
  m.given("the names of kernels before a build")
      .expect(CL_INVALID_PROGRAM_EXECUTABLE, info.status(CL_PROGRAM_KERNEL_NAMES));
}

void get_build_info(Misuse& m) {
  m.expect_info_errors(build_info(m.t, m.unbuilt_program(), m.id), CL_PROGRAM_BUILD_STATUS);
  if (!m.tries_nulls()) return;
  m.given("a null device")
      .expect(CL_INVALID_DEVICE, build_info(m.t, m.unbuilt_program(), nullptr).status(CL_PROGRAM_BUILD_STATUS));
}

constexpr const char* compiler_claim = "a compiler";

constexpr Table program_tables[] = {
    {"clCreateProgramWithSource", create_from_source},
    {"clCreateProgramWithBinary", create_from_binary},
    {"clCreateProgramWithBuiltInKernels", create_from_built_ins, {1, 2}},
    {"clCreateProgramWithIL", create_from_il, {2, 1}, has_spirv, "SPIR-V"},
    {"clSetProgramSpecializationConstant", set_specialization, {2, 2}, has_spirv, "SPIR-V"},
    {"clBuildProgram", build_program_badly, {1, 0}, has_compiler, compiler_claim},
    {"clCompileProgram", compile_program, {1, 2}, has_compiler, compiler_claim},
    {"clLinkProgram", link_program, {1, 2}, has_linker, "a linker"},
    {"clGetProgramInfo", get_program_info},
    {"clGetProgramBuildInfo", get_build_info},
};

CLRUN_TESTS { add_tables(tests, program_tables); }

}  // namespace
}  // namespace clrun::runtime::errors
