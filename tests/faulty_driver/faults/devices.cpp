// Faults that runtime/device and runtime/errors exist to catch.
#include <cstdlib>
#include <string>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

// Lets `change` alter the answer to one device query.
template <cl_device_info Query, class T>
void misstate(T (*change)(T)) {
  static auto* planted = change;
  layer.clGetDeviceInfo = [](cl_device_id device, cl_device_info name, size_t size, void* value, size_t* returned) {
    const cl_int code = driver.clGetDeviceInfo(device, name, size, value, returned);
    if (code == CL_SUCCESS && name == Query && value != nullptr)
      *static_cast<T*>(value) = planted(*static_cast<T*>(value));
    return code;
  };
}

template <class T>
T true_answer(cl_context context, cl_device_info query) {
  cl_device_id device = nullptr;
  driver.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, nullptr);
  T answer{};
  driver.clGetDeviceInfo(device, query, sizeof answer, &answer, nullptr);
  return answer;
}

FAULT("query-has-wrong-size") {
  layer.clGetDeviceInfo = [](cl_device_id device, cl_device_info name, size_t size, void* value, size_t* returned) {
    const cl_int code = driver.clGetDeviceInfo(device, name, size, value, returned);
    if (name == CL_DEVICE_MAX_CLOCK_FREQUENCY && returned != nullptr) *returned = sizeof(cl_ulong);
    return code;
  };
}

FAULT("limit-below-minimum") {
  misstate<CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint>([](cl_uint) { return 7U; });
}

FAULT("pipes-claimed-without-feature") {
  misstate<CL_DEVICE_PIPE_SUPPORT, cl_bool>([](cl_bool) -> cl_bool { return CL_TRUE; });
}

FAULT("sub-device-has-no-parent") {
  misstate<CL_DEVICE_PARENT_DEVICE, cl_device_id>([](cl_device_id) -> cl_device_id { return nullptr; });
}

FAULT("address-bits-misstated") {
  misstate<CL_DEVICE_ADDRESS_BITS, cl_uint>([](cl_uint bits) { return bits == 64 ? 32U : 64U; });
}

FAULT("unclaimed-extension-has-macro") { prepend_to_sources("#define cl_khr_kernel_clock 1"); }

FAULT("local-memory-overstated") {
  misstate<CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong>([](cl_ulong size) { return size + 256; });
}

FAULT("allocation-overstated") {
  misstate<CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong>([](cl_ulong size) { return size + 4; });
  layer.clCreateBuffer = [](cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* code) {
    const bool fits = size <= true_answer<cl_ulong>(context, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    return driver.clCreateBuffer(context, flags, fits ? size : 0, host, code);
  };
}

FAULT("image-width-overstated") {
  misstate<CL_DEVICE_IMAGE2D_MAX_WIDTH, size_t>([](size_t width) { return width + 1; });
  layer.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* shape, void* host, cl_int* code) -> cl_mem {
    if (shape->image_width <= true_answer<size_t>(context, CL_DEVICE_IMAGE2D_MAX_WIDTH)) {
      return driver.clCreateImage(context, flags, format, shape, host, code);
    }
    *code = CL_INVALID_IMAGE_SIZE;
    return nullptr;
  };
}

FAULT("group-size-overstated") {
  layer.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                                    const size_t* global, const size_t* local, auto... events) {
    if (local != nullptr && dimensions == 3 && local[2] > 64) return CL_INVALID_WORK_ITEM_SIZE;
    return driver.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, events...);
  };
}

FAULT("argument-size-overstated") {
  layer.clSetKernelArg = [](cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    if (value == nullptr || size < 256) return driver.clSetKernelArg(kernel, index, size, value);
    std::string cut(static_cast<const char*>(value), size);
    cut.back() ^= 1;
    return driver.clSetKernelArg(kernel, index, size, cut.data());
  };
}

FAULT("default-device-missing") {
  layer.clGetDeviceIDs = [](cl_platform_id platform, cl_device_type type, auto... rest) {
    return type == CL_DEVICE_TYPE_DEFAULT ? CL_DEVICE_NOT_FOUND : driver.clGetDeviceIDs(platform, type, rest...);
  };
}

FAULT("queue-forgets-flags") {
  layer.clCreateCommandQueue = [](cl_context context, cl_device_id device, cl_command_queue_properties, cl_int* code) {
    return driver.clCreateCommandQueue(context, device, 0, code);
  };
}

FAULT("wrong-error-code") {
  layer.clCreateBuffer = [](cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* code) {
    cl_mem buffer = driver.clCreateBuffer(context, flags, size, host, code);
    if (code != nullptr && *code == CL_INVALID_HOST_PTR) *code = CL_INVALID_VALUE;
    return buffer;
  };
}

FAULT("refused-unmap-ends-mapping") {
  layer.clEnqueueUnmapMemObject = [](cl_command_queue queue, cl_mem memory, void* mapping, auto... events) {
    const cl_int code = driver.clEnqueueUnmapMemObject(queue, memory, mapping, events...);
    if (code == CL_SUCCESS) return code;
    driver.clEnqueueUnmapMemObject(queue, memory, mapping, 0, nullptr, nullptr);
    driver.clFinish(queue);
    return code;
  };
}

FAULT("invalid-call-accepted") {
  layer.clGetContextInfo = [](cl_context context, auto... rest) {
    driver.clGetContextInfo(context, rest...);
    return CL_SUCCESS;
  };
}

FAULT("invalid-call-ends-the-queue") {
  static bool ended = false;
  layer.clGetContextInfo = [](auto... arguments) {
    ended |= driver.clGetContextInfo(arguments...) != CL_SUCCESS;
    return CL_SUCCESS;
  };
  layer.clFinish = [](cl_command_queue queue) { return ended ? CL_INVALID_COMMAND_QUEUE : driver.clFinish(queue); };
}

FAULT("invalid-call-crashes") {
  layer.clCreateBuffer = [](cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* code) {
    if (size == 0) std::abort();
    return driver.clCreateBuffer(context, flags, size, host, code);
  };
}

}  // namespace
}  // namespace faulty
