#include "suites/files/format/values.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <fstream>

#include "core/testing/random.h"

namespace clrun::files {
namespace {

template <class BitsOfLane>
Bytes lay_out(const Array& array, BitsOfLane bits_of_lane) {
  Bytes memory(array.bytes());
  for (size_t lane = 0; lane < array.lanes(); ++lane) {
    array.type.scalar->store(bits_of_lane(lane), &memory[lane_offset(array.type, lane)]);
  }
  return memory;
}

Bytes make_values(const Array& array, const ListedValues& listed, uint64_t /*seed*/) {
  if (array.type.width != 3 && listed.lanes.size() == array.bytes()) return listed.lanes;
  const ScalarType& scalar = *array.type.scalar;
  return lay_out(array,
                 [&](size_t lane) { return scalar.load(&listed.lanes[lane * scalar.size % listed.lanes.size()]); });
}

Bytes make_values(const Array& array, const RandomValues& wanted, uint64_t seed) {
  const ScalarType& scalar = *array.type.scalar;
  Random random(wanted.seed.value_or(seed));
  if (!wanted.range) return lay_out(array, [&](size_t) { return random.bits(); });
  const uint64_t low = wanted.range->first;
  const uint64_t high = wanted.range->second;
  return lay_out(array, [&](size_t) {
    if (!scalar.is_floating()) return low + random.between<uint64_t>(0, scalar.rank(high) - scalar.rank(low));
    return scalar.from_double(std::lerp(scalar.to_double(low), scalar.to_double(high), random.between(0.0, 1.0)));
  });
}

Bytes make_values(const Array& array, const SeriesValues& series, uint64_t /*seed*/) {
  const ScalarType& scalar = *array.type.scalar;
  return lay_out(array, [&](size_t lane) {
    if (!scalar.is_floating()) return series.first + lane * series.step;
    return scalar.from_double(std::bit_cast<double>(series.first) + lane * std::bit_cast<double>(series.step));
  });
}

Bytes make_values(const Array& array, const StoredValues& stored, uint64_t seed) {
  Bytes bytes(stored.padded ? array.bytes() : array.lanes() * array.type.scalar->size);
  std::ifstream file(stored.path, std::ios::binary);
  if (!file.seekg(stored.offset).read(reinterpret_cast<char*>(bytes.data()), bytes.size())) {
    throw std::runtime_error(stored.path + " changed during the run");
  }
  if (bytes.size() == array.bytes()) return bytes;
  return make_values(array, ListedValues{std::move(bytes)}, seed);
}

}  // namespace

Bytes memory_of(const Array& array, uint64_t seed) {
  return std::visit([&](const auto& values) { return make_values(array, values, seed); }, array.values);
}

Array array_of(ElementType type, std::span<const std::byte> memory) {
  Array array{type, memory.size() / type.size()};
  const size_t packed = type.width * type.scalar->size;
  Bytes lanes(array.length * packed);
  for (size_t i = 0; i < array.length; ++i) std::memcpy(&lanes[i * packed], &memory[i * type.size()], packed);
  array.values = ListedValues{std::move(lanes)};
  return array;
}

}  // namespace clrun::files
