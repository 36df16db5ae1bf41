// Faults that runtime/buffers and runtime/svm exist to catch.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <utility>
#include <vector>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

FAULT("odd-read-is-short") {
  layer.clEnqueueReadBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                                 auto... rest) {
    return driver.clEnqueueReadBuffer(queue, buffer, blocking, offset, size == 17 ? 16 : size, rest...);
  };
}

FAULT("copy-is-one-byte-longer") {
  layer.clEnqueueCopyBuffer = [](cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                                 size_t size, auto... events) {
    const cl_int code = driver.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size + 1, events...);
    return code == CL_SUCCESS ? code
                              : driver.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, events...);
  };
}

FAULT("widest-pattern-is-cut") {
  layer.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem buffer, const void* pattern, size_t size,
                                 auto... rest) {
    return driver.clEnqueueFillBuffer(queue, buffer, pattern, std::min<size_t>(size, 64), rest...);
  };
  layer.clEnqueueSVMMemFill = [](cl_command_queue queue, void* memory, const void* pattern, size_t size, auto... rest) {
    return driver.clEnqueueSVMMemFill(queue, memory, pattern, std::min<size_t>(size, 64), rest...);
  };
}

FAULT("slice-pitch-ignored") {
  layer.clEnqueueReadBufferRect = [](cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
                                     const size_t* host_origin, const size_t* region, size_t row_pitch, size_t,
                                     auto... rest) {
    return driver.clEnqueueReadBufferRect(queue, buffer, blocking, origin, host_origin, region, row_pitch, 0, rest...);
  };
  layer.clEnqueueWriteBufferRect = [](cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
                                      const size_t* host_origin, const size_t* region, size_t row_pitch, size_t,
                                      auto... rest) {
    return driver.clEnqueueWriteBufferRect(queue, buffer, blocking, origin, host_origin, region, row_pitch, 0, rest...);
  };
  layer.clEnqueueCopyBufferRect = [](cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                                     const size_t* to_origin, const size_t* region, size_t row_pitch, size_t,
                                     auto... rest) {
    return driver.clEnqueueCopyBufferRect(queue, from, to, from_origin, to_origin, region, row_pitch, 0, rest...);
  };
}

FAULT("rectangle-needs-whole-slices") {
  layer.clEnqueueReadBufferRect = [](cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
                                     const size_t* host_origin, const size_t* region, size_t row_pitch,
                                     size_t slice_pitch, auto... rest) {
    size_t size = 0;
    driver.clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, nullptr);
    if ((origin[1] + region[1]) * row_pitch > size) return CL_INVALID_VALUE;
    if ((origin[2] + region[2]) * slice_pitch > size) return CL_INVALID_VALUE;
    return driver.clEnqueueReadBufferRect(queue, buffer, blocking, origin, host_origin, region, row_pitch, slice_pitch,
                                          rest...);
  };
}

FAULT("sub-buffer-origin-ignored") {
  layer.clCreateSubBuffer = [](cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void* region,
                               cl_int* code) {
    const cl_buffer_region at_start{0, static_cast<const cl_buffer_region*>(region)->size};
    return driver.clCreateSubBuffer(parent, flags, type, &at_start, code);
  };
}

FAULT("parent-must-outlive-sub-buffers") {
  static std::map<cl_mem, cl_mem> parents;
  layer.clCreateSubBuffer = [](cl_mem parent, auto... rest) {
    cl_mem part = driver.clCreateSubBuffer(parent, rest...);
    parents[part] = parent;
    return part;
  };
  layer.clReleaseMemObject = [](cl_mem object) {
    parents.erase(object);
    for (const auto& [part, parent] : parents) {
      if (parent == object) std::abort();
    }
    return driver.clReleaseMemObject(object);
  };
}

FAULT("copy-within-needs-pitches") {
  layer.clEnqueueCopyBufferRect = [](cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                                     const size_t* to_origin, const size_t* region, size_t row_pitch,
                                     size_t slice_pitch, auto... rest) {
    if (from == to && (row_pitch == 0 || slice_pitch == 0)) return CL_MEM_COPY_OVERLAP;
    return driver.clEnqueueCopyBufferRect(queue, from, to, from_origin, to_origin, region, row_pitch, slice_pitch,
                                          rest...);
  };
}

FAULT("buffer-is-misaligned") { replace_in_sources("(size_t)vectors", "((size_t)vectors + 64)"); }

FAULT("offset-has-24-bits") {
  layer.clEnqueueWriteBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                                  auto... rest) {
    return driver.clEnqueueWriteBuffer(queue, buffer, blocking, offset % (1U << 24), rest...);
  };
}

