#include "suites/runtime/support/objects.h"

#include <stdexcept>

#include "core/util/text.h"

namespace clrun::runtime {

std::vector<cl_context_properties> platform_properties(const Device& device) {
  return {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform), 0};
}

Context make_context(const Device& device, const std::vector<cl_device_id>& devices) {
  return CL(clCreateContext)(platform_properties(device).data(), std::max<cl_uint>(devices.size(), 1),
                             devices.empty() ? &device.id : devices.data(), nullptr, nullptr);
}

Queue make_queue(cl_context context, cl_device_id device, cl_command_queue_properties properties) {
  return CL(clCreateCommandQueue)(context, device, properties);
}

Memory make_buffer(cl_context context, size_t size, cl_mem_flags flags) {
  return CL(clCreateBuffer)(context, flags, size, nullptr);
}

Program make_program(cl_context context, std::string_view source) {
  const std::string terminated(source);
  const char* text = terminated.c_str();
  return CL(clCreateProgramWithSource)(context, 1, &text, nullptr);
}

Memory make_image(const Device& device, cl_context context, cl_mem_object_type type, Triple size, cl_mem_flags flags,
                  cl_mem buffer) {
  const auto [width, height, depth] = size;
  if (device.version < Version{1, 2}) {
    return type == CL_MEM_OBJECT_IMAGE3D
               ? CL(clCreateImage3D)(context, flags, &byte_pixels, width, height, depth, 0, 0, nullptr)
               : CL(clCreateImage2D)(context, flags, &byte_pixels, width, height, 0, nullptr);
  }
  cl_image_desc shape{.image_type = type, .image_width = width};
  shape.buffer = buffer;
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) shape.image_array_size = height;
  if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY) shape.image_array_size = depth;
  if (type == CL_MEM_OBJECT_IMAGE3D) shape.image_depth = depth;
  if (type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY || type == CL_MEM_OBJECT_IMAGE3D) {
    shape.image_height = height;
  }
  return CL(clCreateImage)(context, flags, &byte_pixels, &shape, nullptr);
}

void write_bytes(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size, const void* bytes) {
  CL(clEnqueueWriteBuffer)(queue, buffer, CL_TRUE, offset, size, bytes, 0, nullptr, nullptr);
  // A blocking write need only have taken its bytes when it returns.
  CL(clFinish)(queue);
}

void read_bytes(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size, void* bytes) {
  CL(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, offset, size, bytes, 0, nullptr, nullptr);
}

void check_usable(Test& t, cl_context context, cl_device_id device) {
  const Queue queue = make_queue(context, device);
  const Memory buffer = make_buffer(context, sizeof(cl_uint));
  auto value = t.rng().any<cl_uint>();
  cl_uint expected = value;
  write_bytes(queue, buffer, 0, sizeof value, &value);
  if (t.device().has_compiler) {
    const Program program = build_program(context, device, kernel_source("runtime/commands.cl"), "");
    Kernel(program, "mix_in", device, queue).run({1, 1}, buffer, buffer, cl_uint{5});
    expected = value * 31 + value + 5;
  }
  read_bytes(queue, buffer, 0, sizeof value, &value);
  t.expect_value("the result", value, expected);
}

void* extension_function(const Device& device, const char* name) {
  const WatchedCall watched("clGetExtensionFunctionAddress");
  void* function = device.version >= Version{1, 2} ? clGetExtensionFunctionAddressForPlatform(device.platform, name)
                                                   : clGetExtensionFunctionAddress(name);
  if (function == nullptr) throw std::runtime_error(fmt::format("the platform has no function {}", name));
  return function;
}

bool claims(const Device& device, cl_device_info query, Version since, cl_bitfield bits) {
  if (device.version < since) return false;
  // A refusal is for runtime/device/query to report.
  cl_bitfield answer = 0;
  return CL(clGetDeviceInfo).status(device.id, query, sizeof answer, &answer, nullptr) == CL_SUCCESS &&
         (answer & bits) != 0;
}

bool has_images(const Device& device) { return claims(device, CL_DEVICE_IMAGE_SUPPORT, {1, 0}); }

bool has_svm(const Device& device) { return claims(device, CL_DEVICE_SVM_CAPABILITIES, {2, 0}); }

bool has_il(const Device& device) {
  return (device.version >= Version{2, 1} || device.has("cl_khr_il_program")) &&
         !trim(device.info<std::string>(CL_DEVICE_IL_VERSION)).empty();
}

bool has_sub_group_queries(const Device& device) { return claims(device, CL_DEVICE_MAX_NUM_SUB_GROUPS, {2, 1}); }

bool has_host_timer(const Device& device) {
  return device.version >= Version{2, 1} &&
         CL(clGetPlatformInfo).get<cl_ulong>(device.platform, CL_PLATFORM_HOST_TIMER_RESOLUTION) != 0;
}

bool has_out_of_order_queues(const Device& device) {
  return claims(device, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, {1, 0}, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

bool has_native_kernels(const Device& device) {
  return claims(device, CL_DEVICE_EXECUTION_CAPABILITIES, {1, 0}, CL_EXEC_NATIVE_KERNEL);
}

bool has_non_uniform_groups(const Device& device) {
  return device.version.major == 2 || claims(device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, {3, 0});
}

bool has_compiler(const Device& device) { return device.has_compiler; }

bool has_linker(const Device& device) {
  return device.has_compiler && claims(device, CL_DEVICE_LINKER_AVAILABLE, {1, 2});
}

Requirement needs_claim(bool (*is_claimed)(const Device&), const char* name) {
  return [=](const Device& device) { return is_claimed(device) ? "" : name; };
}

}  // namespace clrun::runtime
