#pragma once

#include <optional>

#include "core/testing/mapping.h"
#include "core/testing/test.h"

namespace clrun::builtins {

// Host memory from the driver. The device reaches it directly, which makes transfers several times as fast.
class PinnedMemory {
 public:
  explicit PinnedMemory(Test& t) : context_(t.context()), queue_(t.queue()) {}
  PinnedMemory(const PinnedMemory&) = delete;
  PinnedMemory& operator=(const PinnedMemory&) = delete;
  ~PinnedMemory() { unmap(); }

  // The contents are lost if it has to grow.
  void reserve(size_t bytes);

  std::byte* data() const { return mapping_ ? mapping_->data() : nullptr; }

 private:
  void unmap();

  cl_context context_;
  cl_command_queue queue_;
  Handle<cl_mem> buffer_;
  std::optional<Mapping> mapping_;
  size_t capacity_ = 0;
};

}  // namespace clrun::builtins
