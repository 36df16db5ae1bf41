#include "core/testing/kernel.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/util/text.h"
#include "kernels/embedded.h"

namespace clrun {
namespace {

std::string first_error(std::string_view log) {
  const std::vector<std::string> lines = split(log, '\n');
  for (const std::string& line : lines) {
    if (contains_ignoring_case(line, "error") || contains_ignoring_case(line, "fatal")) return line;
  }
  return lines.empty() ? "the log is empty" : lines.front();
}

}  // namespace

std::string_view kernel_source(std::string_view path) {
  for (const EmbeddedFile& file : embedded_kernels()) {
    if (file.path == path) return file.text;
  }
  throw std::logic_error(fmt::format("there is no kernels/{}", path));
}

Kernel::Kernel(cl_program program, const std::string& name, cl_device_id device, cl_command_queue queue)
    : kernel_(CL(clCreateKernel)(program, name.c_str())), device_(device), queue_(queue) {}

size_t Kernel::largest_group(size_t at_most) const {
  return std::min({at_most, CL(clGetKernelWorkGroupInfo).get<size_t>(kernel_, device_, CL_KERNEL_WORK_GROUP_SIZE),
                   CL(clGetDeviceInfo).get<std::vector<size_t>>(device_, CL_DEVICE_MAX_WORK_ITEM_SIZES).at(0)});
}

void Kernel::set_bytes(cl_uint index, size_t size, const void* value) const {
  if (const cl_int code = CL(clSetKernelArg).status(kernel_, index, size, value); code != CL_SUCCESS) {
    throw ClError("clSetKernelArg", code, fmt::format("argument {}, of {} bytes", index, size));
  }
}

Event Kernel::enqueue(cl_command_queue queue, const Range& range, std::initializer_list<cl_event> after) const {
  Event done;
  CL(clEnqueueNDRangeKernel)
  (queue, kernel_, range.global.dimensions(), range.offset.data_or_null(), range.global.data_or_null(),
   range.local.data_or_null(), after.size(), after.size() > 0 ? after.begin() : nullptr, done.out());
  return done;
}

BuildError::BuildError(cl_int code, std::string build_log, std::string_view call)
    : std::runtime_error(fmt::format("{} returned {}: {}", call, error_name(code), first_error(build_log))),
      log(std::move(build_log)) {}

Handle<cl_program> build_program(cl_context context, cl_device_id device, std::string_view source,
                                 const std::string& options) {
  const char* text = source.empty() ? "" : source.data();
  const size_t length = source.size();
  auto program = CL(clCreateProgramWithSource)(context, 1, &text, &length);
  const cl_int code = CL(clBuildProgram).status(program, 1, &device, options.c_str(), nullptr, nullptr);
  if (code == CL_SUCCESS) return program;
  if (code != CL_BUILD_PROGRAM_FAILURE) throw ClError("clBuildProgram", code);
  throw BuildError(code, CL(clGetProgramBuildInfo).get<std::string>(program, device, CL_PROGRAM_BUILD_LOG));
}

}  // namespace clrun
