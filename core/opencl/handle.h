#pragma once

#include <CL/cl.h>

#include <utility>

namespace clrun {

void release(cl_context context);
void release(cl_command_queue queue);
void release(cl_device_id device);
void release(cl_event event);
void release(cl_kernel kernel);
void release(cl_mem memory);
void release(cl_program program);
void release(cl_sampler sampler);

// Owns one reference to an OpenCL object.
template <class Object>
class Handle {
 public:
  Handle() = default;
  explicit Handle(Object object) : object_(object) {}
  Handle(Handle&& other) noexcept : object_(other.take()) {}
  Handle& operator=(Handle&& other) noexcept {
    const Handle old(std::exchange(object_, other.take()));
    return *this;
  }
  ~Handle() {
    if (object_ != nullptr) release(object_);
  }

  operator Object() const { return object_; }
  Object get() const { return object_; }
  Object take() { return std::exchange(object_, nullptr); }

  // For a call that takes a list, or the address of a kernel argument.
  const Object* address() const { return &object_; }

  // For a call that returns the object through a pointer, as it does an event.
  Object* out() {
    *this = Handle();
    return &object_;
  }

 private:
  Object object_ = nullptr;
};

using Event = Handle<cl_event>;

}  // namespace clrun
