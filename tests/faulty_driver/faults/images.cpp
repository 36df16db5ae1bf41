// Faults that runtime/images exists to catch.
#include <algorithm>
#include <array>
#include <set>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

std::array<size_t, 3> in_first_row(const size_t* origin) { return {origin[0], 0, origin[2]}; }

FAULT("image-pitch-ignored") {
  layer.clEnqueueReadImage = [](cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin,
                                const size_t* region, size_t row_pitch, size_t, auto... rest) {
    return driver.clEnqueueReadImage(queue, image, blocking, origin, region, row_pitch, 0, rest...);
  };
  layer.clEnqueueWriteImage = [](cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin,
                                 const size_t* region, size_t, auto... rest) {
    return driver.clEnqueueWriteImage(queue, image, blocking, origin, region, 0, rest...);
  };
}

FAULT("image-origin-ignored") {
  layer.clEnqueueMapImage = [](cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                               const size_t* origin, auto... rest) {
    return driver.clEnqueueMapImage(queue, image, blocking, flags, in_first_row(origin).data(), rest...);
  };
  layer.clEnqueueCopyImage = [](cl_command_queue queue, cl_mem from, cl_mem to, const size_t* origin, auto... rest) {
    return driver.clEnqueueCopyImage(queue, from, to, in_first_row(origin).data(), rest...);
  };
  layer.clEnqueueCopyBufferToImage = [](cl_command_queue queue, cl_mem buffer, cl_mem image, size_t, auto... rest) {
    return driver.clEnqueueCopyBufferToImage(queue, buffer, image, 0, rest...);
  };
}

FAULT("image-fill-is-wider") {
  layer.clEnqueueFillImage = [](cl_command_queue queue, cl_mem image, const void* color, const size_t* origin,
                                const size_t* region, auto... events) {
    size_t width = 0;
    driver.clGetImageInfo(image, CL_IMAGE_WIDTH, sizeof width, &width, nullptr);
    const std::array<size_t, 3> wider = {std::min(region[0] + 1, width - origin[0]), region[1], region[2]};
    return driver.clEnqueueFillImage(queue, image, color, origin, wider.data(), events...);
  };
}

FAULT("image-fill-color-is-off") {
  layer.clEnqueueFillImage = [](cl_command_queue queue, cl_mem image, const void* color, auto... rest) {
    std::array<cl_uint, 4> bits{};
    std::copy_n(static_cast<const cl_uint*>(color), bits.size(), bits.begin());
    bits[0] ^= 1;
    return driver.clEnqueueFillImage(queue, image, bits.data(), rest...);
  };
}

FAULT("image-write-stops-at-128-rows") {
  layer.clEnqueueWriteImage = [](cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin,
                                 const size_t* region, auto... rest) {
    const std::array<size_t, 3> cut = {region[0], std::min<size_t>(region[1], 128), region[2]};
    return driver.clEnqueueWriteImage(queue, image, blocking, origin, cut.data(), rest...);
  };
}

// As a texture cache that is never emptied would, an image keeps what the host first wrote to it.
FAULT("image-is-stale") {
  static std::set<cl_mem> written;
  layer.clEnqueueWriteImage = [](cl_command_queue queue, cl_mem image, auto... rest) {
    return written.insert(image).second ? driver.clEnqueueWriteImage(queue, image, rest...) : CL_SUCCESS;
  };
  layer.clReleaseMemObject = [](cl_mem object) {
    written.erase(object);
    return driver.clReleaseMemObject(object);
  };
}

FAULT("image-read-overruns-host") {
  layer.clEnqueueReadImage = [](cl_command_queue queue, cl_mem image, cl_bool, const size_t* origin,
                                const size_t* region, size_t row_pitch, size_t slice_pitch, void* host,
                                auto... events) {
    if (row_pitch != 0) static_cast<char*>(host)[row_pitch * region[1]] = 0;
    return driver.clEnqueueReadImage(queue, image, CL_TRUE, origin, region, row_pitch, slice_pitch, host, events...);
  };
}

FAULT("required-format-not-listed") {
  layer.clGetSupportedImageFormats = [](cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint room,
                                        cl_image_format* formats, cl_uint* count) {
    const cl_int code = driver.clGetSupportedImageFormats(context, flags, type, room, formats, count);
    for (cl_uint i = 0; i < room; ++i) {
      if (formats[i].image_channel_order == CL_BGRA) formats[i].image_channel_order = CL_RGBA;
    }
    return code;
  };
}

FAULT("listed-format-refused") {
  layer.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* description, void* host, cl_int* code) {
    if (format->image_channel_data_type != CL_SIGNED_INT16)
      return driver.clCreateImage(context, flags, format, description, host, code);
    *code = CL_IMAGE_FORMAT_NOT_SUPPORTED;
    return cl_mem{};
  };
}

FAULT("mirror-is-repeat") {
  layer.clCreateSampler = [](cl_context context, cl_bool normalized, cl_addressing_mode mode, auto... rest) {
    return driver.clCreateSampler(context, normalized, mode == CL_ADDRESS_MIRRORED_REPEAT ? CL_ADDRESS_REPEAT : mode,
                                  rest...);
  };
}

FAULT("image-height-is-width") { replace_in_sources("get_image_height(", "get_image_width("); }
FAULT("image-order-is-always-rgba") { replace_in_sources("get_image_channel_order(image)", "CLK_RGBA"); }
FAULT("image-read-is-4-ulp-off") {
  replace_in_sources("as_uint4(read_imagef arguments)", "as_uint4(read_imagef arguments) + (uint4)(4, 0, 0, 0)");
}
FAULT("image-write-wraps") {
  replace_in_sources("write_imageui(image, place, color)", "write_imageui(image, place, color & 0xffff)");
}
FAULT("sample-is-rounded") { replace_in_sources("PLACE(coordinates[i])", "PLACE(coordinates[i] + 0x1p-12f)"); }

FAULT("sampler-is-not-retained") {
  layer.clRetainSampler = [](cl_sampler) { return CL_SUCCESS; };
}

// Only the filtered reads of samplers/declared_unnormalized are moved.
void shift_filtered_reads(const std::string& texels) {
  replace_in_sources("unnormalized_2, coordinates[i].xy", "unnormalized_2, coordinates[i].xy + " + texels);
}
FAULT("filter-is-slightly-off") { shift_filtered_reads("0.04f"); }
FAULT("filter-is-half-a-texel-off") { shift_filtered_reads("0.5f"); }

}  // namespace
}  // namespace faulty
