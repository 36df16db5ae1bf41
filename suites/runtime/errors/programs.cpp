// Invalid calls on programs and kernels.
#include "suites/runtime/errors/misuse.h"
#include "suites/runtime/support/spirv.h"

namespace clrun::runtime::errors {
namespace {

constexpr const char* unknown_option = "-no-such-option";

cl_program owner_of(cl_kernel kernel) { return CL(clGetKernelInfo).get<cl_program>(kernel, CL_KERNEL_PROGRAM); }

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

void create_kernel(Misuse& m) {
  const auto create = CL(clCreateKernel);
  cl_program program = owner_of(m.kernel("takes_none"));
  m.given("a program that is not built")
      .expect(CL_INVALID_PROGRAM_EXECUTABLE, create.status(m.unbuilt_program(), "empty"));
  m.given("an unknown name").expect(CL_INVALID_KERNEL_NAME, create.status(program, "takes"));
  if (!m.tries_nulls()) return;
  m.given("no name").expect(CL_INVALID_VALUE, create.status(program, nullptr));
}

void create_kernels(Misuse& m) {
  const auto create = CL(clCreateKernelsInProgram);
  auto* const list = static_cast<cl_kernel*>(m.host);
  m.given("a program that is not built")
      .expect(CL_INVALID_PROGRAM_EXECUTABLE, create.status(m.unbuilt_program(), 8, list, nullptr));
  m.given("too little room")
      .expect(CL_INVALID_VALUE, create.status(owner_of(m.kernel("takes_none")), 1, list, nullptr));
}

void set_image_arguments(Misuse& m) {
  cl_kernel kernel = m.kernel("takes_images");
  const auto set = CL(clSetKernelArg);
  const auto set_object = [&](cl_uint index, const void* object) {
    return set.status(kernel, index, sizeof object, &object);
  };
  const Handle<cl_sampler> sampler = CL(clCreateSampler)(m.context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST);
  const std::array<cl_sampler, 2> twice = {sampler, sampler};
  m.given("a sampler of the wrong size").expect(CL_INVALID_ARG_SIZE, set.status(kernel, 2, 1, sampler.address()));
  m.given("a sampler of twice the size").expect(CL_INVALID_ARG_SIZE, set.status(kernel, 2, sizeof twice, twice.data()));
  m.given("no value for a sampler").expect(CL_INVALID_SAMPLER, set.status(kernel, 2, sizeof(cl_sampler), nullptr));
  m.given("a buffer for an image").expect(CL_INVALID_MEM_OBJECT, set_object(0, m.buffer()));
  if (m.since(1, 2)) {
    m.given("a 1D image for a 2D one")
        .expect(CL_INVALID_MEM_OBJECT, set_object(0, m.image(CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE1D)));
    m.given("a WRITE_ONLY image to read").expect(CL_INVALID_ARG_VALUE, set_object(0, m.image(CL_MEM_WRITE_ONLY)));
    m.given("a READ_ONLY image to write").expect(CL_INVALID_ARG_VALUE, set_object(1, m.image(CL_MEM_READ_ONLY)));
  }
  if (!m.tries_nulls()) return;
  m.given("a null image").expect(CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE, set_object(0, nullptr));
  m.given("a null sampler").expect(CL_INVALID_SAMPLER, set_object(2, nullptr));
}

void set_queue_argument(Misuse& m) {
  const Kernel kernel = m.t.kernel(
      m.t.build("kernel void takes_queue(queue_t queue) {}", m.device.newest_language_option()), "takes_queue");
  const auto set = [&](cl_command_queue queue) {
    return CL(clSetKernelArg).status(kernel, 0, sizeof(cl_command_queue), &queue);
  };
  m.given("a host queue for a device queue").expect(CL_INVALID_DEVICE_QUEUE, set(m.queue));
  if (!m.tries_nulls()) return;
  m.given("a null device queue").expect(CL_INVALID_DEVICE_QUEUE, set(nullptr));
}

void set_argument(Misuse& m) {
  cl_kernel kernel = m.kernel("takes_all");
  const auto set = CL(clSetKernelArg);
  cl_mem buffer = m.buffer();
  m.given("an index past the last").expect(CL_INVALID_ARG_INDEX, set.status(kernel, 5, sizeof(cl_int), m.host));
  m.given("a buffer of the wrong size").expect(CL_INVALID_ARG_SIZE, set.status(kernel, 0, 1, &buffer));
  const std::array<cl_mem, 2> twice = {buffer, buffer};
  m.given("a buffer of twice the size").expect(CL_INVALID_ARG_SIZE, set.status(kernel, 0, sizeof twice, twice.data()));
  m.given("2 bytes for an int").expect(CL_INVALID_ARG_SIZE, set.status(kernel, 1, 2, m.host));
  m.given("8 bytes for an int").expect(CL_INVALID_ARG_SIZE, set.status(kernel, 1, 8, m.host));
  m.given("8 bytes for a float4").expect(CL_INVALID_ARG_SIZE, set.status(kernel, 4, 8, m.host));
  m.given("12 bytes for a float4").expect(CL_INVALID_ARG_SIZE, set.status(kernel, 4, 12, m.host));
  m.given("a value for local memory").expect(CL_INVALID_ARG_VALUE, set.status(kernel, 2, 16, m.host));
  if (!m.since(3, 1)) m.given("0 bytes of local memory").expect(CL_INVALID_ARG_SIZE, set.status(kernel, 2, 0, nullptr));
  if (has_images(m.device)) set_image_arguments(m);
  if (m.device.has("__opencl_c_device_enqueue")) set_queue_argument(m);
  if (!m.tries_nulls()) return;
  m.given("no value for an int").expect(CL_INVALID_ARG_VALUE, set.status(kernel, 1, sizeof(cl_int), nullptr));
}

void set_execution_info(Misuse& m) {
  cl_kernel kernel = m.kernel("takes_all");
  const auto set = CL(clSetKernelExecInfo);
  m.given("an unknown name").expect(CL_INVALID_VALUE, set.status(kernel, unknown_name, sizeof(cl_bool), m.host));
  m.given("a cl_bool of 1 byte")
      .expect(CL_INVALID_VALUE, set.status(kernel, CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, 1, m.host));
  m.given("an SVM argument past the last")
      .expect(CL_INVALID_ARG_INDEX, CL(clSetKernelArgSVMPointer).status(kernel, 5, nullptr));
  if (!m.tries_nulls()) return;
  m.given("a size with no pointers")
      .expect(CL_INVALID_VALUE, set.status(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void*), nullptr));
}

void get_kernel_info(Misuse& m) { m.expect_info_errors(info_of(m.t, m.kernel("takes_all")), CL_KERNEL_FUNCTION_NAME); }

void get_group_info(Misuse& m) {
  const Info info = group_info(m.t, m.kernel("takes_all"), m.id);
  m.expect_info_errors(info, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  m.given("CL_KERNEL_GLOBAL_WORK_SIZE of a kernel that is not built in")
      .expect(CL_INVALID_VALUE, info.status(CL_KERNEL_GLOBAL_WORK_SIZE));
}

void get_sub_group_info(Misuse& m) {
  cl_kernel kernel = m.kernel("takes_all");
  m.expect_info_errors(sub_group_info(m.t, kernel, {1}), CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE);
  m.given("no local size")
      .expect(CL_INVALID_VALUE, sub_group_info(m.t, kernel, {}).status(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE));
}

// The program is built without -cl-kernel-arg-info, so a driver may say that first.
void get_argument_info(Misuse& m) {
  cl_kernel kernel = m.kernel("takes_all");
  constexpr cl_int not_kept = CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
  m.given("an index past the last")
      .expect(CL_INVALID_ARG_INDEX, not_kept, argument_info(m.t, kernel, 5).status(CL_KERNEL_ARG_NAME));
  m.given("an unknown query").expect(CL_INVALID_VALUE, not_kept, argument_info(m.t, kernel, 0).status(unknown_name));
  m.given("too little room")
      .expect(CL_INVALID_VALUE, not_kept, argument_info(m.t, kernel, 0).status(CL_KERNEL_ARG_NAME, 1));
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
    {"clCreateKernel", create_kernel},
    {"clCreateKernelsInProgram", create_kernels},
    {"clSetKernelArg", set_argument},
    {"clSetKernelExecInfo", set_execution_info, {2, 0}, has_svm, "shared virtual memory"},
    {"clGetKernelInfo", get_kernel_info},
    {"clGetKernelWorkGroupInfo", get_group_info},
    {"clGetKernelSubGroupInfo", get_sub_group_info, {2, 1}, has_sub_group_queries, "sub-groups"},
    {"clGetKernelArgInfo", get_argument_info, {1, 2}},
};

CLRUN_TESTS { add_tables(tests, program_tables); }

}  // namespace
}  // namespace clrun::runtime::errors
