#pragma once

#include <CL/cl.h>

#include <span>
#include <string_view>

// The format's names for image formats and sampler modes.
namespace clrun::files {

struct NamedSetting {
  std::string_view name;
  cl_uint value;
  size_t size = 0;  // the channels of an order; the bytes of a channel's data type
};

inline constexpr NamedSetting channel_orders[] = {
    {"R", CL_R, 1},
    {"Rx", CL_Rx, 2},
    {"A", CL_A, 1},
    {"INTENSITY", CL_INTENSITY, 1},
    {"LUMINANCE", CL_LUMINANCE, 1},
    {"RG", CL_RG, 2},
    {"RGx", CL_RGx, 3},
    {"RA", CL_RA, 2},
    {"RGB", CL_RGB, 3},
    {"RGBx", CL_RGBx, 4},
    {"RGBA", CL_RGBA, 4},
    {"ARGB", CL_ARGB, 4},
    {"BGRA", CL_BGRA, 4},
};

inline constexpr NamedSetting channel_data_types[] = {
    {"SNORM_INT8", CL_SNORM_INT8, 1},
    {"SNORM_INT16", CL_SNORM_INT16, 2},
    {"UNORM_INT8", CL_UNORM_INT8, 1},
    {"UNORM_INT16", CL_UNORM_INT16, 2},
    {"UNORM_SHORT_565", CL_UNORM_SHORT_565, 2},
    {"UNORM_SHORT_555", CL_UNORM_SHORT_555, 2},
    {"UNORM_INT_101010", CL_UNORM_INT_101010, 4},
    {"SIGNED_INT8", CL_SIGNED_INT8, 1},
    {"SIGNED_INT16", CL_SIGNED_INT16, 2},
    {"SIGNED_INT32", CL_SIGNED_INT32, 4},
    {"UNSIGNED_INT8", CL_UNSIGNED_INT8, 1},
    {"UNSIGNED_INT16", CL_UNSIGNED_INT16, 2},
    {"UNSIGNED_INT32", CL_UNSIGNED_INT32, 4},
    {"HALF_FLOAT", CL_HALF_FLOAT, 2},
    {"FLOAT", CL_FLOAT, 4},
};

inline constexpr NamedSetting addressing_modes[] = {
    {"NONE", CL_ADDRESS_NONE},     {"CLAMP_TO_EDGE", CL_ADDRESS_CLAMP_TO_EDGE},     {"CLAMP", CL_ADDRESS_CLAMP},
    {"REPEAT", CL_ADDRESS_REPEAT}, {"MIRRORED_REPEAT", CL_ADDRESS_MIRRORED_REPEAT},
};

inline constexpr NamedSetting filter_modes[] = {{"NEAREST", CL_FILTER_NEAREST}, {"LINEAR", CL_FILTER_LINEAR}};

inline NamedSetting setting_with(std::span<const NamedSetting> settings, cl_uint value) {
  for (const NamedSetting& setting : settings) {
    if (setting.value == value) return setting;
  }
  return {};
}

inline size_t pixel_bytes(const cl_image_format& format) {
  const cl_channel_type type = format.image_channel_data_type;
  const bool packed = type == CL_UNORM_SHORT_565 || type == CL_UNORM_SHORT_555 || type == CL_UNORM_INT_101010;
  return setting_with(channel_data_types, type).size *
         (packed ? 1 : setting_with(channel_orders, format.image_channel_order).size);
}

}  // namespace clrun::files
