// Invalid calls on images and samplers.
#include "suites/runtime/errors/misuse.h"

namespace clrun::runtime::errors {
namespace {

void create_image(Misuse& m) {
  const auto call = CL(clCreateImage);
  const cl_image_desc flat = {CL_MEM_OBJECT_IMAGE2D, 8, 8};
  const auto with_format = [&](cl_image_format format) { return call.status(m.context, 0, &format, &flat, nullptr); };
  const auto with_shape = [&](cl_image_desc shape, cl_mem_flags flags = 0, void* pointer = nullptr) {
    return call.status(m.context, flags, &byte_pixels, &shape, pointer);
  };
  constexpr cl_int bad_format = CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
  constexpr cl_int bad_shape = CL_INVALID_IMAGE_DESCRIPTOR;
  const auto widest = m.device.info<size_t>(CL_DEVICE_IMAGE2D_MAX_WIDTH);
  const auto most_layers = m.device.info<size_t>(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
  m.given("an unknown flag").expect(CL_INVALID_VALUE, with_shape(flat, unknown_flag));
  m.given("an unknown channel order").expect(bad_format, with_format({unknown_name, CL_UNORM_INT8}));
  m.given("an unknown channel type").expect(bad_format, with_format({CL_RGBA, unknown_name}));
  m.given("a packed type with four channels")
      .expect(bad_format, CL_IMAGE_FORMAT_NOT_SUPPORTED, with_format({CL_RGBA, CL_UNORM_SHORT_565}));
  m.given("an unknown image type").expect(bad_shape, with_shape({unknown_name, 8, 8}));
  m.given("a width of 0").expect(CL_INVALID_IMAGE_SIZE, bad_shape, with_shape({CL_MEM_OBJECT_IMAGE2D, 0, 8}));
  m.given("a width past the limit").expect(CL_INVALID_IMAGE_SIZE, with_shape({CL_MEM_OBJECT_IMAGE2D, widest + 1, 1}));
  m.given("layers past the limit")
      .expect(CL_INVALID_IMAGE_SIZE, bad_shape, with_shape({CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, 0, 0, most_layers + 1}));
  m.given("a pitch with no pointer").expect(bad_shape, with_shape({CL_MEM_OBJECT_IMAGE2D, 8, 8, 0, 0, 64}));
  m.given("a pitch below the width")
      .expect(bad_shape, CL_INVALID_IMAGE_SIZE,
              with_shape({CL_MEM_OBJECT_IMAGE2D, 8, 8, 0, 0, 16}, CL_MEM_COPY_HOST_PTR, m.host));
  m.given("a pointer with no flag for it").expect(CL_INVALID_HOST_PTR, with_shape(flat, 0, m.host));
  m.given("COPY_HOST_PTR with no pointer").expect(CL_INVALID_HOST_PTR, with_shape(flat, CL_MEM_COPY_HOST_PTR));
  cl_image_desc over_buffer = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 8};
  over_buffer.buffer = m.buffer(CL_MEM_READ_ONLY);
  m.given("writing to a READ_ONLY buffer").expect(CL_INVALID_VALUE, with_shape(over_buffer, CL_MEM_WRITE_ONLY));
  if (!m.tries_nulls()) return;
  m.given("no format").expect(bad_format, call.status(m.context, 0, nullptr, &flat, nullptr));
  m.given("no shape").expect(bad_shape, call.status(m.context, 0, &byte_pixels, nullptr, nullptr));
}

void get_image_formats(Misuse& m) {
  const auto get = CL(clGetSupportedImageFormats);
  auto* const formats = static_cast<cl_image_format*>(m.host);
  m.given("an unknown flag")
      .expect(CL_INVALID_VALUE, get.status(m.context, unknown_flag, CL_MEM_OBJECT_IMAGE2D, 1, formats, nullptr));
  m.given("a type that is no image")
      .expect(CL_INVALID_VALUE, get.status(m.context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_BUFFER, 1, formats, nullptr));
  m.given("a list with no room")
      .expect(CL_INVALID_VALUE, get.status(m.context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, 0, formats, nullptr));
}

void get_image_info(Misuse& m) {
  m.expect_info_errors(image_info(m.t, m.image()), CL_IMAGE_WIDTH);
  m.given("a buffer").expect(CL_INVALID_MEM_OBJECT, image_info(m.t, m.buffer()).status(CL_IMAGE_WIDTH));
}

using ImageCommand = std::function<cl_int(cl_mem image, const size_t* origin, const size_t* region)>;

constexpr Triple corner = {2, 2, 1};

// `forbidden` is the host access that rules the command out.
void bad_regions(Misuse& m, cl_mem_flags forbidden, const ImageCommand& command) {
  cl_mem image = m.image();
  const auto on_image = [&](cl_mem other) { return command(other, no_offset.data(), corner.data()); };
  const auto in_region = [&](Triple origin, Triple region) { return command(image, origin.data(), region.data()); };
  m.given("an image of another context").expect(CL_INVALID_CONTEXT, on_image(m.foreign_image()));
  m.given("a region past the right edge").expect(CL_INVALID_VALUE, in_region({7, 0, 0}, corner));
  m.given("a region of 0 slices").expect(CL_INVALID_VALUE, in_region(no_offset, {2, 2, 0}));
  if (forbidden != 0 && m.since(1, 2)) {
    m.given("HOST_NO_ACCESS").expect(CL_INVALID_OPERATION, on_image(m.image(CL_MEM_HOST_NO_ACCESS)));
    m.given("host access in the other direction only").expect(CL_INVALID_OPERATION, on_image(m.image(forbidden)));
  }
  m.given("a buffer for an image").expect(CL_INVALID_MEM_OBJECT, on_image(m.buffer()));
  if (!m.tries_nulls()) return;
  m.given("a null image").expect(CL_INVALID_MEM_OBJECT, on_image(nullptr));
  m.given("no origin").expect(CL_INVALID_VALUE, command(image, nullptr, corner.data()));
  m.given("no region").expect(CL_INVALID_VALUE, command(image, no_offset.data(), nullptr));
}

void read_image(Misuse& m) {
  const auto call = CL(clEnqueueReadImage);
  bad_regions(m, CL_MEM_HOST_WRITE_ONLY, [&](cl_mem image, const size_t* origin, const size_t* region) {
    return call.status(m.queue, image, CL_TRUE, origin, region, 0, 0, m.host, 0, nullptr, nullptr);
  });
  if (!m.tries_nulls()) return;
  m.given("no pointer")
      .expect(CL_INVALID_VALUE, call.status(m.queue, m.image(), CL_TRUE, no_offset.data(), corner.data(), 0, 0, nullptr,
                                            0, nullptr, nullptr));
}

void write_image(Misuse& m) {
  bad_regions(m, CL_MEM_HOST_READ_ONLY, [&](cl_mem image, const size_t* origin, const size_t* region) {
    return CL(clEnqueueWriteImage).status(m.queue, image, CL_TRUE, origin, region, 0, 0, m.host, 0, nullptr, nullptr);
  });
}

void fill_image(Misuse& m) {
  const auto call = CL(clEnqueueFillImage);
  bad_regions(m, 0, [&](cl_mem image, const size_t* origin, const size_t* region) {
    return call.status(m.queue, image, m.host, origin, region, 0, nullptr, nullptr);
  });
  if (!m.tries_nulls()) return;
  m.given("no colour")
      .expect(CL_INVALID_VALUE,
              call.status(m.queue, m.image(), nullptr, no_offset.data(), corner.data(), 0, nullptr, nullptr));
}

void copy_image(Misuse& m) {
  cl_mem source = m.image();
  const auto copy_to = [&](cl_mem image, const size_t* origin, const size_t* region) {
    return CL(clEnqueueCopyImage).status(m.queue, source, image, no_offset.data(), origin, region, 0, nullptr, nullptr);
  };
  const cl_image_format normalized = {CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc flat = {CL_MEM_OBJECT_IMAGE2D, 8, 8};
  const Triple next_pixel = {1, 1, 0};
  cl_mem other = m.keep(CL(clCreateImage)(m.context, 0, &normalized, &flat, nullptr));
  m.given("two formats").expect(CL_IMAGE_FORMAT_MISMATCH, copy_to(other, no_offset.data(), corner.data()));
  m.given("regions that overlap").expect(CL_MEM_COPY_OVERLAP, copy_to(source, next_pixel.data(), corner.data()));
  bad_regions(m, 0, copy_to);
}

void bad_buffer_copies(
    Misuse& m,
    const std::function<cl_int(cl_mem image, const size_t*, const size_t*, cl_mem buffer, size_t offset)>& copy) {
  cl_mem valid = m.buffer();
  const auto with_buffer = [&](cl_mem buffer, size_t offset) {
    return copy(m.image(), no_offset.data(), corner.data(), buffer, offset);
  };
  m.given("a buffer of another context").expect(CL_INVALID_CONTEXT, with_buffer(m.foreign_buffer(), 0));
  m.given("an offset past the end").expect(CL_INVALID_VALUE, with_buffer(m.fenced_buffer(), Misuse::size - 12));
  bad_regions(m, 0, [&](cl_mem image, const size_t* origin, const size_t* region) {
    return copy(image, origin, region, valid, 0);
  });
}

void copy_image_to_buffer(Misuse& m) {
  bad_buffer_copies(m, [&](cl_mem image, const size_t* origin, const size_t* region, cl_mem buffer, size_t offset) {
    return CL(clEnqueueCopyImageToBuffer).status(m.queue, image, buffer, origin, region, offset, 0, nullptr, nullptr);
  });
}

void copy_buffer_to_image(Misuse& m) {
  bad_buffer_copies(m, [&](cl_mem image, const size_t* origin, const size_t* region, cl_mem buffer, size_t offset) {
    return CL(clEnqueueCopyBufferToImage).status(m.queue, buffer, image, offset, origin, region, 0, nullptr, nullptr);
  });
}

void map_image(Misuse& m) {
  size_t pitch = 0;
  const auto map = [&](cl_mem image, const size_t* origin, const size_t* region, cl_map_flags flags,
                       size_t* row_pitch) {
    cl_int code = CL_SUCCESS;
    void* mapped =
        CL(clEnqueueMapImage)
            .raw(m.queue, image, CL_TRUE, flags, origin, region, row_pitch, nullptr, 0, nullptr, nullptr, &code);
    if (code == CL_SUCCESS) CL(clEnqueueUnmapMemObject).status(m.queue, image, mapped, 0, nullptr, nullptr);
    return code;
  };
  const auto map_corner = [&](cl_mem image, cl_map_flags flags, size_t* row_pitch) {
    return map(image, no_offset.data(), corner.data(), flags, row_pitch);
  };
  m.given("an unknown flag").expect(CL_INVALID_VALUE, map_corner(m.image(), unknown_flag, &pitch));
  m.given("writing to HOST_READ_ONLY")
      .expect(CL_INVALID_OPERATION, map_corner(m.image(CL_MEM_HOST_READ_ONLY), CL_MAP_WRITE, &pitch));
  bad_regions(m, CL_MEM_HOST_WRITE_ONLY, [&](cl_mem image, const size_t* origin, const size_t* region) {
    return map(image, origin, region, CL_MAP_READ, &pitch);
  });
  if (!m.tries_nulls()) return;
  m.given("no row pitch").expect(CL_INVALID_VALUE, map_corner(m.image(), CL_MAP_READ, nullptr));
  m.given("no slice pitch for an array")
      .expect(CL_INVALID_VALUE,
              map_corner(m.image(CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D_ARRAY), CL_MAP_READ, &pitch));
}

void create_sampler(Misuse& m) {
  const auto create = CL(clCreateSampler);
  m.given("an unknown addressing mode")
      .expect(CL_INVALID_VALUE, create.status(m.context, CL_TRUE, unknown_name, CL_FILTER_NEAREST));
  m.given("an unknown filter")
      .expect(CL_INVALID_VALUE, create.status(m.context, CL_TRUE, CL_ADDRESS_CLAMP, unknown_name));
  const Handle<cl_sampler> sampler = create(m.context, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
  m.expect_info_errors(info_of(m.t, sampler), CL_SAMPLER_CONTEXT);
  if (!m.since(2, 0)) return;
  const auto from_list = [&](std::initializer_list<cl_sampler_properties> list) {
    return CL(clCreateSamplerWithProperties).status(m.context, list.begin());
  };
  m.given("an unknown property").expect(CL_INVALID_VALUE, from_list({unknown_name, 1, 0}));
  m.given("a property given twice")
      .expect(CL_INVALID_VALUE,
              from_list({CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST, CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST, 0}));
}

constexpr Table image_tables[] = {
    {"clCreateImage", create_image, {1, 2}, has_images, "images"},
    {"clGetSupportedImageFormats", get_image_formats, {1, 0}, has_images, "images"},
    {"clGetImageInfo", get_image_info, {1, 0}, has_images, "images"},
    {"clEnqueueReadImage", read_image, {1, 0}, has_images, "images"},
    {"clEnqueueWriteImage", write_image, {1, 0}, has_images, "images"},
    {"clEnqueueFillImage", fill_image, {1, 2}, has_images, "images"},
    {"clEnqueueCopyImage", copy_image, {1, 2}, has_images, "images"},
    {"clEnqueueCopyImageToBuffer", copy_image_to_buffer, {1, 1}, has_images, "images"},
    {"clEnqueueCopyBufferToImage", copy_buffer_to_image, {1, 1}, has_images, "images"},
    {"clEnqueueMapImage", map_image, {1, 2}, has_images, "images"},
    {"clCreateSampler", create_sampler, {1, 0}, has_images, "images"},
};

CLRUN_TESTS { add_tables(tests, image_tables); }

}  // namespace
}  // namespace clrun::runtime::errors
