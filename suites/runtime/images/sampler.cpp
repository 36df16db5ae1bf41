#include "suites/runtime/images/sampler.h"

#include <algorithm>
#include <cmath>

namespace clrun::runtime::images {
namespace {

// Both in texels of position, and as a part of the largest value that was filtered. Texture units commonly keep 8 bits
// of a position's fraction, and of each weight.
constexpr double tolerance = 1.0 / 128;
constexpr double near_miss_tolerance = 1.0 / 16;

using Shift = std::array<double, 3>;

// The two texels that one axis mixes. An index outside the image means the border.
struct Taps {
  std::array<int64_t, 2> index;
  double second_weight;
};

// `position` is in texels. Wrapping the indices is the same as the specification's wrapping of the coordinate.
Taps taps_at(const Sampler& sampler, double position, int64_t size) {
  const bool linear = sampler.filter == CL_FILTER_LINEAR;
  const double start = linear ? position - 0.5 : position;
  const auto address = [&](int64_t index) {
    if (sampler.addressing == CL_ADDRESS_CLAMP) return index;
    if (sampler.addressing == CL_ADDRESS_REPEAT) return (index % size + size) % size;
    if (sampler.addressing != CL_ADDRESS_MIRRORED_REPEAT) return std::clamp<int64_t>(index, 0, size - 1);
    const int64_t in_period = (index % (2 * size) + 2 * size) % (2 * size);
    return std::min(in_period, 2 * size - 1 - in_period);
  };
  const auto first = static_cast<int64_t>(std::floor(start));
  return {{address(first), address(first + 1)}, linear ? start - std::floor(start) : 0};
}

struct Sample {
  Color color{};
  double largest = 0;  // of the values that went into it
};

Sample sample_at(const Image& image, const Sampler& sampler, const Coordinate& coordinate, const Shift& shift) {
  const Shape& shape = image.shape();
  const Triple& extent = image.extent();
  std::array<Taps, 3> taps{};
  for (unsigned axis = 0; axis < shape.axes; ++axis) {
    const double position = double{coordinate[axis]} * (sampler.normalized ? extent[axis] : 1);
    taps[axis] = taps_at(sampler, position + shift[axis], extent[axis]);
  }
  Triple position{};
  if (shape.is_array)
    position[shape.axes] = std::clamp<double>(std::rint(coordinate[shape.axes]), 0, extent[shape.axes] - 1);
  Sample sample;
  for (unsigned corner = 0; corner < 1U << shape.axes; ++corner) {
    double weight = 1;
    bool inside = true;
    for (unsigned axis = 0; axis < shape.axes; ++axis) {
      const unsigned side = corner >> axis & 1;
      weight *= side == 1 ? taps[axis].second_weight : 1 - taps[axis].second_weight;
      position[axis] = taps[axis].index[side];
      inside &= position[axis] < extent[axis];
    }
    const Color color = inside ? color_of(image.format(), image.texel(position)) : border_color(image.format());
    if (sampler.filter == CL_FILTER_NEAREST) return {color};
    for (size_t i = 0; i < color.size(); ++i) {
      sample.color[i] += weight * color[i];
      sample.largest = std::max(sample.largest, std::abs(color[i]));
    }
  }
  return sample;
}

// A device may round a filtered value to the format's own steps, which for sRGB are widest near white.
double largest_step(const Format& format) {
  if (format.is_floating()) return 0;
  const auto fewer_bits = [](const Channel& first, const Channel& second) { return first.bits < second.bits; };
  const Channel& narrowest = *std::min_element(format.channels.begin(), format.channels.end(), fewer_bits);
  return (format.is_srgb() ? 2.4 : format.encoding == Encoding::snorm ? 2.0 : 1.0) / narrowest.largest_code();
}

// Whether some position within `limit` texels of the coordinate, on each axis, accounts for the color.
bool is_within(double limit, const Image& image, const Sampler& sampler, const Coordinate& coordinate,
               const Color& actual, Precision precision) {
  Color low = {INFINITY, INFINITY, INFINITY, INFINITY};
  Color high = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
  const auto accounts_for_it = [&](const Shift& shift) {
    const Sample sample = sample_at(image, sampler, coordinate, shift);
    if (sampler.filter == CL_FILTER_NEAREST) return is_right_read(image.format(), sample.color, actual, precision);
    const double slack = limit * sample.largest + largest_step(image.format());
    bool between = true;
    for (size_t i = 0; i < actual.size(); ++i) {
      low[i] = std::min(low[i], sample.color[i] - slack);
      high[i] = std::max(high[i], sample.color[i] + slack);
      between &= low[i] <= actual[i] && actual[i] <= high[i];
    }
    return between;
  };
  if (accounts_for_it({})) return true;
  for (unsigned corner = 0; corner < 1U << image.shape().axes && !sampler.is_exact(); ++corner) {
    const auto along = [&](unsigned axis) { return (corner >> axis & 1) != 0 ? limit : -limit; };
    if (accounts_for_it({along(0), along(1), along(2)})) return true;
  }
  return false;
}

// In texels.
float random_position(const Sampler& sampler, int size, Random& random) {
  if (sampler.addressing == CL_ADDRESS_NONE && !sampler.is_exact()) {
    const float margin = (sampler.filter == CL_FILTER_LINEAR ? 0.5F : 0.0F) + 0.125F;
    return random.between(margin, size - margin);
  }
  const bool stays_inside = sampler.addressing == CL_ADDRESS_NONE || random.below(3) != 0;
  const int reach = stays_inside ? 0 : random.pick(std::array{1, 1, 2, 3 * size});
  const int side = random.pick(std::array{0, size});
  const int texel = stays_inside ? random.between(0, size - 1) : side + random.between(-reach, reach - 1);
  if (!stays_inside && sampler.is_exact() && random.below(8) == 0)
    return random.pick(std::array{-1e6F, -65535.5F, 65536.5F, 1e6F});
  // Just short of the next texel. Short of 0 that would be a denormal, which a device may flush.
  const float last = texel == -1 ? -0x1p-20F : std::nextafter(texel + 1.0F, -INFINITY);
  const float anywhere = std::min(last, texel + random.between(0.0F, 1.0F));
  return random.pick(std::array{static_cast<float>(texel), texel + 0.5F, last, anywhere, anywhere, anywhere});
}

}  // namespace

std::string Sampler::describe() const {
  constexpr std::array modes = {"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"};
  return fmt::format("CLK_NORMALIZED_COORDS_{} | CLK_ADDRESS_{} | CLK_FILTER_{}", normalized ? "TRUE" : "FALSE",
                     modes.at(addressing - CL_ADDRESS_NONE), filter == CL_FILTER_LINEAR ? "LINEAR" : "NEAREST");
}

Handle<cl_sampler> Sampler::create(cl_context context) const {
  return CL(clCreateSampler)(context, normalized, addressing, filter);
}

std::vector<Sampler> all_samplers() {
  std::vector<Sampler> samplers;
  for (const cl_filter_mode filter : {CL_FILTER_NEAREST, CL_FILTER_LINEAR}) {
    for (const cl_addressing_mode mode : {CL_ADDRESS_NONE, CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP})
      samplers.push_back({false, mode, filter});
    for (cl_addressing_mode mode = CL_ADDRESS_NONE; mode <= CL_ADDRESS_MIRRORED_REPEAT; ++mode)
      samplers.push_back({true, mode, filter});
  }
  return samplers;
}

Coordinate random_coordinate(const Image& image, const Sampler& sampler, Random& random) {
  const Shape& shape = image.shape();
  Coordinate coordinate{};
  for (unsigned axis = 0; axis < shape.axes; ++axis) {
    const auto size = static_cast<int>(image.extent()[axis]);
    coordinate[axis] = random_position(sampler, size, random) / (sampler.normalized ? size : 1);
  }
  if (shape.is_array) {
    // The layer is rounded to the nearest, with ties to even, and clamped whatever the addressing mode.
    const int layer = random.between(-2, static_cast<int>(image.extent()[shape.axes]) + 1);
    coordinate[shape.axes] =
        layer + random.pick(std::array{0.0F, 0.0F, 0.25F, -0.25F, sampler.is_exact() ? 0.5F : 0.4F});
  }
  return coordinate;
}

Color sampled_color(const Image& image, const Sampler& sampler, const Coordinate& coordinate) {
  return sample_at(image, sampler, coordinate, {}).color;
}

Closeness judge_sample(const Image& image, const Sampler& sampler, const Coordinate& coordinate, const Color& actual,
                       Precision precision) {
  if (is_within(tolerance, image, sampler, coordinate, actual, precision)) return Closeness::right;
  return is_within(near_miss_tolerance, image, sampler, coordinate, actual, precision) ? Closeness::near_miss
                                                                                       : Closeness::wrong;
}

}  // namespace clrun::runtime::images
