#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/opencl/device.h"

namespace clrun {

// What memory holds until something writes it, so that a missing write cannot look like a right one.
constexpr unsigned char poison_byte = 0xcd;

template <class T>
T poison() {
  T value;
  std::memset(&value, poison_byte, sizeof value);
  return value;
}

// Host bytes that start as poison, with guard bytes on both sides.
class GuardedBytes {
 public:
  static constexpr size_t least_guard_size = 256;

  // `guard_size` is a power of two, and the data is aligned to it.
  GuardedBytes(size_t size, size_t guard_size, unsigned char guard_byte);

  std::span<std::byte> data() const { return whole().subspan(guard_size_, size_); }
  std::span<std::byte> whole() const { return {storage_.get(), size_ + 2 * guard_size_}; }
  size_t guard_size() const { return guard_size_; }

  // Says which guard byte changed; empty when none did.
  std::string damage() const;

 private:
  size_t size_;
  size_t guard_size_;
  std::byte guard_byte_;
  std::unique_ptr<std::byte, void (*)(void*)> storage_;
};

enum class Guards {
  on_both_sides,  // a sub-buffer in the middle of a larger one
  at_the_end,     // an ordinary buffer, which is longer than its contents
};

// A buffer with guard bytes.
class GuardedMemory {
 public:
  // `image` gives the guards and the first contents. `flags` may hold one of the ..._HOST_PTR flags.
  GuardedMemory(cl_context context, cl_command_queue queue, cl_mem_flags flags, GuardedBytes image, Guards guards);

  cl_mem memory() const { return inner_ != nullptr ? inner_ : outer_; }
  size_t size() const { return image_.data().size(); }

  // Waits for the queue, and reads the contents into host memory that has guards of its own. Valid until the next read.
  std::span<const std::byte> read();

  // Reads the guards and says which byte changed; empty when none did.
  std::string damage() const;

 private:
  cl_command_queue queue_;
  GuardedBytes image_;
  std::byte guard_byte_;
  size_t start_;  // of the contents in outer_
  std::optional<GuardedBytes> copy_;
  std::string host_damage_;
  Handle<cl_mem> outer_;
  Handle<cl_mem> inner_;
};

// A guarded buffer of T, which its test owns.
template <class T>
class Buffer {
 public:
  explicit Buffer(GuardedMemory& memory) : memory_(&memory) {}

  operator cl_mem() const { return memory_->memory(); }
  size_t size() const { return memory_->size() / sizeof(T); }
  size_t bytes() const { return memory_->size(); }

  // Waits for the test's queue. Valid until the next read.
  std::span<const T> read() const { return {reinterpret_cast<const T*>(memory_->read().data()), size()}; }

 private:
  GuardedMemory* memory_;
};

}  // namespace clrun
