// Faults that runtime/events exists to catch.
#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

// This and the barrier have ended when the call returns, so that what a test sees does not depend on timing.
FAULT("copy-drops-dependencies") {
  layer.clEnqueueCopyBuffer = [](cl_command_queue queue, cl_mem source, cl_mem target, size_t from, size_t to,
                                 size_t size, cl_uint, const cl_event*, cl_event* done) {
    driver.clEnqueueCopyBuffer(queue, source, target, from, to, size, 0, nullptr, done);
    return driver.clFinish(queue);
  };
}

FAULT("launch-drops-dependencies") {
  layer.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                                    const size_t* global, const size_t* local, cl_uint, const cl_event*,
                                    cl_event* done) {
    return driver.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, 0, nullptr, done);
  };
}

// The read goes to a queue of its own, and has ended when the call returns.
FAULT("read-overtakes-its-queue") {
  layer.clEnqueueReadBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocking, auto... rest) {
    if (blocking == CL_TRUE) return driver.clEnqueueReadBuffer(queue, buffer, blocking, rest...);
    cl_context context = nullptr;
    cl_device_id device = nullptr;
    driver.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, nullptr);
    driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, nullptr);
    return driver.clEnqueueReadBuffer(driver.clCreateCommandQueue(context, device, 0, nullptr), buffer, CL_TRUE,
                                      rest...);
  };
}

FAULT("barrier-does-not-wait") {
  layer.clEnqueueBarrierWithWaitList = [](cl_command_queue queue, cl_uint, const cl_event*, cl_event* done) {
    driver.clEnqueueMarkerWithWaitList(queue, 0, nullptr, done);
    return driver.clFinish(queue);
  };
}

FAULT("finish-does-not-wait") { layer.clFinish = driver.clFlush; }

FAULT("callback-comes-early") {
  layer.clSetEventCallback = [](cl_event event, cl_int status, auto callback, void* data) {
    callback(event, status, data);
    return CL_SUCCESS;
  };
}

FAULT("callback-is-lost") {
  layer.clSetEventCallback = [](auto...) { return CL_SUCCESS; };
}

FAULT("error-does-not-terminate") {
  layer.clSetUserEventStatus = [](cl_event event, cl_int) { return driver.clSetUserEventStatus(event, CL_COMPLETE); };
}

FAULT("event-has-wrong-type") {
  layer.clGetEventInfo = [](cl_event event, cl_event_info name, size_t size, void* value, size_t* returned) {
    const cl_int code = driver.clGetEventInfo(event, name, size, value, returned);
    if (name == CL_EVENT_COMMAND_TYPE && value != nullptr) *static_cast<cl_command_type*>(value) = CL_COMMAND_MARKER;
    return code;
  };
}

FAULT("clock-counts-microseconds") {
  layer.clGetEventProfilingInfo = [](cl_event event, cl_profiling_info name, size_t size, void* value,
                                     size_t* returned) {
    const cl_int code = driver.clGetEventProfilingInfo(event, name, size, value, returned);
    if (value != nullptr) *static_cast<cl_ulong*>(value) /= 1000;
    return code;
  };
}

FAULT("copy-is-not-timed") {
  layer.clGetEventProfilingInfo = [](cl_event event, cl_profiling_info name, size_t size, void* value,
                                     size_t* returned) {
    cl_command_type type = 0;
    driver.clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, nullptr);
    const cl_int code = driver.clGetEventProfilingInfo(event, name, size, value, returned);
    if (type == CL_COMMAND_COPY_BUFFER && value != nullptr) *static_cast<cl_ulong*>(value) = 0;
    return code;
  };
}

FAULT("submitted-before-queued") {
  layer.clGetEventProfilingInfo = [](cl_event event, cl_profiling_info name, size_t size, void* value,
                                     size_t* returned) {
    const cl_int code = driver.clGetEventProfilingInfo(event, name, size, value, returned);
    if (name == CL_PROFILING_COMMAND_SUBMIT && value != nullptr) *static_cast<cl_ulong*>(value) = 0;
    return code;
  };
}

}  // namespace
}  // namespace faulty
