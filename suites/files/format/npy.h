#pragma once

#include <string_view>

#include "suites/files/format/element_type.h"

namespace clrun::files {

// The start of a file that numpy.save wrote.
struct NpyHeader {
  const ScalarType* scalar = nullptr;
  size_t values = 1;
  size_t data_offset = 0;
};

constexpr size_t longest_npy_header = 1 << 17;

bool is_npy(std::string_view start);

// Throws std::invalid_argument with the cause, and the cure in NumPy's terms.
NpyHeader parse_npy_header(std::string_view start);

// "float32"
std::string numpy_name(const ScalarType& scalar);

}  // namespace clrun::files
