// An OpenCL 3.0 device has every call, and must refuse those of a feature that it leaves out.
#include "suites/runtime/errors/misuse.h"
#include "suites/runtime/support/spirv.h"

namespace clrun::runtime::errors {
namespace {

constexpr cl_int refused = CL_INVALID_OPERATION;

void without_svm(Misuse& m) {
  char* const host = static_cast<char*>(m.host);
  const void* pointer = host;
  const auto call = [&](const char* name, const auto& function, auto... arguments) {
    m.given(name).expect(refused, function.status(m.queue, arguments..., 0, nullptr, nullptr));
  };
  m.t.expect_or_warn(CL(clSVMAlloc).raw(m.context, CL_MEM_READ_WRITE, 64, 0) == nullptr, "clSVMAlloc gave memory");
  call("clEnqueueSVMFree", CL(clEnqueueSVMFree), 0, nullptr, nullptr, nullptr);
  call("clEnqueueSVMMemcpy", CL(clEnqueueSVMMemcpy), CL_TRUE, host, host + 16, 16);
  call("clEnqueueSVMMemFill", CL(clEnqueueSVMMemFill), host, host + 16, 4, 16);
  call("clEnqueueSVMMap", CL(clEnqueueSVMMap), CL_TRUE, CL_MAP_READ, host, 16);
  call("clEnqueueSVMUnmap", CL(clEnqueueSVMUnmap), host);
  call("clEnqueueSVMMigrateMem", CL(clEnqueueSVMMigrateMem), 1, &pointer, nullptr, 0);
  if (!m.device.has_compiler) return;
  cl_kernel kernel = m.kernel("takes_all");
  m.given("clSetKernelArgSVMPointer").expect(refused, CL(clSetKernelArgSVMPointer).status(kernel, 0, nullptr));
  m.given("clSetKernelExecInfo")
      .expect(refused, CL(clSetKernelExecInfo).status(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof pointer, &pointer));
}

void without_device_queues(Misuse& m) {
  auto* const queue = info_of(m.t, m.queue).get<cl_command_queue>(CLRUN_NAMED(CL_QUEUE_DEVICE_DEFAULT));
  m.t.expect_or_warn(queue == nullptr, "CL_QUEUE_DEVICE_DEFAULT is not NULL");
  m.given("clSetDefaultDeviceCommandQueue")
      .expect(refused, CL(clSetDefaultDeviceCommandQueue).status(m.context, m.id, nullptr));
}

void without_pipes(Misuse& m) {
  m.given("clCreatePipe").expect(refused, CL(clCreatePipe).status(m.context, 0, 4, 4, nullptr));
  m.given("clGetPipeInfo").expect(CL_INVALID_MEM_OBJECT, pipe_info(m.t, m.buffer()).status(CL_PIPE_PACKET_SIZE));
}

void without_images(Misuse& m) {
  const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 8, 8};
  m.given("clCreateImage").expect(refused, CL(clCreateImage).status(m.context, 0, &byte_pixels, &shape, nullptr));
  m.given("clCreateSampler")
      .expect(refused, CL(clCreateSampler).status(m.context, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST));
}

void without_images_from_buffers(Misuse& m) {
  cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 8, 8};
  shape.buffer = m.buffer();
  m.given("clCreateImage").expect(refused, CL(clCreateImage).status(m.context, 0, &byte_pixels, &shape, nullptr));
  m.given("clCreateImageWithProperties")
      .expect(refused, CL(clCreateImageWithProperties).status(m.context, nullptr, 0, &byte_pixels, &shape, nullptr));
}

void without_host_timer(Misuse& m) {
  std::array<cl_ulong, 2> times{};
  m.given("clGetHostTimer").expect(refused, CL(clGetHostTimer).status(m.id, times.data()));
  m.given("clGetDeviceAndHostTimer").expect(refused, CL(clGetDeviceAndHostTimer).status(m.id, times.data(), &times[1]));
}

void without_il(Misuse& m) {
  const Module module = kernel_module(m.device);
  m.given("clCreateProgramWithIL")
      .expect(refused, CL(clCreateProgramWithIL).status(m.context, module.data(), module.size() * sizeof(uint32_t)));
  m.given("clCreateProgramWithIL of bytes that are no module")
      .expect(refused, CL_INVALID_VALUE, CL(clCreateProgramWithIL).status(m.context, m.host, Misuse::size));
  m.given("clSetProgramSpecializationConstant")
      .expect(refused, CL_INVALID_PROGRAM,
              CL(clSetProgramSpecializationConstant).status(m.unbuilt_program(), 0, 4, m.host));
}

void without_sub_groups(Misuse& m) {
  m.given("clGetKernelSubGroupInfo")
      .expect(refused, sub_group_info(m.t, m.kernel("takes_all"), {}).status(CL_KERNEL_MAX_NUM_SUB_GROUPS));
}

void without_non_uniform_groups(Misuse& m) {
  const Kernel kernel = m.t.kernel("runtime/errors.cl", "takes_none", m.device.newest_language_option());
  const size_t items = 3;
  const size_t group = 2;
  m.given("a local size that does not divide")
      .expect(CL_INVALID_WORK_GROUP_SIZE,
              CL(clEnqueueNDRangeKernel).status(m.queue, kernel, 1, nullptr, &items, &group, 0, nullptr, nullptr));
}

void without_program_destructors(Misuse& m) {
  const auto nothing = [](cl_program, void*) {};
  m.given("clSetProgramReleaseCallback")
      .expect(refused, CL(clSetProgramReleaseCallback).status(m.unbuilt_program(), +nothing, nullptr));
}

void without_compiler(Misuse& m) {
  m.given("clBuildProgram")
      .expect(CL_COMPILER_NOT_AVAILABLE,
              CL(clBuildProgram).status(m.unbuilt_program(), 0, nullptr, "", nullptr, nullptr));
}

struct Absence {
  const char* feature;
  bool (*is_claimed)(const Device&);
  void (*rows)(Misuse&);
};

constexpr Absence absences[] = {
    {"svm", has_svm, without_svm},
    {"device_queues", [](const Device& device) { return device.has("__opencl_c_device_enqueue"); },
     without_device_queues},
    {"pipes", [](const Device& device) { return device.has("__opencl_c_pipes"); }, without_pipes},
    {"images", has_images, without_images},
    {"images_from_buffers", [](const Device& device) { return device.has("cl_khr_image2d_from_buffer"); },
     without_images_from_buffers},
    {"host_timer", has_host_timer, without_host_timer},
    {"il", has_il, without_il},
    {"sub_groups", has_sub_group_queries, without_sub_groups},
    {"non_uniform_groups", has_non_uniform_groups, without_non_uniform_groups},
    {"program_destructors", [](const Device&) { return false; }, without_program_destructors},
    {"compiler", has_compiler, without_compiler},
};

CLRUN_TESTS {
  for (const Absence& absence : absences) {
    const Requirement is_absent = [&absence](const Device& device) {
      return absence.is_claimed(device) ? "to be without this feature" : "";
    };
    add_error_test(tests, fmt::format("without/{}", absence.feature), api_spec("opencl-3.0-backwards-compatibility"),
                   {needs_version(3, 0), is_absent}, absence.rows);
  }
}

}  // namespace
}  // namespace clrun::runtime::errors
