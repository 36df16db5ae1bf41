#include "suites/builtins/engine/pinned.h"

namespace clrun::builtins {

void PinnedMemory::reserve(size_t bytes) {
  if (bytes <= capacity_) return;
  unmap();
  // Pinning is slow, and the next chunk is often a little larger.
  capacity_ = bytes + bytes / 8;
  buffer_ = CL(clCreateBuffer)(context_, CL_MEM_ALLOC_HOST_PTR, capacity_, nullptr);
  mapping_.emplace(queue_, buffer_, CL_MAP_READ | CL_MAP_WRITE, capacity_);
}

void PinnedMemory::unmap() {
  if (!mapping_) return;
  mapping_.reset();
  CL(clFinish).status(queue_);
}

}  // namespace clrun::builtins
