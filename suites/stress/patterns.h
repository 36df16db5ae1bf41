#pragma once

#include <CL/cl.h>

#include <array>
#include <string_view>

// The host's side of kernels/stress/memory.cl.
namespace clrun::stress {

struct Pattern {
  std::string_view name;  // in the kernels' names
  cl_uint (*value)(cl_uint keyed_index);
};

// Spreads an address over the word, so that a wrong address bit does not look like a wrong data bit.
constexpr cl_uint address_factor = 0x9e3779b1;
constexpr cl_uint address_factor_inverse = 0x0e8b2f51;
static_assert(address_factor * address_factor_inverse == 1);

constexpr std::array patterns{Pattern{"address", [](cl_uint index) { return index * address_factor; }},
                              Pattern{"walking_bit", [](cl_uint index) { return cl_uint{1} << index % 32; }},
                              Pattern{"random", [](cl_uint index) {
                                        index *= address_factor;
                                        index = (index ^ (index >> 15)) * 0x85ebca6b;
                                        return index ^ (index >> 13);
                                      }}};

struct WrongWord {
  cl_uint allocation;
  cl_uint word;
  cl_uint value;

  auto operator<=>(const WrongWord&) const = default;
};

struct Log {
  static constexpr size_t capacity = 1024;

  cl_uint blocks_read;
  cl_uint wrong_words;
  cl_uint wrong_bits;
  std::array<WrongWord, capacity> first;
};

}  // namespace clrun::stress
