#include "suites/runtime/memory/bytes.h"

#include <algorithm>
#include <cstring>

namespace clrun::runtime::memory {

size_t Place::offset(const Triple& region, size_t row, size_t slice) const {
  const size_t row_bytes = row_pitch != 0 ? row_pitch : region[0];
  const size_t slice_bytes = slice_pitch != 0 ? slice_pitch : row_bytes * region[1];
  return (origin[2] + slice) * slice_bytes + (origin[1] + row) * row_bytes + origin[0];
}

std::string describe(const Triple& triple) { return fmt::format("({}, {}, {})", triple[0], triple[1], triple[2]); }

void randomize(std::span<uint8_t> bytes, Random& random) {
  for (size_t i = 0; i < bytes.size(); i += sizeof(uint64_t)) {
    const uint64_t bits = random.bits();
    std::memcpy(&bytes[i], &bits, std::min(sizeof bits, bytes.size() - i));
  }
}

Bytes random_bytes(size_t size, Random& random) {
  Bytes bytes(size);
  randomize(bytes, random);
  return bytes;
}

void copy_region(uint8_t* to, const Place& to_place, const uint8_t* from, const Place& from_place,
                 const Triple& region) {
  for (size_t slice = 0; slice < region[2]; ++slice) {
    for (size_t row = 0; row < region[1]; ++row) {
      std::memcpy(to + to_place.offset(region, row, slice), from + from_place.offset(region, row, slice), region[0]);
    }
  }
}

void repeat_pattern(std::span<uint8_t> bytes, std::span<const uint8_t> pattern) {
  for (size_t i = 0; i < bytes.size(); i += pattern.size()) std::memcpy(&bytes[i], pattern.data(), pattern.size());
}

std::vector<size_t> pattern_sizes(const Device& device) {
  std::vector<size_t> sizes = {1, 2, 4, 8, 16, 32, 64};
  if (device.has_type("long")) sizes.push_back(sizeof(cl_long16));
  return sizes;
}

Mismatches compare_bytes(std::string_view what, std::span<const uint8_t> actual, std::span<const uint8_t> expected,
                         ptrdiff_t first_index) {
  Mismatches found;
  if (std::equal(actual.begin(), actual.end(), expected.begin())) return found;
  for (size_t i = 0; i < actual.size(); ++i) {
    if (actual[i] == expected[i]) continue;
    found.add([&] {
      return fmt::format("byte {} of {} is {:#04x}, expected {:#04x}", first_index + static_cast<ptrdiff_t>(i), what,
                         actual[i], expected[i]);
    });
  }
  return found;
}

bool expect_bytes(Test& t, std::string_view what, std::span<const uint8_t> actual, std::span<const uint8_t> expected) {
  return t.record(actual.size(), compare_bytes(what, actual, expected));
}

void HostBytes::reuse() {
  std::memset(data(), poison_byte, size());
  std::memset(expected(), poison_byte, size());
}

}  // namespace clrun::runtime::memory
