#pragma once

#include <span>

#include "suites/files/format/test_file.h"

namespace clrun::files {

// The array as it lies in a device's memory. `seed` is for random values that have none of their own.
Bytes memory_of(const Array& array, uint64_t seed = 0);

// The reverse. Bytes past the last whole element are left out.
Array array_of(ElementType type, std::span<const std::byte> memory);

// Where a lane lies in memory, in bytes.
inline size_t lane_offset(ElementType type, size_t lane) {
  return (type.width == 3 ? lane + lane / 3 : lane) * type.scalar->size;
}

}  // namespace clrun::files
