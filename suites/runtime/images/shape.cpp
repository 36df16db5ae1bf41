#include "suites/runtime/images/shape.h"

#include <algorithm>
#include <map>

#include "core/util/text.h"

namespace clrun::runtime::images {
namespace {

constexpr size_t most_formats_named = 12;
constexpr size_t longest_image_buffer = (size_t{1} << 17) + 3;

size_t element_size(Test& t, const cl_image_format& id, cl_mem_flags access) {
  const auto probe = CL(clCreateImage2D)(t.context(), access, &id, 1, 1, 0, nullptr);
  return CL(clGetImageInfo).get<size_t>(probe, CL_IMAGE_ELEMENT_SIZE);
}

// For each dimension, an extent that is as long as the device allows in it, and thin in the others.
std::vector<Triple> longest_extents(const Shape& shape, const Device& device) {
  constexpr std::array<cl_device_info, 3> flat = {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT};
  constexpr std::array<cl_device_info, 3> solid = {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT,
                                                   CL_DEVICE_IMAGE3D_MAX_DEPTH};
  if (!shape.takes_sampler())
    return {{std::min(longest_image_buffer, device.info<size_t>(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE)), 1, 1}};
  std::vector<Triple> extents;
  for (unsigned i = 0; i < shape.dimensions(); ++i) {
    Triple extent = {1, 1, 1};
    std::fill_n(extent.begin(), shape.dimensions(), 2);
    extent[i] =
        device.info<size_t>(i == shape.axes ? CL_DEVICE_IMAGE_MAX_ARRAY_SIZE : (shape.axes == 3 ? solid : flat)[i]);
    extents.push_back(extent);
  }
  return extents;
}

}  // namespace

std::string Shape::missing_from(const Device& device) const {
  if (device.info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) == CL_FALSE) return "images";
  if (name != "2d" && name != "3d" && device.version < Version{1, 2}) return "OpenCL 1.2";
  if (axes == 3 && device.info<size_t>(CL_DEVICE_IMAGE3D_MAX_WIDTH) == 0) return "3D images";
  const char* extension = is_depth                   ? "cl_khr_depth_images"
                          : from_buffer && axes == 2 ? "cl_khr_image2d_from_buffer"
                                                     : nullptr;
  return extension == nullptr || device.has(extension) || device.version.major == 2 ? "" : extension;
}

std::string Shape::missing_for_writes(const Device& device) const {
  const bool is_optional_array = is_array && axes == 2 && device.embedded_profile && device.version < Version{2, 0};
  const char* extension = axes == 3           ? "cl_khr_3d_image_writes"
                          : is_optional_array ? "cles_khr_2d_image_array_writes"
                                              : nullptr;
  return extension == nullptr || device.has(extension) ? "" : extension;
}

const Shape& shape_named(std::string_view name) {
  return *std::find_if(shapes.begin(), shapes.end(), [&](const Shape& shape) { return shape.name == name; });
}

Triple random_extent(const Shape& shape, Random& random, size_t least) {
  constexpr std::array<Triple, 3> largest = {{{150, 1, 1}, {35, 11, 1}, {17, 7, 5}}};
  Triple extent = {1, 1, 1};
  for (unsigned i = 0; i < shape.dimensions(); ++i)
    extent[i] = random.between(least, largest.at(shape.dimensions() - 1)[i]);
  return extent;
}

std::vector<Triple> extents_for(Test& t, const Shape& shape, const Format& format, const std::vector<Format>& formats) {
  std::vector<Triple> extents = {random_extent(shape, t.rng(), 4)};
  for (int i = 0; i < t.by_level(0, 1, 12); ++i) extents.push_back(random_extent(shape, t.rng()));
  const bool is_first = &format == &formats.front();
  const bool is_first_of_its_size = &format == &*std::find_if(formats.begin(), formats.end(), [&](const Format& other) {
    return other.size == format.size;
  });
  constexpr std::array<Triple, 3> many_tiles = {{{1031, 1, 1}, {133, 141, 1}, {37, 35, 9}}};
  if (t.by_level(is_first, is_first_of_its_size, true)) extents.push_back(many_tiles.at(shape.dimensions() - 1));
  if (t.by_level(false, is_first, true)) {
    for (const Triple& extent : longest_extents(shape, t.device())) extents.push_back(extent);
  }
  return extents;
}

std::vector<cl_image_format> listed_formats(Test& t, const Shape& shape, cl_mem_flags access) {
  cl_uint count = 0;
  CL(clGetSupportedImageFormats)(t.context(), access, shape.type, 0, nullptr, &count);
  std::vector<cl_image_format> ids(count);
  if (count > 0) CL(clGetSupportedImageFormats)(t.context(), access, shape.type, count, ids.data(), nullptr);
  return ids;
}

std::vector<Format> formats_of(Test& t, const Shape& shape, cl_mem_flags access) {
  std::vector<cl_mem_flags> accesses = {access};
  if (access == 0) accesses = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
  std::map<std::string, Format> by_name;
  for (const cl_mem_flags listed_for : accesses) {
    for (const cl_image_format& id : listed_formats(t, shape, listed_for)) {
      std::optional<Format> format = known_format(id);
      if (!format || format->is_depth() != shape.is_depth) continue;
      format->access = listed_for == CL_MEM_KERNEL_READ_AND_WRITE ? CL_MEM_READ_WRITE : listed_for;
      if (format->size == 0) format->size = element_size(t, id, format->access);
      by_name.emplace(format->name, *format);
    }
  }
  std::vector<Format> formats;
  formats.reserve(by_name.size());
  for (const auto& [name, format] : by_name) formats.push_back(format);
  return formats;
}

std::vector<Format> few_of(const std::vector<Format>& formats, Random& random) {
  std::map<Encoding, std::vector<const Format*>> by_encoding;
  for (const Format& format : formats) by_encoding[format.encoding].push_back(&format);
  std::vector<Format> few;
  few.reserve(by_encoding.size());
  for (const auto& [encoding, alike] : by_encoding) few.push_back(*random.pick(alike));
  return few;
}

std::vector<Format> for_level(Test& t, const Shape& shape, const std::vector<Format>& formats) {
  return t.level() != Level::quick || shape.name == "2d" ? formats : few_of(formats, t.rng());
}

void for_each_format(Test& t, const std::vector<Format>& formats, const std::function<void(const Format&)>& check) {
  if (formats.empty()) Test::skip("a format for this kind of image and access");
  std::vector<std::string> wrong;
  for (const Format& format : formats) {
    const auto scope = t.scope("{}", format.name);
    const uint64_t wrong_before = t.wrong_count();
    check(format);
    t.free_memory();
    if (t.wrong_count() > wrong_before) wrong.push_back(format.name);
  }
  if (wrong.empty() || formats.size() == 1) return;
  std::string detail = fmt::format("wrong in {} of {} formats", wrong.size(), formats.size());
  if (wrong.size() > 1 && wrong.size() < formats.size()) {
    detail += ": " + join(std::span(wrong).first(std::min(wrong.size(), most_formats_named)), ", ");
    if (wrong.size() > most_formats_named) detail += ", ...";
  }
  t.add_failure_detail(detail);
}

}  // namespace clrun::runtime::images
