#pragma once

#include "suites/runtime/images/image.h"

// A model of samplers, and how far from it a device may be. See docs/runtime-memory.md.
namespace clrun::runtime::images {

struct Sampler {
  bool normalized;
  cl_addressing_mode addressing;
  cl_filter_mode filter;

  // The specification defines the precision of these alone.
  bool is_exact() const { return !normalized && filter == CL_FILTER_NEAREST; }

  // In OpenCL C.
  std::string describe() const;
  Handle<cl_sampler> create(cl_context context) const;
};

// Every valid combination.
std::vector<Sampler> all_samplers();

using Coordinate = std::array<cl_float, 4>;

// Inside the image, on and beside the edges of texels, and outside where the sampler allows it.
Coordinate random_coordinate(const Image& image, const Sampler& sampler, Random& random);

// The specification's formulas, without rounding.
Color sampled_color(const Image& image, const Sampler& sampler, const Coordinate& coordinate);

enum class Closeness { right, near_miss, wrong };
Closeness judge_sample(const Image& image, const Sampler& sampler, const Coordinate& coordinate, const Color& actual,
                       Precision precision);

}  // namespace clrun::runtime::images
