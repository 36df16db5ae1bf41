#include "core/testing/memory.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

namespace clrun {
namespace {

// Looks outwards from the data, since the nearest change says most about its cause.
std::string guard_damage(std::span<const std::byte> front, std::span<const std::byte> back, size_t size,
                         std::byte guard_byte) {
  for (size_t i = 0; i < front.size(); ++i) {
    const std::byte after = back[i];
    const std::byte before = front[front.size() - 1 - i];
    if (after == guard_byte && before == guard_byte) continue;
    const bool is_after = after != guard_byte;
    return fmt::format("byte {} of {} is {:#04x}, expected the guard {:#04x}",
                       is_after ? static_cast<ptrdiff_t>(size + i) : -1 - static_cast<ptrdiff_t>(i), size,
                       static_cast<unsigned>(is_after ? after : before), static_cast<unsigned>(guard_byte));
  }
  return {};
}

}  // namespace

GuardedBytes::GuardedBytes(size_t size, size_t guard_size, unsigned char guard_byte)
    : size_(size),
      guard_size_(guard_size),
      guard_byte_{guard_byte},
      storage_(static_cast<std::byte*>(std::aligned_alloc(guard_size, (size / guard_size + 3) * guard_size)),
               std::free) {
  if (!storage_) throw std::bad_alloc();
  std::memset(whole().data(), guard_byte, guard_size);
  std::memset(data().data(), poison_byte, size);
  std::memset(data().data() + size, guard_byte, guard_size);
}

std::string GuardedBytes::damage() const {
  return guard_damage(whole().first(guard_size_), whole().last(guard_size_), size_, guard_byte_);
}

GuardedMemory::GuardedMemory(cl_context context, cl_command_queue queue, cl_mem_flags flags, GuardedBytes image,
                             Guards guards)
    : queue_(queue),
      image_(std::move(image)),
      guard_byte_(image_.whole().front()),
      start_(guards == Guards::on_both_sides ? image_.guard_size() : 0) {
  const std::span<std::byte> whole = image_.whole().subspan(image_.guard_size() - start_);
  const bool takes_pointer = (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0;
  outer_ = CL(clCreateBuffer)(context, flags, whole.size(), takes_pointer ? whole.data() : nullptr);
  if (!takes_pointer) {
    CL(clEnqueueWriteBuffer)(queue, outer_, CL_TRUE, 0, whole.size(), whole.data(), 0, nullptr, nullptr);
  }
  if (guards == Guards::at_the_end) return;
  const cl_buffer_region middle{start_, size()};
  const cl_mem_flags access = flags & (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
  inner_ = CL(clCreateSubBuffer)(outer_, access, CL_BUFFER_CREATE_TYPE_REGION, &middle);
}

std::span<const std::byte> GuardedMemory::read() {
  const size_t guard_size = image_.guard_size();
  const std::span<std::byte> data = copy_.emplace(size(), guard_size, static_cast<unsigned char>(~guard_byte_)).data();
  CL(clEnqueueReadBuffer)(queue_, outer_, CL_TRUE, start_, data.size(), data.data(), 0, nullptr, nullptr);
  if (const std::string beside = copy_->damage(); !beside.empty()) {
    host_damage_ = "in the host memory that it was read into, " + beside;
  }
  return data;
}

std::string GuardedMemory::damage() const {
  if (!host_damage_.empty()) return host_damage_;
  const size_t guard_size = image_.guard_size();
  const GuardedBytes guards(2 * guard_size, guard_size, 0);
  const std::span<std::byte> before = guards.data().first(guard_size);
  const std::span<std::byte> after = guards.data().last(guard_size);
  if (start_ > 0) {
    CL(clEnqueueReadBuffer)(queue_, outer_, CL_TRUE, 0, guard_size, before.data(), 0, nullptr, nullptr);
  } else {
    std::copy_n(image_.whole().begin(), guard_size, before.begin());
  }
  CL(clEnqueueReadBuffer)(queue_, outer_, CL_TRUE, start_ + size(), guard_size, after.data(), 0, nullptr, nullptr);
  return guard_damage(before, after, size(), guard_byte_);
}

}  // namespace clrun
