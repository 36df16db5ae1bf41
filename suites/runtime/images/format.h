#pragma once

#include <CL/cl.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace clrun::runtime::images {

enum class Encoding { unorm, snorm, signed_integer, unsigned_integer, half, single };

// Some bits of a texel.
struct Channel {
  unsigned components;  // those of a color that it gives, as a mask: red is 1 and alpha is 8
  unsigned first_bit;
  unsigned bits;
  bool srgb;

  uint32_t largest_code() const { return UINT32_MAX >> (32 - bits); }
  uint32_t code_in(const uint8_t* texel) const;
  void store(uint32_t code, uint8_t* texel) const;
};

struct Format {
  cl_image_format id;
  std::string name;  // "RGBA/UNORM_INT8"
  Encoding encoding;
  size_t size;  // of a texel; 0 where the specification leaves the size of its padding unclear
  std::vector<Channel> channels;
  bool opaque_border;
  cl_mem_flags access = 0;  // for which the device listed it

  bool is_integer() const { return encoding == Encoding::signed_integer || encoding == Encoding::unsigned_integer; }
  bool is_floating() const { return encoding == Encoding::half || encoding == Encoding::single; }
  bool is_srgb() const { return channels.front().srgb; }
  bool is_depth() const { return id.image_channel_order == CL_DEPTH; }
};

// None for a format that only an extension defines.
std::optional<Format> known_format(const cl_image_format& id);

bool is_among(const cl_image_format& id, std::span<const cl_image_format> ids);

}  // namespace clrun::runtime::images
