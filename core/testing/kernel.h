#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

#include "core/opencl/device.h"

namespace clrun {

// The text of a file under kernels/, such as "basic/vect_add.cl".
std::string_view kernel_source(std::string_view path);

// One to three sizes, or none.
class Sizes {
 public:
  Sizes() = default;
  Sizes(size_t x) : values_{x, 1, 1}, dimensions_(1) {}
  Sizes(size_t x, size_t y) : values_{x, y, 1}, dimensions_(2) {}
  Sizes(size_t x, size_t y, size_t z) : values_{x, y, z}, dimensions_(3) {}

  cl_uint dimensions() const { return dimensions_; }
  size_t operator[](size_t dimension) const { return values_[dimension]; }
  size_t product() const { return values_[0] * values_[1] * values_[2]; }
  const size_t* data_or_null() const { return dimensions_ > 0 ? values_.data() : nullptr; }

 private:
  std::array<size_t, 3> values_{1, 1, 1};
  cl_uint dimensions_ = 0;
};

// {100} is 100 items in groups that the driver chooses; {{8, 8}, {4, 2}} is two dimensions with a local size.
struct Range {
  Sizes global;
  Sizes local;
  Sizes offset;
};

constexpr size_t round_up(size_t value, size_t multiple) { return (value + multiple - 1) / multiple * multiple; }

// An argument that is a pointer to this many bytes of local memory.
struct LocalMemory {
  size_t bytes;
};

class Kernel {
 public:
  Kernel(cl_program program, const std::string& name, cl_device_id device, cl_command_queue queue);

  operator cl_kernel() const { return kernel_; }

  // The largest one-dimensional group that this kernel can have, up to `at_most`.
  size_t largest_group(size_t at_most = SIZE_MAX) const;

  // A buffer, an image, a sampler, LocalMemory, or a value of a cl_ type.
  template <class T>
  void set_argument(cl_uint index, const T& argument) const {
    if constexpr (std::is_convertible_v<T, cl_mem>) {
      cl_mem memory = argument;
      set_bytes(index, sizeof memory, &memory);
    } else if constexpr (std::is_convertible_v<T, cl_sampler>) {
      cl_sampler sampler = argument;
      set_bytes(index, sizeof sampler, &sampler);
    } else if constexpr (std::is_same_v<T, LocalMemory>) {
      set_bytes(index, argument.bytes, nullptr);
    } else {
      static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>);
      set_bytes(index, sizeof argument, &argument);
    }
  }

  template <class... Args>
  void set_arguments(const Args&... arguments) const {
    [[maybe_unused]] cl_uint index = 0;
    (set_argument(index++, arguments), ...);
  }

  // Sets the arguments and enqueues a launch on the test's queue. Does not wait.
  template <class... Args>
  Event run(const Range& range, const Args&... arguments) const {
    set_arguments(arguments...);
    return enqueue(queue_, range);
  }

  Event enqueue(cl_command_queue queue, const Range& range, std::initializer_list<cl_event> after = {}) const;

 private:
  void set_bytes(cl_uint index, size_t size, const void* value) const;

  Handle<cl_kernel> kernel_;
  cl_device_id device_;
  cl_command_queue queue_;
};

// Valid source that the compiler refused. The message has the first error, and `log` all that it said.
struct BuildError : std::runtime_error {
  BuildError(cl_int code, std::string build_log, std::string_view call = "clBuildProgram");
  std::string log;
};

// Throws BuildError.
Handle<cl_program> build_program(cl_context context, cl_device_id device, std::string_view source,
                                 const std::string& options);

}  // namespace clrun
