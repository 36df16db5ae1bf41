#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/testing/test.h"

// Linear memory on the host, as the tests of buffers, images and SVM model it.
namespace clrun::runtime::memory {

using Bytes = std::vector<uint8_t>;
using Triple = std::array<size_t, 3>;

// Where a region of bytes, rows and slices lies, as the rectangle commands have it: a pitch of 0 means no padding.
struct Place {
  Triple origin{};
  size_t row_pitch = 0;
  size_t slice_pitch = 0;

  size_t offset(const Triple& region, size_t row = 0, size_t slice = 0) const;
  size_t end(const Triple& region) const { return offset(region, region[1] - 1, region[2] - 1) + region[0]; }
};

inline size_t volume(const Triple& region) { return region[0] * region[1] * region[2]; }
std::string describe(const Triple& triple);

void randomize(std::span<uint8_t> bytes, Random& random);
Bytes random_bytes(size_t size, Random& random);

void copy_region(uint8_t* to, const Place& to_place, const uint8_t* from, const Place& from_place,
                 const Triple& region);
void repeat_pattern(std::span<uint8_t> bytes, std::span<const uint8_t> pattern);

// The size of each OpenCL C scalar and vector type that the device has.
std::vector<size_t> pattern_sizes(const Device& device);

// `first_index` is what a message calls the first byte.
Mismatches compare_bytes(std::string_view what, std::span<const uint8_t> actual, std::span<const uint8_t> expected,
                         ptrdiff_t first_index = 0);
bool expect_bytes(Test& t, std::string_view what, std::span<const uint8_t> actual, std::span<const uint8_t> expected);

// Host memory for a command to read or write. It starts random and has margins, so a stray or missing write shows.
class HostBytes {
 public:
  HostBytes(size_t size, Random& random) : actual_(random_bytes(size + 2 * margin, random)), expected_(actual_) {}

  uint8_t* data() { return actual_.data() + margin; }
  uint8_t* expected() { return expected_.data() + margin; }
  size_t size() const { return actual_.size() - 2 * margin; }

  // What a program may do as soon as the driver has no more use for the memory.
  void reuse();

  Mismatches compare(std::string_view what) const {
    return compare_bytes(what, actual_, expected_, -ptrdiff_t{margin});
  }

 private:
  static constexpr size_t margin = 256;

  Bytes actual_;
  Bytes expected_;
};

}  // namespace clrun::runtime::memory
