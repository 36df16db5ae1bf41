// Invalid calls on kernels.
#include "suites/runtime/errors/misuse.h"

namespace clrun::runtime::errors {
namespace {

cl_program owner_of(cl_kernel kernel) { return CL(clGetKernelInfo).get<cl_program>(kernel, CL_KERNEL_PROGRAM); }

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

constexpr Table kernel_tables[] = {
    {"clCreateKernel", create_kernel},
    {"clCreateKernelsInProgram", create_kernels},
    {"clSetKernelArg", set_argument},
    {"clSetKernelExecInfo", set_execution_info, {2, 0}, has_svm, "shared virtual memory"},
    {"clGetKernelInfo", get_kernel_info},
    {"clGetKernelWorkGroupInfo", get_group_info},
    {"clGetKernelSubGroupInfo", get_sub_group_info, {2, 1}, has_sub_group_queries, "sub-groups"},
    {"clGetKernelArgInfo", get_argument_info, {1, 2}},
};

CLRUN_TESTS { add_tables(tests, kernel_tables); }

}  // namespace
}  // namespace clrun::runtime::errors