FAULT("host-pointer-copied") {
  layer.clCreateBuffer = [](cl_context context, cl_mem_flags flags, auto... rest) {
    const cl_mem_flags both = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
    return driver.clCreateBuffer(context, (flags & CL_MEM_USE_HOST_PTR) != 0 ? flags ^ both : flags, rest...);
  };
}

FAULT("migration-loses-a-byte") {
  layer.clEnqueueMigrateMemObjects = [](cl_command_queue queue, cl_uint, const cl_mem* objects, cl_mem_migration_flags,
                                        auto... events) {
    const char zero = 0;
    return driver.clEnqueueFillBuffer(queue, objects[0], &zero, 1, 0, 1, events...);
  };
}

// The commands that depend on a fill do not wait for it: it happens at the next clFinish.
FAULT("fill-is-not-waited-for") {
  static std::vector<std::function<void()>> fills;
  layer.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                                 size_t offset, size_t size, auto... events) {
    fills.emplace_back([=, bytes = std::string(static_cast<const char*>(pattern), pattern_size)] {
      driver.clEnqueueFillBuffer(queue, buffer, bytes.data(), bytes.size(), offset, size, 0, nullptr, nullptr);
    });
    return driver.clEnqueueMarkerWithWaitList(queue, events...);
  };
  layer.clFinish = [](cl_command_queue queue) {
    for (const auto& fill : std::exchange(fills, {})) fill();
    return driver.clFinish(queue);
  };
}

// Over a driver that runs commands only when it is asked to, they are then sure to be unfinished.
FAULT("finish-forgets-flushed-commands") {
  static bool flushed = false;
  layer.clFlush = [](cl_command_queue) {
    flushed = true;
    return CL_SUCCESS;
  };
  layer.clFinish = [](cl_command_queue queue) {
    return std::exchange(flushed, false) ? CL_SUCCESS : driver.clFinish(queue);
  };
}

// In the order of registration, too.
FAULT("destructors-at-first-release") {
  static std::map<cl_mem, std::vector<std::function<void()>>> callbacks;
  layer.clSetMemObjectDestructorCallback = [](cl_mem object, void (*callback)(cl_mem, void*), void* user_data) {
    callbacks[object].emplace_back([=] { callback(object, user_data); });
    return CL_SUCCESS;
  };
  layer.clReleaseMemObject = [](cl_mem object) {
    for (const auto& callback : std::exchange(callbacks[object], {})) callback();
    return driver.clReleaseMemObject(object);
  };
}

FAULT("svm-commands-are-off") {
  layer.clEnqueueSVMMemcpy = [](cl_command_queue queue, cl_bool blocking, void* to, const void* from, size_t size,
                                auto... events) {
    return driver.clEnqueueSVMMemcpy(queue, blocking, to, from, std::max<size_t>(1, size / 8 * 8), events...);
  };
  layer.clEnqueueSVMFree = [](cl_command_queue queue, cl_uint count, auto... rest) {
    return driver.clEnqueueSVMFree(queue, count - 1, rest...);
  };
}

FAULT("svm-writes-stray") {
  layer.clEnqueueSVMMemFill = [](cl_command_queue queue, void* memory, const void* pattern, size_t pattern_size,
                                 size_t size, auto... events) {
    return driver.clEnqueueSVMMemFill(queue, memory, pattern, pattern_size, size + pattern_size, events...);
  };
  layer.clEnqueueSVMMigrateMem = [](cl_command_queue queue, cl_uint, const void** pointers, const size_t*,
                                    cl_mem_migration_flags, auto... events) {
    const char zero = 0;
    return driver.clEnqueueSVMMemFill(queue, const_cast<void*>(pointers[0]), &zero, 1, 1, events...);
  };
}

FAULT("svm-is-misaligned") {
  layer.clSVMAlloc = [](cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) -> void* {
    auto* memory = static_cast<char*>(driver.clSVMAlloc(context, flags, size + 64, alignment));
    return alignment == 128 ? memory + 64 : memory;
  };
  layer.clSVMFree = [](cl_context, void*) {};
}

FAULT("svm-kernels-are-off") {
  layer.clSetKernelArgSVMPointer = [](cl_kernel kernel, cl_uint index, const void* pointer) {
    const size_t misalignment = reinterpret_cast<uintptr_t>(pointer) % 4;
    return driver.clSetKernelArgSVMPointer(kernel, index, static_cast<const char*>(pointer) - misalignment);
  };
  replace_in_sources("node->next = reversed;", "node->next = (global Node*)(size_t)(uint)(size_t)reversed;");
}

}  // namespace
}  // namespace faulty
