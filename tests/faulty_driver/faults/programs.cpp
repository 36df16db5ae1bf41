// Faults that runtime/programs and runtime/kernels exist to catch.
#include <set>
#include <string>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

FAULT("source-lengths-ignored") {
  layer.clCreateProgramWithSource = [](cl_context context, cl_uint count, const char** texts, const size_t*,
                                       cl_int* code) {
    return driver.clCreateProgramWithSource(context, count, texts, nullptr, code);
  };
}

FAULT("relaxed-math-ignored") { prepend_to_sources("#undef __FAST_RELAXED_MATH__"); }

FAULT("option-refused") {
  layer.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                            auto... rest) {
    if (options != nullptr && std::string_view(options).find("-cl-opt-disable") != std::string_view::npos) {
      return CL_INVALID_BUILD_OPTIONS;
    }
    return driver.clBuildProgram(program, count, devices, options, rest...);
  };
}

FAULT("second-build-ignored") {
  layer.clBuildProgram = [](cl_program program, auto... rest) {
    static std::set<cl_program> built;
    if (!built.insert(program).second) return CL_SUCCESS;
    driver.clRetainProgram(program);  // so that no later program has its address
    return driver.clBuildProgram(program, rest...);
  };
}

FAULT("released-kernel-stays-attached") {
  static std::set<cl_program> with_kernels;
  layer.clCreateKernel = [](cl_program program, auto... rest) {
    with_kernels.insert(program);
    driver.clRetainProgram(program);  // so that no later program has its address
    return driver.clCreateKernel(program, rest...);
  };
  layer.clBuildProgram = [](cl_program program, auto... rest) {
    return with_kernels.contains(program) ? CL_INVALID_OPERATION : driver.clBuildProgram(program, rest...);
  };
}

FAULT("build-callback-is-lost") {
  layer.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options, auto,
                            void*) {
    return driver.clBuildProgram(program, count, devices, options, nullptr, nullptr);
  };
}

FAULT("headers-ignored") {
  layer.clCompileProgram = [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                              cl_uint, const cl_program*, const char**, auto... rest) {
    return driver.clCompileProgram(program, count, devices, options, 0, nullptr, nullptr, rest...);
  };
}

FAULT("link-drops-an-input") {
  layer.clLinkProgram = [](cl_context context, cl_uint count, const cl_device_id* devices, const char* options, cl_uint,
                           const cl_program* inputs, auto... rest) {
    return driver.clLinkProgram(context, count, devices, options, 1, inputs, rest...);
  };
}

FAULT("binary-overruns-host") {
  layer.clGetProgramInfo = [](cl_program program, cl_program_info name, size_t size, void* value, size_t* returned) {
    const cl_int code = driver.clGetProgramInfo(program, name, size, value, returned);
    if (name == CL_PROGRAM_BINARIES && value != nullptr) {
      size_t length = 0;
      driver.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof length, &length, nullptr);
      (*static_cast<char**>(value))[length] = '\0';
    }
    return code;
  };
}

FAULT("wide-argument-is-spoiled") {
  layer.clSetKernelArg = [](cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    if (value == nullptr || size <= sizeof(cl_mem)) return driver.clSetKernelArg(kernel, index, size, value);
    std::string spoiled(static_cast<const char*>(value), size);
    spoiled[0] ^= 1;
    return driver.clSetKernelArg(kernel, index, size, spoiled.data());
  };
}

FAULT("null-argument-ignored") {
  layer.clSetKernelArg = [](cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    if (size == sizeof(cl_mem) && value != nullptr && *static_cast<const cl_mem*>(value) == nullptr) return CL_SUCCESS;
    return driver.clSetKernelArg(kernel, index, size, value);
  };
}

FAULT("argument-info-loses-const") {
  layer.clGetKernelArgInfo = [](cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t size, void* value,
                                size_t* returned) {
    const cl_int code = driver.clGetKernelArgInfo(kernel, index, name, size, value, returned);
    if (name == CL_KERNEL_ARG_TYPE_QUALIFIER && value != nullptr)
      *static_cast<cl_bitfield*>(value) &= ~cl_bitfield{CL_KERNEL_ARG_TYPE_CONST};
    return code;
  };
}

FAULT("clone-is-the-original") {
  layer.clCloneKernel = [](cl_kernel kernel, cl_int* code) {
    *code = driver.clRetainKernel(kernel);
    return kernel;
  };
}

FAULT("required-group-forgotten") { replace_in_sources("reqd_work_group_size", "work_group_size_hint"); }

}  // namespace
}  // namespace faulty
