#include "suites/runtime/images/image.h"

#include <algorithm>

#include "suites/runtime/memory/objects.h"

namespace clrun::runtime::images {
namespace {

using memory::Bytes;

// The device gives the alignments of rows and of host pointers in texels.
size_t alignment_in_bytes(const Test& t, cl_device_info name, const Format& format) {
  return std::max<size_t>(1, t.device().info<cl_uint>(name)) * format.size;
}

}  // namespace

Triple Box::position(size_t index) const {
  return {origin[0] + index % region[0], origin[1] + index / region[0] % region[1],
          origin[2] + index / region[0] / region[1]};
}

std::string Box::describe() const {
  return fmt::format("origin {}, region {}", memory::describe(origin), memory::describe(region));
}

Box random_box(const Triple& extent, Random& random) {
  Box box{};
  for (size_t i = 0; i < extent.size(); ++i) {
    box.origin[i] = extent[i] > 1 && random.below(4) != 0 ? random.between<size_t>(1, extent[i] / 2) : 0;
    box.region[i] = extent[i] - box.origin[i] - random.below((extent[i] - box.origin[i]) / 2 + 1);
  }
  return box;
}

Pitches padded_pitches(const Shape& shape, const Format& format, const Triple& region, Random& random) {
  const size_t row = (region[0] + random.between(1, 9)) * format.size;
  if (!shape.has_slices()) return {row, 0};
  // A 1D array with two different pitches has a test of its own.
  return {row, shape.axes == 1 ? row : row * (region[1] + random.between(1, 3))};
}

Image::Image(Test& t, const Shape& shape, const Format& format, const Triple& extent, const ImageOptions& options)
    : t_(t),
      shape_(shape),
      format_(format),
      extent_(extent),
      flags_(options.flags | format.access),
      pitches_(shape.takes_sampler() ? options.pitches : Pitches{}),
      model_(random_texels(format, memory::volume(extent), options.values, t.rng())) {
  if (shape.from_buffer && shape.axes == 2) {
    pitches_.row = round_up(std::max(pitches_.row, extent[0] * format.size),
                            alignment_in_bytes(t, CL_DEVICE_IMAGE_PITCH_ALIGNMENT, format));
  }
  const bool has_alignment = t.device().version >= Version{2, 0} || t.device().has("cl_khr_image2d_from_buffer");
  const size_t alignment = has_alignment ? alignment_in_bytes(t, CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, format) : 1;
  if (!memory::takes_pointer(flags_) && !shape.from_buffer) pitches_ = {};
  const auto scope = t.scope("a new {}", describe());
  if (!memory::takes_pointer(flags_)) {
    create(nullptr, options.old_call);
    upload();
    return;
  }
  const size_t size = linear_size(extent, pitches_);
  uint8_t* host = t.host_output<uint8_t>(size + alignment - 1).data();
  host += (alignment - reinterpret_cast<uintptr_t>(host) % alignment) % alignment;
  scatter(model_, host, extent, pitches_);
  create(host, options.old_call);
  if ((flags_ & CL_MEM_USE_HOST_PTR) != 0) {
    host_pointer_ = host;
  } else {
    std::fill_n(host, size, poison_byte);
  }
}

Image::Image(const Image& other, const Format& format)
    : t_(other.t_),
      shape_(other.shape_),
      format_(format),
      extent_(other.extent_),
      flags_(format.access),
      model_(other.model_) {
  const cl_image_desc over_other = description(other);
  image_ = CL(clCreateImage)(t_.context(), flags_, &format.id, &over_other, nullptr);
}

cl_image_desc Image::description(cl_mem parent) const {
  cl_image_desc description{.image_type = shape_.type,
                            .image_width = extent_[0],
                            .image_height = shape_.axes >= 2 ? extent_[1] : 0,
                            .image_depth = shape_.axes == 3 ? extent_[2] : 0,
                            .image_array_size = shape_.is_array ? extent_[shape_.axes] : 0,
                            .image_row_pitch = pitches_.row,
                            .image_slice_pitch = pitches_.slice};
  description.mem_object = parent;
  return description;
}

void Image::create(uint8_t* host, bool old_call) {
  cl_context context = t_.context();
  if (shape_.from_buffer) {
    buffer_ = CL(clCreateBuffer)(context, flags_, linear_size(extent_, pitches_), host);
    const cl_image_desc over_buffer = description(buffer_);
    image_ = CL(clCreateImage)(context, flags_ & ~memory::storage_flags, &format_.id, &over_buffer, nullptr);
  } else if (!old_call && t_.device().version >= Version{1, 2}) {
    const cl_image_desc alone = description(nullptr);
    image_ = CL(clCreateImage)(context, flags_, &format_.id, &alone, host);
  } else if (shape_.axes == 2) {
    image_ = CL(clCreateImage2D)(context, flags_, &format_.id, extent_[0], extent_[1], pitches_.row, host);
  } else {
    image_ = CL(clCreateImage3D)(context, flags_, &format_.id, extent_[0], extent_[1], extent_[2], pitches_.row,
                                 pitches_.slice, host);
  }
}

std::string Image::describe() const {
  std::string text =
      fmt::format("{} image of {}, {}", shape_.name, memory::describe(extent_), memory::describe_flags(flags_));
  if (pitches_.row != 0 || pitches_.slice != 0)
    text += fmt::format(", pitches {} and {}", pitches_.row, pitches_.slice);
  return text;
}

void Image::randomize(const Box& box) { set_texels(box, random_texels(format_, box.size(), Values::plain, t_.rng())); }

Bytes Image::texels(const Box& box) const {
  Bytes bytes(box.size() * format_.size);
  const memory::Place place{in_bytes(box.origin), offset_of({0, 1, 0}), offset_of({0, 0, 1})};
  memory::copy_region(bytes.data(), {}, model_.data(), place, in_bytes(box.region));
  return bytes;
}

void Image::set_texels(const Box& box, const Bytes& texels) {
  const memory::Place place{in_bytes(box.origin), offset_of({0, 1, 0}), offset_of({0, 0, 1})};
  memory::copy_region(model_.data(), place, texels.data(), {}, in_bytes(box.region));
}

memory::Place Image::linear_place(const Pitches& pitches) const {
  if (shape_.type == CL_MEM_OBJECT_IMAGE1D_ARRAY) return {{}, pitches.slice != 0 ? pitches.slice : pitches.row, 0};
  return {{}, pitches.row, pitches.slice};
}

size_t Image::linear_size(const Triple& region, const Pitches& pitches) const {
  return linear_place(pitches).offset(in_bytes(region), 0, region[2]);
}

size_t Image::linear_offset(const Triple& position, const Pitches& pitches) const {
  return linear_place(pitches).offset(in_bytes(extent_), position[1], position[2]) + position[0] * format_.size;
}

Bytes Image::gather(const uint8_t* linear, const Triple& region, const Pitches& pitches) const {
  Bytes bytes(memory::volume(region) * format_.size);
  memory::copy_region(bytes.data(), {}, linear, linear_place(pitches), in_bytes(region));
  return bytes;
}

void Image::scatter(const Bytes& texels, uint8_t* linear, const Triple& region, const Pitches& pitches) const {
  memory::copy_region(linear, linear_place(pitches), texels.data(), {}, in_bytes(region));
}

void Image::upload_to_buffer() {
  Bytes linear(linear_size(extent_, pitches_));
  scatter(model_, linear.data(), extent_, pitches_);
  CL(clEnqueueWriteBuffer)(t_.queue(), buffer_, CL_TRUE, 0, linear.size(), linear.data(), 0, nullptr, nullptr);
}

void Image::upload() {
  const Triple zero{};
  if (memory::host_may_write(flags_)) {
    CL(clEnqueueWriteImage)
    (t_.queue(), image_, CL_TRUE, zero.data(), extent_.data(), 0, 0, model_.data(), 0, nullptr, nullptr);
  } else {
    const auto staging = CL(clCreateBuffer)(t_.context(), CL_MEM_COPY_HOST_PTR, model_.size(), model_.data());
    CL(clEnqueueCopyBufferToImage)(t_.queue(), staging, image_, 0, zero.data(), extent_.data(), 0, nullptr, nullptr);
  }
}

Bytes Image::download() const {
  const Triple zero{};
  const std::span bytes = t_.host_output<uint8_t>(model_.size());
  if (memory::host_may_read(flags_)) {
    CL(clEnqueueReadImage)
    (t_.queue(), image_, CL_TRUE, zero.data(), extent_.data(), 0, 0, bytes.data(), 0, nullptr, nullptr);
  } else {
    const auto staging = CL(clCreateBuffer)(t_.context(), 0, bytes.size(), nullptr);
    CL(clEnqueueCopyImageToBuffer)(t_.queue(), image_, staging, zero.data(), extent_.data(), 0, 0, nullptr, nullptr);
    CL(clEnqueueReadBuffer)(t_.queue(), staging, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
  }
  return {bytes.begin(), bytes.end()};
}

void Image::expect_texels(std::string_view what, const Box& box, const Bytes& actual) const {
  const Bytes expected = texels(box);
  const bool identical = actual == expected;
  Mismatches found;
  for (size_t i = 0; i < box.size() && !identical; ++i) {
    const uint8_t* got = &actual[i * format_.size];
    const uint8_t* right = &expected[i * format_.size];
    const auto agrees = [&](const Channel& channel) { return channel.code_in(got) == channel.code_in(right); };
    if (std::all_of(format_.channels.begin(), format_.channels.end(), agrees)) continue;
    found.add([&] {
      return fmt::format("texel {} {} is {}, expected {}", memory::describe(box.position(i)), what,
                         describe_texel(format_, got), describe_texel(format_, right));
    });
  }
  t_.record(box.size(), found);
}

void Image::expect_contents(std::string_view when) { judge_written(when, {}, {}); }

Mismatches Image::judge_written(std::string_view when, std::span<const Triple> positions,
                                std::span<const Color> colors) {
  Bytes actual = download();
  Mismatches found;
  for (size_t i = 0; i < positions.size(); ++i) {
    const uint8_t* stored = &actual[offset_of(positions[i])];
    std::copy_n(stored, format_.size, texel(positions[i]));
    if (is_right_write(format_, colors[i], stored)) continue;
    found.add([&] {
      return fmt::format("texel {} is {} {} of {}", memory::describe(positions[i]), describe_texel(format_, stored),
                         when, describe_color(format_, colors[i]));
    });
  }
  expect_texels(when, whole(), actual);
  model_ = std::move(actual);
  if (buffer_ != nullptr && memory::host_may_read(flags_)) {
    Bytes linear(linear_size(extent_, pitches_));
    CL(clEnqueueReadBuffer)(t_.queue(), buffer_, CL_TRUE, 0, linear.size(), linear.data(), 0, nullptr, nullptr);
    expect_texels(fmt::format("in the image's buffer {}", when), whole(), gather(linear.data(), extent_, pitches_));
  }
  return found;
}

}  // namespace clrun::runtime::images
