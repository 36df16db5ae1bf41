// Faults that the basic suite exists to catch.
#include <cstring>
#include <vector>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

// Lets `spoil` change what each read gave.
void after_read(void (*spoil)(unsigned char* bytes, size_t size)) {
  static auto* planted = spoil;
  layer.clEnqueueReadBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool, size_t offset, size_t size,
                                 void* bytes, auto... events) {
    const cl_int code = driver.clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, bytes, events...);
    if (code == CL_SUCCESS) planted(static_cast<unsigned char*>(bytes), size);
    return code;
  };
}

FAULT("wrong-bytes") {
  after_read([](unsigned char* bytes, size_t size) { bytes[size / 2] ^= 4; });
}

FAULT("sometimes-wrong") {
  after_read([](unsigned char* bytes, size_t size) { bytes[size / 2] ^= is_first_time() ? 4 : 0; });
}

FAULT("read-overruns-host") {
  after_read([](unsigned char* bytes, size_t size) {
    if (size == 1200) bytes[size] = 0;  // the records of StructMapping
  });
}

FAULT("truncated-argument") {
  layer.clSetKernelArg = [](cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    // Argument 1 of ArgIO is its long; elsewhere eight bytes may be a buffer.
    if (!is_targeted(kernel) || index != 1 || size != sizeof(cl_long))
      return driver.clSetKernelArg(kernel, index, size, value);
    const cl_long truncated = static_cast<cl_int>(*static_cast<const cl_long*>(value));
    return driver.clSetKernelArg(kernel, index, size, &truncated);
  };
}

FAULT("read-ignores-offset") {
  layer.clEnqueueReadBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                                 auto... rest) {
    return driver.clEnqueueReadBuffer(queue, buffer, blocking, offset == size ? 0 : offset, size, rest...);
  };
}

FAULT("write-ignores-offset") {
  layer.clEnqueueWriteBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t, auto... rest) {
    return driver.clEnqueueWriteBuffer(queue, buffer, blocking, 0, rest...);
  };
}

FAULT("map-ignores-offset") {
  layer.clEnqueueMapBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t,
                                auto... rest) {
    return driver.clEnqueueMapBuffer(queue, buffer, blocking, flags, 0, rest...);
  };
}

FAULT("unmap-loses-writes") {
  layer.clEnqueueMapBuffer = [](cl_command_queue queue, cl_mem, cl_bool, cl_map_flags, size_t, size_t size,
                                cl_uint waits, const cl_event* after, cl_event* done, cl_int* code) -> void* {
    static std::vector<char> scratch;
    scratch.resize(size);
    *code = driver.clEnqueueMarkerWithWaitList(queue, waits, after, done);
    return scratch.data();
  };
  layer.clEnqueueUnmapMemObject = [](cl_command_queue queue, cl_mem, void*, auto... events) {
    return driver.clEnqueueMarkerWithWaitList(queue, events...);
  };
}

FAULT("host-pointer-ignored") {
  layer.clCreateBuffer = [](cl_context context, cl_mem_flags flags, size_t size, void*, cl_int* code) {
    return driver.clCreateBuffer(context, flags & ~(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR), size, nullptr, code);
  };
}

FAULT("size-rounded-up") {
  layer.clGetMemObjectInfo = [](cl_mem buffer, cl_mem_info name, size_t size, void* value, size_t* size_returned) {
    const cl_int code = driver.clGetMemObjectInfo(buffer, name, size, value, size_returned);
    if (code == CL_SUCCESS && name == CL_MEM_SIZE && value != nullptr) *static_cast<size_t*>(value) |= 255;
    return code;
  };
}

FAULT("ends-before-it-starts") {
  layer.clGetEventProfilingInfo = [](cl_event event, cl_profiling_info name, auto... rest) {
    return driver.clGetEventProfilingInfo(event, name == CL_PROFILING_COMMAND_END ? CL_PROFILING_COMMAND_QUEUED : name,
                                          rest...);
  };
}

FAULT("padding-items-run") { replace_in_sources("if (i < count) sum", "if (i < count + 8) sum"); }
FAULT("copy-runs-over") { replace_in_sources("from < end", "from <= end"); }
FAULT("struct-fields-overaligned") {
  replace_in_sources("  float float_field;", "  float float_field __attribute__((aligned(8)));");
}
FAULT("denormal-argument-flushed") {
  replace_in_sources("= float_value;", "= fabs(float_value) < FLT_MIN ? copysign(0.0f, float_value) : float_value;");
}
FAULT("char-is-unsigned") { replace_in_sources("total += bytes[i]", "total += (uchar)bytes[i]"); }
FAULT("byte-store-is-wide") {
  replace_in_sources("bytes[first + i] = 1;", "bytes[first + i] = bytes[(first + i) | 1] = 1;");
}
FAULT("constant-string-cut") { replace_in_sources("copy[i] = greeting[i]", "copy[i] = i < 16 ? greeting[i] : 0"); }
FAULT("loop-runs-backwards") {
  replace_in_sources("for (uint i = 0; i < length; ++i) bytes[length", "for (uint i = length; i-- > 0;) bytes[length");
}
FAULT("loop-ends-early") { replace_in_sources("i < iterations", "i < min(iterations, 65535u)"); }
FAULT("atomic-returns-new-value") { replace_in_sources("atomic_inc(count)", "(atomic_inc(count) | 1)"); }
FAULT("greater-or-equal") { replace_in_sources("> threshold", ">= threshold"); }

}  // namespace
}  // namespace faulty
