#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace clrun {

// A value as a failure message prints it. A float comes in decimal, in hexadecimal and as bits.
std::string show(float value);
std::string show(double value);
std::string show_text(std::string_view text);
std::string show_pointer(const void* pointer);

// For a struct of your own, declare show() beside it.
template <class T>
requires std::is_integral_v<T> || std::is_pointer_v<T> || std::is_convertible_v<T, std::string_view> std::string show(
    const T& value) {
  if constexpr (std::is_convertible_v<T, std::string_view>) {
    return show_text(value);
  } else if constexpr (std::is_pointer_v<T>) {
    return show_pointer(value);
  } else {
    return std::to_string(+value);
  }
}

// Floats are compared by their bits, so -0 is not 0.
template <class T>
bool same_value(const T& a, const T& b) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::memcmp(&a, &b, sizeof a) == 0;  // NOLINT(bugprone-suspicious-memory-comparison)
  } else {
    return a == b;
  }
}

}  // namespace clrun
