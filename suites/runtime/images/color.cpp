#include "suites/runtime/images/color.h"

#include <CL/cl_half.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

#include "core/util/text.h"

namespace clrun::runtime::images {
namespace {

constexpr double smallest_normal_half = 0x1p-14;

// How far a stored code may be from the exact scaled value.
constexpr double rounding_limit = 0.6;

bool is_signed(const Format& format) {
  return format.encoding == Encoding::snorm || format.encoding == Encoding::signed_integer;
}

double largest_number(const Format& format, const Channel& channel) {
  return channel.largest_code() >> (is_signed(format) ? 1 : 0);
}

double number_of(const Format& format, const Channel& channel, uint32_t code) {
  const unsigned unused = 32 - channel.bits;
  return is_signed(format) ? static_cast<double>(static_cast<int32_t>(code << unused) >> unused) : code;
}

double linear_from_srgb(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}
double srgb_from_linear(double value) {
  return value < 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

double value_of(const Format& format, const Channel& channel, uint32_t code) {
  if (format.encoding == Encoding::half) return cl_half_to_float(code);
  if (format.encoding == Encoding::single) return std::bit_cast<float>(code);
  const double number = number_of(format, channel, code);
  if (format.is_integer()) return number;
  const double normalized = std::max(-1.0, number / largest_number(format, channel));
  return channel.srgb ? linear_from_srgb(normalized) : normalized;
}

double rounded_to_half(double value, cl_half_rounding_mode mode) {
  return cl_half_to_float(cl_half_from_double(value, mode));
}

bool is_preserved(double exact, double actual, double flushed_below) {
  if (std::isnan(exact)) return std::isnan(actual);
  return same_value(exact, actual) || (exact != 0 && std::abs(exact) < flushed_below && actual == 0);
}

bool is_right_normalized_read(const Format& format, const Channel& channel, double exact, double actual,
                              Precision precision) {
  if (channel.srgb) return std::abs(srgb_from_linear(actual) - srgb_from_linear(exact)) <= 0.5 / 255;
  if (exact == 0 || std::abs(exact) == 1) return actual == exact;
  // The specification gives no precision for the smaller packed channels.
  if (channel.bits < 8) return std::abs(actual - exact) <= 0.5 / largest_number(format, channel);
  if (precision.half && std::abs(exact) < smallest_normal_half && actual == 0) return true;
  const double ulp = std::ldexp(1.0, precision.half ? std::max(std::ilogb(exact), -14) - 10 : std::ilogb(exact) - 23);
  const double rounded = precision.half ? rounded_to_half(exact, CL_HALF_RTE) : static_cast<float>(exact);
  return std::min(std::abs(actual - exact), std::abs(actual - rounded)) <= (precision.embedded ? 2 : 1.5) * ulp;
}

bool is_right_channel_read(const Format& format, const Channel& channel, double exact, double actual,
                           Precision precision) {
  if (format.is_integer()) return actual == exact;
  if (!format.is_floating()) return is_right_normalized_read(format, channel, exact, actual, precision);
  const bool flushes_halves = format.encoding == Encoding::half && (precision.half || precision.embedded);
  return is_preserved(exact, actual, flushes_halves ? smallest_normal_half : FLT_MIN);
}

bool is_right_channel_write(const Format& format, const Channel& channel, double value, uint32_t code) {
  if (format.encoding == Encoding::single) return is_preserved(value, value_of(format, channel, code), FLT_MIN);
  if (format.encoding == Encoding::half) {
    const double stored = value_of(format, channel, code);
    return is_preserved(rounded_to_half(value, CL_HALF_RTE), stored, smallest_normal_half) ||
           is_preserved(rounded_to_half(value, CL_HALF_RTZ), stored, smallest_normal_half) ||
           is_preserved(value, stored, smallest_normal_half);
  }
  const double largest = largest_number(format, channel);
  const double number = number_of(format, channel, code);
  if (format.is_integer()) return number == std::clamp(value, is_signed(format) ? -largest - 1 : 0, largest);
  const double clamped = std::isnan(value) ? 0 : std::clamp(value, is_signed(format) ? -1.0 : 0.0, 1.0);
  // The two lowest signed codes both mean -1.
  return std::abs(std::max(number, -largest) - (channel.srgb ? srgb_from_linear(clamped) : clamped) * largest) <=
         rounding_limit;
}

uint32_t edge_code(const Format& format, const Channel& channel, Random& random) {
  const uint32_t sign = 1U << (channel.bits - 1);
  const uint32_t either_sign = random.below(2) * sign;
  if (format.encoding == Encoding::half)
    return either_sign | random.pick(std::array{0, 1, 0x3ff, 0x400, 0x7bff, 0x7c00, 0x7e00});
  if (format.encoding == Encoding::single) {
    return either_sign | random.pick(std::array{0, 1, 0x7fffff, 0x800000, 0x7f7fffff, 0x7f800000, 0x7fc00000});
  }
  return either_sign | random.pick(std::array{0U, 1U, sign - 2, sign - 1});
}

uint32_t random_code(const Format& format, const Channel& channel, Values values, Random& random) {
  if (values == Values::any && random.below(4) == 0) return edge_code(format, channel, random);
  if (values == Values::moderate && format.is_floating()) {
    const float magnitude = random.between(0.01F, 4.0F);
    const float value = magnitude * (random.below(2) == 0 ? 1.0F : -1.0F);
    return format.encoding == Encoding::half ? cl_half_from_float(value, CL_HALF_RTE) : std::bit_cast<uint32_t>(value);
  }
  while (true) {
    const uint32_t code = random.any<uint32_t>() & channel.largest_code();
    if (values == Values::any) return code;
    if (format.encoding == Encoding::snorm && code == 1U << (channel.bits - 1)) continue;
    if (!format.is_floating()) return code;
    const double size = std::abs(value_of(format, channel, code));
    if (std::isfinite(size) && size >= (format.encoding == Encoding::half ? smallest_normal_half : FLT_MIN))
      return code;
  }
}

// A value that may be between two codes, or beyond them all.
double awkward_value(const Format& format, const Channel& channel, Random& random) {
  const double largest = largest_number(format, channel);
  if (format.is_integer()) {
    const double beside_an_end = random.pick(std::array{-largest - 2, -largest - 1, largest, largest + 1});
    const double anywhere = is_signed(format) ? double(random.any<int32_t>()) : random.any<uint32_t>();
    return std::clamp<double>(random.below(2) == 0 ? beside_an_end : anywhere, is_signed(format) ? INT32_MIN : 0,
                              is_signed(format) ? double{INT32_MAX} : UINT32_MAX);
  }
  const Format any_float{.encoding = Encoding::single};
  const Channel whole{.bits = 32};
  const double extreme = value_of(any_float, whole, random_code(any_float, whole, Values::any, random));
  // A NaN for a normalized channel has a test of its own.
  if (random.below(2) == 0 && (format.is_floating() || !std::isnan(extreme))) return extreme;
  if (format.is_floating()) {
    const int exponent = random.between(-26, 17);
    return std::ldexp(random.between(-1.0F, 1.0F), exponent);
  }
  return random.between(-1.5F, 1.5F);
}

double random_value(const Format& format, const Channel& channel, Values values, Random& random) {
  if (values == Values::any && random.below(3) == 0) return awkward_value(format, channel, random);
  const double value = value_of(format, channel, random_code(format, channel, values, random));
  if (format.is_integer() || format.is_floating()) return value;
  const double nudge = values == Values::any ? random.between(-0.5, 0.5) / largest_number(format, channel) : 0;
  return static_cast<float>(std::clamp(value + nudge, is_signed(format) ? -1.0 : 0.0, 1.0));
}

void set_components(Color& color, const Channel& channel, double value) {
  for (size_t i = 0; i < color.size(); ++i) {
    if ((channel.components >> i & 1) != 0) color[i] = value;
  }
}

}  // namespace

DeviceColor to_device(const Format& format, const Color& color) {
  DeviceColor bits{};
  for (size_t i = 0; i < bits.size(); ++i) {
    bits[i] = format.is_integer() ? static_cast<cl_uint>(static_cast<int64_t>(color[i]))
                                  : std::bit_cast<cl_uint>(static_cast<float>(color[i]));
  }
  return bits;
}

Color from_device(const Format& format, const DeviceColor& color) {
  Color values{};
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = format.is_integer() ? number_of(format, {.bits = 32}, color[i]) : std::bit_cast<float>(color[i]);
  }
  return values;
}

std::string describe_color(const Format& format, const Color& color) {
  std::vector<std::string> values;
  for (const double value : color) {
    values.push_back(format.is_integer() ? fmt::format("{:.0f}", value) : fmt::format("{}", static_cast<float>(value)));
  }
  return "(" + join(values, ", ") + ")";
}

std::string describe_texel(const Format& format, const uint8_t* texel) {
  std::vector<std::string> codes;
  for (const Channel& channel : format.channels) {
    codes.push_back(fmt::format("{:#0{}x}", channel.code_in(texel), 2 + (channel.bits + 3) / 4));
  }
  return "<" + join(codes, " ") + ">";
}

Color color_of(const Format& format, const uint8_t* texel) {
  Color color = {0, 0, 0, 1};
  for (const Channel& channel : format.channels)
    set_components(color, channel, value_of(format, channel, channel.code_in(texel)));
  return color;
}

Color border_color(const Format& format) { return {0, 0, 0, format.opaque_border ? 1.0 : 0.0}; }

bool is_right_read(const Format& format, const Color& exact, const Color& actual, Precision precision) {
  for (size_t i = 0; i < exact.size(); ++i) {
    const auto channel = std::find_if(format.channels.begin(), format.channels.end(),
                                      [&](const Channel& candidate) { return (candidate.components >> i & 1) != 0; });
    const bool right = channel == format.channels.end()
                           ? actual[i] == exact[i]
                           : is_right_channel_read(format, *channel, exact[i], actual[i], precision);
    if (!right) return false;
  }
  return true;
}

bool is_right_write(const Format& format, const Color& color, const uint8_t* texel) {
  return std::all_of(format.channels.begin(), format.channels.end(), [&](const Channel& channel) {
    return is_right_channel_write(format, channel, color[std::countr_zero(channel.components)], channel.code_in(texel));
  });
}

memory::Bytes random_texels(const Format& format, size_t count, Values values, Random& random) {
  const bool any_bits_will_do = values != Values::any && (format.is_integer() || format.encoding == Encoding::unorm);
  memory::Bytes texels = memory::random_bytes(count * format.size, random);
  for (size_t i = 0; i < count && !any_bits_will_do; ++i) {
    for (const Channel& channel : format.channels)
      channel.store(random_code(format, channel, values, random), &texels[i * format.size]);
  }
  return texels;
}

Color random_color(const Format& format, Values values, Precision precision, Random& random) {
  Color color = {1, 1, 1, 1};  // the components that the format lacks must not be stored
  for (const Channel& channel : format.channels) {
    const double value = random_value(format, channel, values, random);
    const double as_half = rounded_to_half(value, CL_HALF_RTE);
    // A device may flush a half denormal before it writes.
    set_components(color, channel, !precision.half ? value : std::abs(as_half) < smallest_normal_half ? 0 : as_half);
  }
  return color;
}

}  // namespace clrun::runtime::images
