#include "suites/files/repro/image_watcher.h"

#include <bit>

#include "suites/files/format/image_names.h"
#include "suites/files/format/values.h"

namespace clrun::files {
namespace {

constexpr size_t largest_followed_image = size_t{4} << 20;

// The codes of its channels.
ElementType pixel_type(const cl_image_format& format) {
  const size_t channel = setting_with(channel_data_types, format.image_channel_data_type).size;
  return {find_scalar(NumberKind::unsigned_integer, channel), static_cast<unsigned>(pixel_bytes(format) / channel)};
}

bool writes_all_of(const ImageShape& shape, const Call& write) {
  const auto* origin = write.pointer<size_t>(3);
  const auto* region = write.pointer<size_t>(4);
  return origin != nullptr && region != nullptr && origin[0] == 0 && origin[1] == 0 && region[0] == shape.width &&
         region[1] == shape.height;
}

}  // namespace

void ImageWatcher::after_call(const Call& call) {
  if (call.result.kind == TracedValue::Kind::object) {
    shapes_.erase(call.result.bits);
    arguments_.erase(call.result.bits);
  }
  if (call.name == "clCreateSampler") {
    const SamplerState state{call[1] != CL_FALSE, static_cast<cl_uint>(call[2]), static_cast<cl_uint>(call[3])};
    arguments_[call.result.bits] =
        std::make_shared<Argument>(Argument{.kind = Argument::Kind::sampler, .sampler = state});
  } else if (call.name == "clCreateImage2D") {
    note_image(call, call[3], call[4], call[5], call.pointer<std::byte>(6));
  } else if (call.name == "clCreateImage" && call[3] != 0) {
    const cl_image_desc& image = *call.pointer<cl_image_desc>(3);
    if (image.image_type != CL_MEM_OBJECT_IMAGE2D || image.mem_object != nullptr) return;
    note_image(call, image.image_width, image.image_height, image.image_row_pitch, call.pointer<std::byte>(4));
  } else if (call.name == "clEnqueueWriteImage" && shapes_.contains(call[1]) && writes_all_of(shapes_[call[1]], call)) {
    fill(call[1], call[5], call.pointer<std::byte>(7));
  } else if (call.name.starts_with("clEnqueue") && call.name != "clEnqueueReadImage") {
    for (const TracedValue& argument : call.arguments) arguments_.erase(argument.bits);
  }
}

std::shared_ptr<const Argument> ImageWatcher::argument_for(uint64_t object) const {
  const auto found = arguments_.find(object);
  return found != arguments_.end() ? found->second : nullptr;
}

void ImageWatcher::note_image(const Call& call, size_t width, size_t height, size_t row_pitch,
                              const std::byte* pixels) {
  if ((call[1] & CL_MEM_READ_ONLY) == 0 || call[2] == 0 || width == 0 || height == 0) return;
  const cl_image_format& format = *call.pointer<cl_image_format>(2);
  // Drivers differ on whether the x of these orders takes room.
  if (setting_with(channel_orders, format.image_channel_order).name.ends_with('x')) return;
  const size_t pixel = pixel_bytes(format);
  if (!std::has_single_bit(pixel) || width > largest_followed_image / pixel / height) return;
  shapes_[call.result.bits] = {width, height, 0, format};
  fill(call.result.bits, row_pitch, pixels);
}

void ImageWatcher::fill(uint64_t image, size_t row_pitch, const std::byte* pixels) {
  if (pixels == nullptr) return;
  const ImageShape& shape = shapes_.at(image);
  const size_t row_bytes = shape.width * pixel_bytes(shape.format);
  Bytes packed;
  for (size_t y = 0; y < shape.height; ++y) {
    const std::byte* row = pixels + y * (row_pitch != 0 ? row_pitch : row_bytes);
    packed.insert(packed.end(), row, row + row_bytes);
  }
  arguments_[image] = std::make_shared<Argument>(
      Argument{.kind = Argument::Kind::image, .input = array_of(pixel_type(shape.format), packed), .image = shape});
}

}  // namespace clrun::files
