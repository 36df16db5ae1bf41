#include "suites/runtime/images/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/opencl/constant.h"

namespace clrun::runtime::images {
namespace {

struct Order {
  NamedConstant constant;
  std::string_view letters;  // in memory order: l gives red, green and blue, i gives all four, and x is padding
  bool srgb = false;
};

constexpr std::array orders = {
    Order{CLRUN_NAMED(CL_R), "r"},
    Order{CLRUN_NAMED(CL_A), "a"},
    Order{CLRUN_NAMED(CL_RG), "rg"},
    Order{CLRUN_NAMED(CL_RA), "ra"},
    Order{CLRUN_NAMED(CL_RGB), "rgb"},
    Order{CLRUN_NAMED(CL_RGBA), "rgba"},
    Order{CLRUN_NAMED(CL_BGRA), "bgra"},
    Order{CLRUN_NAMED(CL_ARGB), "argb"},
    Order{CLRUN_NAMED(CL_ABGR), "abgr"},
    Order{CLRUN_NAMED(CL_INTENSITY), "i"},
    Order{CLRUN_NAMED(CL_LUMINANCE), "l"},
    Order{CLRUN_NAMED(CL_DEPTH), "i"},  // the kernels spread a depth over all four components
    Order{CLRUN_NAMED(CL_Rx), "rx"},
    Order{CLRUN_NAMED(CL_RGx), "rgx"},
    Order{CLRUN_NAMED(CL_RGBx), "rgbx"},
    Order{CLRUN_NAMED(CL_sRGB), "rgb", true},
    Order{CLRUN_NAMED(CL_sRGBx), "rgbx", true},
    Order{CLRUN_NAMED(CL_sRGBA), "rgba", true},
    Order{CLRUN_NAMED(CL_sBGRA), "bgra", true},
};

struct DataType {
  NamedConstant constant;
  Encoding encoding;
  unsigned bits;                         // of a channel, or of a packed texel
  std::array<unsigned, 5> boundaries{};  // of a packed texel's channels, from the top
};

constexpr std::array data_types = {
    DataType{CLRUN_NAMED(CL_UNORM_INT8), Encoding::unorm, 8},
    DataType{CLRUN_NAMED(CL_UNORM_INT16), Encoding::unorm, 16},
    DataType{CLRUN_NAMED(CL_SNORM_INT8), Encoding::snorm, 8},
    DataType{CLRUN_NAMED(CL_SNORM_INT16), Encoding::snorm, 16},
    DataType{CLRUN_NAMED(CL_SIGNED_INT8), Encoding::signed_integer, 8},
    DataType{CLRUN_NAMED(CL_SIGNED_INT16), Encoding::signed_integer, 16},
    DataType{CLRUN_NAMED(CL_SIGNED_INT32), Encoding::signed_integer, 32},
    DataType{CLRUN_NAMED(CL_UNSIGNED_INT8), Encoding::unsigned_integer, 8},
    DataType{CLRUN_NAMED(CL_UNSIGNED_INT16), Encoding::unsigned_integer, 16},
    DataType{CLRUN_NAMED(CL_UNSIGNED_INT32), Encoding::unsigned_integer, 32},
    DataType{CLRUN_NAMED(CL_HALF_FLOAT), Encoding::half, 16},
    DataType{CLRUN_NAMED(CL_FLOAT), Encoding::single, 32},
    DataType{CLRUN_NAMED(CL_UNORM_SHORT_565), Encoding::unorm, 16, {16, 11, 5}},
    DataType{CLRUN_NAMED(CL_UNORM_SHORT_555), Encoding::unorm, 16, {15, 10, 5}},
    DataType{CLRUN_NAMED(CL_UNORM_INT_101010), Encoding::unorm, 32, {30, 20, 10}},
    DataType{CLRUN_NAMED(CL_UNORM_INT_101010_2), Encoding::unorm, 32, {32, 22, 12, 2}},
};

unsigned components_of(char letter) {
  if (letter == 'l') return 0b0111;
  if (letter == 'i') return 0b1111;
  return 1U << std::string_view("rgba").find(letter);
}

template <class Table>
auto find_row(const Table& table, int64_t value) {
  return std::find_if(table.begin(), table.end(), [&](const auto& row) { return row.constant.value == value; });
}

}  // namespace

uint32_t Channel::code_in(const uint8_t* texel) const {
  uint64_t word = 0;
  for (unsigned i = (first_bit + bits + 7) / 8; i-- > first_bit / 8;) word = word << 8 | texel[i];
  return (word >> first_bit % 8) & largest_code();
}

void Channel::store(uint32_t code, uint8_t* texel) const {
  uint64_t word = uint64_t{code & largest_code()} << first_bit % 8;
  uint64_t mask = uint64_t{largest_code()} << first_bit % 8;
  for (unsigned i = first_bit / 8; mask != 0; ++i, word >>= 8, mask >>= 8) texel[i] = (texel[i] & ~mask) | word;
}

bool is_among(const cl_image_format& id, std::span<const cl_image_format> ids) {
  return std::any_of(ids.begin(), ids.end(), [&](const cl_image_format& other) {
    return other.image_channel_order == id.image_channel_order &&
           other.image_channel_data_type == id.image_channel_data_type;
  });
}

std::optional<Format> known_format(const cl_image_format& id) {
  const auto* order = find_row(orders, id.image_channel_order);
  const auto* type = find_row(data_types, id.image_channel_data_type);
  if (order == orders.end() || type == data_types.end()) return std::nullopt;
  const bool packed = type->boundaries[0] != 0;
  const std::string_view letters = order->letters;
  const size_t unpacked_size = letters.ends_with('x') ? 0 : letters.size() * type->bits / 8;
  Format format{.id = id,
                .name = fmt::format("{}/{}", order->constant.name.substr(3), type->constant.name.substr(3)),
                .encoding = type->encoding,
                .size = packed ? type->bits / 8 : unpacked_size,
                .opaque_border = letters.find_first_of("aix") == std::string_view::npos};
  for (unsigned i = 0; i < letters.size() && letters[i] != 'x'; ++i) {
    const unsigned first_bit = packed ? type->boundaries[i + 1] : i * type->bits;
    const unsigned bits = packed ? type->boundaries[i] - first_bit : type->bits;
    if (bits == 0) return std::nullopt;
    format.channels.push_back({components_of(letters[i]), first_bit, bits, order->srgb && letters[i] != 'a'});
  }
  return format;
}

}  // namespace clrun::runtime::images
