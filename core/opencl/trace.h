#pragma once

#include <CL/cl.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace clrun {

// An argument or the result of an OpenCL call, without its C++ type.
struct TracedValue {
  enum class Kind { nothing, status, number, text, object, objects, status_out, pointer };

  Kind kind = Kind::nothing;
  uint64_t bits = 0;
};

template <class T>
constexpr bool is_opencl_object =
    std::is_same_v<T, cl_platform_id> || std::is_same_v<T, cl_device_id> || std::is_same_v<T, cl_context> ||
    std::is_same_v<T, cl_command_queue> || std::is_same_v<T, cl_mem> || std::is_same_v<T, cl_sampler> ||
    std::is_same_v<T, cl_program> || std::is_same_v<T, cl_kernel> || std::is_same_v<T, cl_event>;

template <class T>
TracedValue traced(T value) {
  using Kind = TracedValue::Kind;
  if constexpr (std::is_pointer_v<T>) {
    constexpr Kind kind = std::is_same_v<T, const char*>                                 ? Kind::text
                          : std::is_same_v<T, cl_int*>                                   ? Kind::status_out
                          : is_opencl_object<T>                                          ? Kind::object
                          : is_opencl_object<std::remove_cv_t<std::remove_pointer_t<T>>> ? Kind::objects
                                                                                         : Kind::pointer;
    return {kind, reinterpret_cast<uintptr_t>(value)};
  } else {
    return {std::is_same_v<T, cl_int> ? Kind::status : Kind::number, static_cast<uint64_t>(value)};
  }
}

// Sees each call that goes through CL(), on the thread that makes it.
class CallObserver {
 public:
  virtual ~CallObserver() = default;
  virtual void before_call(std::string_view name, std::span<const TracedValue> arguments) = 0;
  virtual void after_call(std::string_view name, std::span<const TracedValue> arguments, TracedValue result) = 0;
};

// Null except under `clrun repro`.
inline CallObserver* call_observer = nullptr;

}  // namespace clrun
