#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace clrun {

// Nothing unless the whole of `text` is one decimal number that fits.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
  return parsed.ec == std::errc() && parsed.ptr == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

}  // namespace clrun
