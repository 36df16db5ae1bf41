#include "suites/builtins/engine/pinned.h"

namespace clrun::builtins {

void PinnedMemory::reserve(size_t bytes) {
  if (bytes <= capacity_) return;
  unmap();
  // Pinning is slow, and the next chunk is often a little larger.
  capacity_ = bytes + bytes / 8;
  buffer_ = CL(clCreateBuffer)(context_, CL_MEM_ALLOC_HOST_PTR, capacity_, nullptr);
  data_ = static_cast<std::byte*>(
      CL(clEnqueueMapBuffer)(queue_, buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, capacity_, 0, nullptr, nullptr));
}

void PinnedMemory::unmap() {
  if (data_ == nullptr) return;
  CL(clEnqueueUnmapMemObject).status(queue_, buffer_, std::exchange(data_, nullptr), 0, nullptr, nullptr);
  CL(clFinish).status(queue_);
}

}  // namespace clrun::builtins
