#pragma once

#include "core/testing/test.h"

namespace clrun::runtime::kernels {

// The work-group that the kernel "required_group" requires: small enough for any kernel on this device.
inline Sizes required_group(const Device& device) {
  const bool fits = device.max_group_size >= 64 && device.max_item_sizes.at(0) >= 3 && device.max_item_sizes.at(1) >= 2;
  return fits ? Sizes(3, 2, 1) : Sizes(1, 1, 1);
}

inline std::string group_options(const Device& device) {
  const Sizes group = required_group(device);
  return fmt::format("-D GROUP_WIDTH={} -D GROUP_HEIGHT={}", group[0], group[1]);
}

// A kernel of kernels/runtime/kernels.cl. The tests that use it are one batch, so it is built once.
inline Kernel shared_kernel(Test& t, const std::string& name) {
  return t.kernel("runtime/kernels.cl", name, group_options(t.device()));
}

constexpr const char* shared_batch = "kernel objects";

}  // namespace clrun::runtime::kernels
