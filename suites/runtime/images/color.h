#pragma once

#include <array>
#include <string>

#include "suites/runtime/images/format.h"
#include "suites/runtime/memory/bytes.h"

// The rules for turning texels into colors and back.
namespace clrun::runtime::images {

// Holds every float, int and uint exactly.
using Color = std::array<double, 4>;

// The bits of a float4, an int4 or a uint4, whichever goes with the format.
using DeviceColor = std::array<cl_uint, 4>;

DeviceColor to_device(const Format& format, const Color& color);
Color from_device(const Format& format, const DeviceColor& color);
std::string describe_color(const Format& format, const Color& color);

// The codes of its channels in memory order: "<0xff 0x00>".
std::string describe_texel(const Format& format, const uint8_t* texel);

Color color_of(const Format& format, const uint8_t* texel);
Color border_color(const Format& format);

struct Precision {
  bool half = false;  // read_imageh and write_imageh
  bool embedded = false;
};

// Whether a read may give `actual` for a texel whose exact color is `exact`.
bool is_right_read(const Format& format, const Color& exact, const Color& actual, Precision precision);

// Whether writing `color` may leave `texel`.
bool is_right_write(const Format& format, const Color& color, const uint8_t* texel);

enum class Values {
  plain,     // what every path must keep bit for bit
  moderate,  // also close enough in size to be filtered
  any,       // also infinities, NaNs, denormals and the ends of each range
};
memory::Bytes random_texels(const Format& format, size_t count, Values values, Random& random);

// With Values::any, a color may be between two codes, or beyond what the format can hold.
Color random_color(const Format& format, Values values, Precision precision, Random& random);

}  // namespace clrun::runtime::images
