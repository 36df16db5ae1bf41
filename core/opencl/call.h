#pragma once

#include <CL/cl.h>

#include <array>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/opencl/activity.h"
#include "core/opencl/error.h"
#include "core/opencl/handle.h"
#include "core/opencl/trace.h"

// Every OpenCL call goes through CL(), which puts it under the time limit and names it in errors:
//
//   CL(clFinish)(queue);                                       throws ClError unless it succeeds
//   auto buffer = CL(clCreateBuffer)(context, 0, 64, nullptr); the same, without errcode_ret; gives a Handle
//   cl_int code = CL(clFinish).status(queue);                  gives the code and throws nothing
//   auto size = CL(clGetMemObjectInfo).get<size_t>(buffer, CL_MEM_SIZE);
#define CL(function) (::clrun::api_call(#function, &(function)))

namespace clrun {

template <class Returned, class... Parameters>
class ApiCall {
 public:
  ApiCall(std::string_view name, Returned(CL_API_CALL* function)(Parameters...)) : name_(name), function_(function) {}

  // The call exactly as the C API has it.
  Returned raw(Parameters... arguments) const {
    const WatchedCall watched(name_);
    if (call_observer == nullptr) return function_(arguments...);
    const std::array<TracedValue, sizeof...(Parameters)> values{traced(arguments)...};
    call_observer->before_call(name_, values);
    if constexpr (std::is_void_v<Returned>) {
      function_(arguments...);
      call_observer->after_call(name_, values, {});
    } else {
      Returned result = function_(arguments...);
      call_observer->after_call(name_, values, traced(result));
      return result;
    }
  }

  template <class... Args>
  auto operator()(const Args&... arguments) const {
    if constexpr (std::is_same_v<Returned, cl_int>) {
      require_success(raw(arguments...));
    } else {
      cl_int code = no_code_set;
      auto made = own(raw(arguments..., &code));
      require_success(code);
      if (static_cast<Returned>(made) == nullptr) throw ClError(name_, code, "but its result is null");
      return made;
    }
  }

  // An object that the call makes is released at once.
  template <class... Args>
  cl_int status(const Args&... arguments) const {
    if constexpr (std::is_same_v<Returned, cl_int>) {
      return raw(arguments...);
    } else {
      cl_int code = no_code_set;
      own(raw(arguments..., &code));
      return code;
    }
  }

  // For the clGet...Info calls. T is a plain value, std::string or a std::vector.
  template <class T, class... Args>
  T get(const Args&... arguments) const {
    T value{};
    if constexpr (requires { value.resize(0); }) {
      using Element = typename T::value_type;
      size_t bytes = 0;
      (*this)(arguments..., size_t{0}, nullptr, &bytes);
      value.resize((bytes + sizeof(Element) - 1) / sizeof(Element));
      if (bytes > 0) (*this)(arguments..., bytes, value.data(), nullptr);
      if constexpr (std::is_same_v<T, std::string>) value.resize(std::char_traits<char>::length(value.c_str()));
    } else {
      (*this)(arguments..., sizeof value, &value, nullptr);
    }
    return value;
  }

 private:
  static constexpr cl_int no_code_set = 1;

  void require_success(cl_int code) const {
    if (code != CL_SUCCESS) throw ClError(name_, code);
  }

  template <class Pointer>
  static auto own(Pointer pointer) {
    if constexpr (std::is_same_v<Pointer, void*>) {
      return pointer;
    } else {
      return Handle<Pointer>(pointer);
    }
  }

  std::string_view name_;
  Returned(CL_API_CALL* function_)(Parameters...);
};

// Also for an extension's function, which is reached through a pointer.
template <class Returned, class... Parameters>
ApiCall<Returned, Parameters...> api_call(std::string_view name, Returned(CL_API_CALL* function)(Parameters...)) {
  return {name, function};
}

}  // namespace clrun
