#pragma once

#include <array>
#include <functional>
#include <string>

#include "suites/runtime/images/format.h"
#include "suites/runtime/memory/bytes.h"

namespace clrun::runtime::images {

using memory::Triple;

// A kind of image. Its sizes and positions are as the API's regions have them: an array's layer comes after its axes.
struct Shape {
  std::string_view name;  // in test ids
  cl_mem_object_type type;
  std::string_view language_type;
  unsigned axes;
  bool is_array = false;
  bool from_buffer = false;
  bool is_depth = false;  // a kernel has types of its own for the depth formats

  unsigned dimensions() const { return axes + (is_array ? 1 : 0); }
  bool has_slices() const { return is_array || axes == 3; }
  bool takes_sampler() const { return type != CL_MEM_OBJECT_IMAGE1D_BUFFER; }

  // What a test of this shape requires.
  std::string missing_from(const Device& device) const;
  std::string missing_for_writes(const Device& device) const;
  Requirement requirement() const {
    return [this](const Device& device) { return missing_from(device); };
  }
};

inline constexpr std::array shapes = {
    Shape{"1d", CL_MEM_OBJECT_IMAGE1D, "image1d_t", 1},
    Shape{"1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, "image1d_buffer_t", 1, false, true},
    Shape{"1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, "image1d_array_t", 1, true},
    Shape{"2d", CL_MEM_OBJECT_IMAGE2D, "image2d_t", 2},
    Shape{"2d_buffer", CL_MEM_OBJECT_IMAGE2D, "image2d_t", 2, false, true},
    Shape{"2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array_t", 2, true},
    Shape{"3d", CL_MEM_OBJECT_IMAGE3D, "image3d_t", 3},
    Shape{"2d_depth", CL_MEM_OBJECT_IMAGE2D, "image2d_depth_t", 2, false, false, true},
    Shape{"2d_array_depth", CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array_depth_t", 2, true, false, true},
};

const Shape& shape_named(std::string_view name);

// Small and awkward. No side is shorter than `least`.
Triple random_extent(const Shape& shape, Random& random, size_t least = 1);

// The extents at which to try one of `formats`. All get small ones. One format of each texel size also gets one that
// spans many tiles, and the first gets the longest sides that the device allows.
std::vector<Triple> extents_for(Test& t, const Shape& shape, const Format& format, const std::vector<Format>& formats);

std::vector<cl_image_format> listed_formats(Test& t, const Shape& shape, cl_mem_flags access);

// Those that the device lists for `access`, and that the core specification defines. With no access given, all that it
// lists for reading or for writing.
std::vector<Format> formats_of(Test& t, const Shape& shape, cl_mem_flags access = 0);

// One of each encoding.
std::vector<Format> few_of(const std::vector<Format>& formats, Random& random);

// All, but at the quick level only for plain 2D images.
std::vector<Format> for_level(Test& t, const Shape& shape, const std::vector<Format>& formats);

// A failure names every format that went wrong. With no formats, the test is skipped.
void for_each_format(Test& t, const std::vector<Format>& formats, const std::function<void(const Format&)>& check);

}  // namespace clrun::runtime::images
