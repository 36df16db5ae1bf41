#pragma once

#include "suites/runtime/images/color.h"
#include "suites/runtime/images/shape.h"

namespace clrun::runtime::images {

struct Box {
  Triple origin;
  Triple region;

  // Its texels, in the order of memory.
  size_t size() const { return memory::volume(region); }
  Triple position(size_t index) const;
  std::string describe() const;
};

Box random_box(const Triple& extent, Random& random);

// How a region's texels lie in linear memory, in the API's terms: 0 is no padding, and a 1D array's layers are slices.
struct Pitches {
  size_t row = 0;
  size_t slice = 0;
};

Pitches padded_pitches(const Shape& shape, const Format& format, const Triple& region, Random& random);

struct ImageOptions {
  cl_mem_flags flags = 0;  // besides the access for which the format is listed
  Pitches pitches;         // of the host pointer, or of the buffer under it
  Values values = Values::plain;
  bool old_call = false;  // clCreateImage2D or clCreateImage3D, as OpenCL 1.1 has them
};

// An image with random contents, and a model of them.
class Image {
 public:
  Image(Test& t, const Shape& shape, const Format& format, const Triple& extent, const ImageOptions& options = {});

  // Another view of the same texels.
  Image(const Image& other, const Format& format);

  operator cl_mem() const { return image_; }
  const Shape& shape() const { return shape_; }
  const Format& format() const { return format_; }
  const Triple& extent() const { return extent_; }
  Box whole() const { return {{}, extent_}; }
  cl_mem_flags flags() const { return flags_; }
  const Pitches& pitches() const { return pitches_; }
  uint8_t* host_pointer() const { return host_pointer_; }
  cl_mem buffer() const { return buffer_; }
  std::string describe() const;

  // The model.
  uint8_t* texel(const Triple& position) { return &model_[offset_of(position)]; }
  const uint8_t* texel(const Triple& position) const { return &model_[offset_of(position)]; }
  memory::Bytes texels(const Box& box) const;
  void set_texels(const Box& box, const memory::Bytes& texels);
  void randomize(const Box& box);

  // Between texels with no padding and linear memory with pitches.
  size_t linear_size(const Triple& region, const Pitches& pitches) const;
  size_t linear_offset(const Triple& position, const Pitches& pitches) const;
  memory::Bytes gather(const uint8_t* linear, const Triple& region, const Pitches& pitches) const;
  void scatter(const memory::Bytes& texels, uint8_t* linear, const Triple& region, const Pitches& pitches) const;

  // Writes the model to the device.
  void upload();
  void upload_to_buffer();  // the one under the image

  // Compares texels with the model's, apart from their padding bits.
  void expect_texels(std::string_view what, const Box& box, const memory::Bytes& actual) const;

  // Compares the image, and any buffer under it, with the model. The model then takes what the device has, so that
  // one fault is not blamed on the next command too.
  void expect_contents(std::string_view when);

  // As expect_contents, after `colors` were written to `positions`. The model takes the texels that the device chose.
  Mismatches judge_written(std::string_view when, std::span<const Triple> positions, std::span<const Color> colors);

 private:
  size_t offset_of(const Triple& position) const {
    return ((position[2] * extent_[1] + position[1]) * extent_[0] + position[0]) * format_.size;
  }
  Triple in_bytes(const Triple& triple) const { return {triple[0] * format_.size, triple[1], triple[2]}; }
  memory::Place linear_place(const Pitches& pitches) const;
  cl_image_desc description(cl_mem parent) const;
  void create(uint8_t* host, bool old_call);
  memory::Bytes download() const;

  Test& t_;
  const Shape& shape_;
  const Format& format_;
  Triple extent_;
  cl_mem_flags flags_;
  Pitches pitches_;
  memory::Bytes model_;
  uint8_t* host_pointer_ = nullptr;
  Handle<cl_mem> buffer_;
  Handle<cl_mem> image_;
};

}  // namespace clrun::runtime::images
