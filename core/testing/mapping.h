#pragma once

#include <cstddef>

#include "core/opencl/call.h"

namespace clrun {

// The first bytes of a buffer, in the host's memory. Mapping blocks; unmapping is only enqueued.
class Mapping {
 public:
  Mapping(cl_command_queue queue, cl_mem buffer, cl_map_flags flags, size_t bytes)
      : queue_(queue),
        buffer_(buffer),
        data_(CL(clEnqueueMapBuffer)(queue, buffer, CL_TRUE, flags, 0, bytes, 0, nullptr, nullptr)) {}
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { CL(clEnqueueUnmapMemObject).status(queue_, buffer_, data_, 0, nullptr, nullptr); }

  template <class T = std::byte>
  T* data() const {
    return static_cast<T*>(data_);
  }

 private:
  cl_command_queue queue_;
  cl_mem buffer_;
  void* data_;
};

}  // namespace clrun
