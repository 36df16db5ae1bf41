#pragma once

#include <string>
#include <string_view>

#include "core/testing/test.h"

namespace clrun::bench {

// How kernels/bench/stripes.cl shares a buffer of words among work-items, in the way that suits the device.
struct Stripes {
  static constexpr size_t largest_buffer = size_t{1} << 32;  // so that a word's index fits a uint

  explicit Stripes(const Device& device);

  size_t block_bytes() const { return group * vectors * width * sizeof(cl_uint); }
  size_t whole_blocks(size_t bytes) const { return bytes / block_bytes() * block_bytes(); }
  Range over(size_t bytes) const { return {bytes / block_bytes() * group, group}; }

  // stripes.cl and then the file at `path`.
  Handle<cl_program> build(Test& t, std::string_view path, const std::string& options = "") const;

  size_t group;    // items
  size_t vectors;  // for each item
  size_t width;    // words in a vector
};

}  // namespace clrun::bench
