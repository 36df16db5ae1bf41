#pragma once

#include <bit>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <type_traits>

namespace clrun {

// The finalizer of SplitMix64: every bit of the result depends on every bit of `value`.
constexpr uint64_t mix_bits(uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

constexpr uint64_t hash_text(std::string_view text, uint64_t seed = 0) {
  for (const char letter : text) seed = mix_bits(seed + static_cast<unsigned char>(letter) + 1);
  return seed;
}

// The standard library's distributions differ between implementations, and a seed must mean the same everywhere.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(mix_bits(seed)) {}

  uint64_t bits() { return mix_bits(state_ += 0x9e3779b97f4a7c15); }

  // In [0, bound).
  uint64_t below(uint64_t bound) { return static_cast<uint64_t>((__uint128_t{bits()} * bound) >> 64); }

  // Any bit pattern, so a float may be a NaN.
  template <class T>
  T any() {
    static_assert(std::is_arithmetic_v<T>);
    if constexpr (std::is_floating_point_v<T>) {
      return std::bit_cast<T>(any<std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>());
    } else {
      return static_cast<T>(bits());
    }
  }

  // Uniform in [low, high].
  template <class T>
  T between(T low, T high) {
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(low + (double{high} - low) * (static_cast<double>(bits() >> 11) * 0x1p-53));
    } else {
      const uint64_t count = static_cast<uint64_t>(high) - static_cast<uint64_t>(low) + 1;
      return static_cast<T>(static_cast<uint64_t>(low) + (count == 0 ? bits() : below(count)));
    }
  }

  template <class Range>
  auto pick(const Range& choices) {
    return std::data(choices)[below(std::size(choices))];
  }

 private:
  uint64_t state_;
};

}  // namespace clrun
