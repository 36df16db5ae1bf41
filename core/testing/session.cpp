#include "core/testing/session.h"

#include "core/testing/kernel.h"

namespace clrun {

cl_context Session::context() {
  if (context_ == nullptr) {
    const std::array<cl_context_properties, 3> properties = {
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device_.platform), 0};
    context_ = CL(clCreateContext)(properties.data(), 1, &device_.id, nullptr, nullptr);
  }
  return context_;
}

cl_command_queue Session::queue() {
  if (queue_ == nullptr) queue_ = CL(clCreateCommandQueue)(context(), device_.id, 0);
  return queue_;
}

cl_program Session::embedded_program(std::string_view path, const std::string& options) {
  Handle<cl_program>& program = programs_[std::string(path) + " " + options];
  if (program == nullptr) program = build_program(context(), device_.id, kernel_source(path), options);
  return program;
}

}  // namespace clrun
