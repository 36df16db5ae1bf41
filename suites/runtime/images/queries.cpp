// What the device says about its formats, and what images say about themselves.
#include <algorithm>

#include "core/util/text.h"
#include "suites/runtime/images/image.h"
#include "suites/runtime/memory/destructors.h"
#include "suites/runtime/memory/objects.h"
#include "suites/runtime/support/info.h"

namespace clrun::runtime::images {
namespace {

std::vector<cl_image_format> required_formats(const Device& device, const Shape& shape, cl_mem_flags access) {
  std::vector<cl_image_format> required;
  std::vector<cl_channel_type> types = {CL_UNORM_INT8,     CL_SIGNED_INT8,   CL_SIGNED_INT16,
                                        CL_SIGNED_INT32,   CL_UNSIGNED_INT8, CL_UNSIGNED_INT16,
                                        CL_UNSIGNED_INT32, CL_HALF_FLOAT,    CL_FLOAT};
  const auto add = [&](std::initializer_list<cl_channel_order> channel_orders) {
    for (const cl_channel_order order : channel_orders) {
      for (const cl_channel_type type : types) required.push_back({order, type});
    }
  };
  if (access == CL_MEM_KERNEL_READ_AND_WRITE) {
    if (!device.embedded_profile && !shape.is_depth) add({CL_R, CL_RGBA});
    return required;
  }
  if (shape.is_depth) return {{CL_DEPTH, CL_UNORM_INT16}, {CL_DEPTH, CL_FLOAT}};
  types.push_back(CL_UNORM_INT16);
  if (!device.embedded_profile) required.push_back({CL_BGRA, CL_UNORM_INT8});
  if (device.embedded_profile || device.version.major != 2) {
    add({CL_RGBA});
    return required;
  }
  types.insert(types.end(), {CL_SNORM_INT8, CL_SNORM_INT16});
  add({CL_R, CL_RG, CL_RGBA});
  if (access == CL_MEM_READ_ONLY && shape.takes_sampler()) required.push_back({CL_sRGBA, CL_UNORM_INT8});
  return required;
}

void test_required_formats(Test& t, const Shape& shape) {
  const Device& device = t.device();
  std::vector<cl_mem_flags> accesses = {CL_MEM_READ_ONLY};
  if (shape.missing_for_writes(device).empty()) {
    accesses.push_back(CL_MEM_WRITE_ONLY);
    if (device.has("__opencl_c_read_write_images")) accesses.push_back(CL_MEM_KERNEL_READ_AND_WRITE);
  }
  for (const cl_mem_flags access : accesses) {
    const std::vector<cl_image_format> listed = listed_formats(t, shape, access);
    std::vector<std::string> absent;
    for (const cl_image_format& id : required_formats(device, shape, access)) {
      if (!is_among(id, listed)) absent.push_back(known_format(id).value().name);
    }
    t.expect(absent.empty(), "the formats for {} lack {}", memory::describe_flags(access), join(absent, ", "));
    const auto unknown = std::count_if(listed.begin(), listed.end(), [](const auto& id) { return !known_format(id); });
    if (unknown > 0)
      t.note(fmt::format("no test uses the {} that only an extension defines", counted(unknown, "format")));
  }
}

CLRUN_TEST("runtime/images/short_format_list", api_spec("clGetSupportedImageFormats"),
           .requirements = {shape_named("2d").requirement()}) {
  const std::vector<cl_image_format> all = listed_formats(t, shape_named("2d"), CL_MEM_READ_ONLY);
  const std::span first = t.host_output<cl_image_format>(1);
  cl_uint count = 0;
  CL(clGetSupportedImageFormats)
  (t.context(), CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, first.size(), first.data(), &count);
  t.expect_value("the number of formats, when there is room for one,", count, all.size());
  t.expect(is_among(first[0], all), "the one format is not in the whole list");
}

// A device may keep an image in memory of its own, with wider pitches. Nothing depends on the pitch of a lone row.
void expect_pitch(Test& t, const Image& image, NamedConstant query, size_t expected, size_t least) {
  const auto pitch = image_info(t, image).get<size_t>(query);
  if (expected == 0 || pitch < least || (image.host_pointer() != nullptr && image.shape().dimensions() > 1)) {
    t.expect_value(query.name, pitch, expected);
  } else if (!t.warned()) {
    t.expect_or_warn(pitch == expected, "{} is {}, expected {}", query.name, pitch, expected);
  }
}

void check_queries(Test& t, const Image& image) {
  const auto scope = t.scope("{}", image.describe());
  const Shape& shape = image.shape();
  const Triple& extent = image.extent();
  cl_mem object = image;
  memory::expect_facts(
      t, object,
      {.type = shape.type, .flags = image.flags(), .host_pointer = image.host_pointer(), .parent = image.buffer()});
  const auto size = CL(clGetMemObjectInfo).get<size_t>(object, CL_MEM_SIZE);
  const size_t least_size = image.linear_size(extent, {});
  t.expect(size >= least_size, "CL_MEM_SIZE is {}, but the texels take {}", size, least_size);
  const Info info = image_info(t, object);
  t.expect(is_among(info.get<cl_image_format>(CLRUN_NAMED(CL_IMAGE_FORMAT)), {&image.format().id, 1}),
           "CL_IMAGE_FORMAT is not the format that was given");
  info.expect<size_t>(CLRUN_NAMED(CL_IMAGE_ELEMENT_SIZE), image.format().size);
  info.expect<size_t>(CLRUN_NAMED(CL_IMAGE_WIDTH), extent[0]);
  info.expect<size_t>(CLRUN_NAMED(CL_IMAGE_HEIGHT), shape.axes >= 2 ? extent[1] : 0);
  info.expect<size_t>(CLRUN_NAMED(CL_IMAGE_DEPTH), shape.axes == 3 ? extent[2] : 0);
  const Pitches& given = image.pitches();
  const size_t row = given.row != 0 ? given.row : extent[0] * image.format().size;
  const size_t slice = given.slice != 0 ? given.slice : shape.axes == 1 ? row : row * extent[1];
  expect_pitch(t, image, CLRUN_NAMED(CL_IMAGE_ROW_PITCH), row, image.linear_size({extent[0], 1, 1}, {}));
  expect_pitch(t, image, CLRUN_NAMED(CL_IMAGE_SLICE_PITCH), shape.has_slices() ? slice : 0,
               image.linear_size({extent[0], shape.axes == 1 ? 1 : extent[1], 1}, {}));
  if (t.device().version < Version{1, 2}) return;
  info.expect<size_t>(CLRUN_NAMED(CL_IMAGE_ARRAY_SIZE), shape.is_array ? extent[shape.axes] : 0);
  info.expect<cl_mem>(CLRUN_NAMED(CL_IMAGE_BUFFER), image.buffer());
  info.expect<cl_uint>(CLRUN_NAMED(CL_IMAGE_NUM_MIP_LEVELS), 0);
  info.expect<cl_uint>(CLRUN_NAMED(CL_IMAGE_NUM_SAMPLES), 0);
}

void test_queries(Test& t, const Shape& shape) {
  for_each_format(t, for_level(t, shape, formats_of(t, shape)), [&](const Format& format) {
    for (const cl_mem_flags flags : {0, CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR}) {
      // The specification does not say whether an image over a buffer answers with the buffer's host pointer.
      if (flags != 0 && shape.from_buffer) break;
      const Triple extent = random_extent(shape, t.rng(), 2);
      const Pitches pitches = t.rng().below(2) == 0 ? Pitches{} : padded_pitches(shape, format, extent, t.rng());
      check_queries(t, Image(t, shape, format, extent, {.flags = flags, .pitches = pitches}));
    }
  });
}

CLRUN_TESTS {
  for (const Shape& shape : shapes) {
    const TestOptions options{.requirements = {shape.requirement()}, .cost = 0.01};
    tests.add(fmt::format("runtime/images/queries/{}", shape.name), api_spec("clGetImageInfo"), options,
              [&shape](Test& t) { test_queries(t, shape); });
    if (shape.name == "2d_buffer") continue;  // it has the list of 2d
    tests.add(fmt::format("runtime/images/required_formats/{}", shape.name),
              api_spec("minimum-list-of-supported-image-formats"), options,
              [&shape](Test& t) { test_required_formats(t, shape); });
  }
}

CLRUN_TEST("runtime/images/with_properties", api_spec("clCreateImageWithProperties"),
           .requirements = {shape_named("2d").requirement(), needs_version(3, 0)}) {
  const cl_mem_properties empty_list = 0;
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc description{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 5, .image_height = 3};
  for (const bool has_list : {false, true}) {
    const auto scope = t.scope("{}", has_list ? "an empty list" : "no list");
    const auto image = CL(clCreateImageWithProperties)(t.context(), has_list ? &empty_list : nullptr, CL_MEM_READ_ONLY,
                                                       &format, &description, nullptr);
    memory::expect_facts(t, image,
                         {.type = CL_MEM_OBJECT_IMAGE2D, .flags = CL_MEM_READ_ONLY, .has_properties = has_list});
  }
}

// An image keeps the buffer under it alive.
CLRUN_TEST("runtime/images/lifetime", api_spec("clSetMemObjectDestructorCallback"),
           .requirements = {shape_named("1d_buffer").requirement()}, .own_process = true) {
  memory::Destructors of_buffer;
  memory::Destructors of_image;
  memory::Bytes contents = memory::random_bytes(64, t.rng());
  auto buffer = CL(clCreateBuffer)(t.context(), CL_MEM_COPY_HOST_PTR, contents.size(), contents.data());
  const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
  const Box box = {{}, {contents.size() / 4, 1, 1}};
  cl_image_desc description{.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = box.region[0]};
  description.mem_object = buffer;
  auto image = CL(clCreateImage)(t.context(), CL_MEM_READ_ONLY, &format, &description, nullptr);
  of_buffer.watch(buffer, 'b');
  of_image.watch(image, 'i');
  buffer = {};
  const std::span read = t.host_output<uint8_t>(contents.size());
  CL(clEnqueueReadImage)
  (t.new_queue(0), image, CL_TRUE, box.origin.data(), box.region.data(), 0, 0, read.data(), 0, nullptr, nullptr);
  memory::expect_bytes(t, "an image whose buffer was released", read, contents);
  image = {};
  of_image.expect_eventually(t, "i");
  of_buffer.expect_eventually(t, "b");
}

}  // namespace
}  // namespace clrun::runtime::images
