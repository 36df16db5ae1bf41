#include "suites/language/printf/conversion.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "core/util/text.h"

namespace clrun::language::printing {
namespace {

template <class T>
std::string c_formatted(const Conversion& conversion, std::string_view length, T value) {
  std::array<char, 512> text{};
  const std::string format = fmt::format("%{}{}{}", conversion.modifiers, length, conversion.letter);
  std::snprintf(text.data(), text.size(), format.c_str(), value);
  return text.data();
}

// glibc drops the zeros of a %#g that rounds up into the style of %e, so this picks the style itself.
std::string number_formatted(const Conversion& conversion, long double number) {
  const bool is_general = conversion.letter == 'g' || conversion.letter == 'G';
  if (!is_general || !contains(conversion.modifiers, "#") || !std::isfinite(number))
    return c_formatted(conversion, "L", number);
  const size_t dot = conversion.modifiers.find('.');
  const int digits = dot == std::string::npos ? 6 : std::max(std::atoi(conversion.modifiers.c_str() + dot + 1), 1);
  const std::string scientific = c_formatted({fmt::format(".{}", digits - 1), 'e'}, "L", number);
  const int exponent = std::atoi(scientific.c_str() + scientific.find('e') + 1);
  const bool is_fixed = exponent >= -4 && exponent < digits;
  const std::string modifiers =
      fmt::format("{}.{}", conversion.modifiers.substr(0, dot), digits - 1 - (is_fixed ? exponent : 0));
  return c_formatted({modifiers, is_fixed ? 'f' : conversion.letter == 'g' ? 'e' : 'E'}, "L", number);
}

bool is_hexadecimal(const Conversion& conversion) { return conversion.letter == 'a' || conversion.letter == 'A'; }
bool is_capital(const Conversion& conversion) { return conversion.letter < 'a'; }

// Pads `text` as the flags and the field width say.
std::string padded(const Conversion& conversion, const std::string& text) {
  const size_t digits = std::min(conversion.modifiers.find_first_not_of("-+ #0"), conversion.modifiers.size());
  const int field = std::atoi(conversion.modifiers.c_str() + digits);
  return contains(conversion.modifiers, "-") ? fmt::format("{:<{}}", text, field) : fmt::format("{:>{}}", text, field);
}

std::string sign_of(const Conversion& conversion, bool is_negative) {
  if (is_negative) return "-";
  return contains(conversion.modifiers, "+") ? "+" : contains(conversion.modifiers, " ") ? " " : "";
}

bool is_allowed_non_finite(std::string_view text, const Conversion& conversion, long double number) {
  const bool capitals = is_capital(conversion);
  const auto is = [&](const std::string& word, bool is_negative) {
    return text == padded(conversion, sign_of(conversion, is_negative) + word);
  };
  if (std::isinf(number))
    return is(capitals ? "INF" : "inf", number < 0) || is(capitals ? "INFINITY" : "infinity", number < 0);
  const size_t open = text.find('(');
  const std::string_view payload = open == std::string_view::npos ? "" : text.substr(open, text.find(')') - open + 1);
  const std::string word = (capitals ? "NAN" : "nan") + std::string(payload);
  return is(word, false) || is(word, true);
}

// [sign]0xh[.hhh]p±d, whose value is the number to as many digits as the precision asks for.
bool is_allowed_hexadecimal(std::string_view text, const Conversion& conversion, long double number) {
  const bool capitals = is_capital(conversion);
  const std::string prefix = sign_of(conversion, std::signbit(number)) + (capitals ? "0X" : "0x");
  const std::string bare(trim(text));
  if (text != padded(conversion, bare) || !bare.starts_with(prefix)) return false;
  const size_t exponent_at =
      bare.find_first_not_of(capitals ? "0123456789ABCDEF." : "0123456789abcdef.", prefix.size());
  if (exponent_at == std::string::npos || bare[exponent_at] != (capitals ? 'P' : 'p')) return false;
  const std::string digits = bare.substr(prefix.size(), exponent_at - prefix.size());
  const int exponent = std::atoi(bare.c_str() + exponent_at + 1);
  if (bare.substr(exponent_at + 1) != fmt::format("{:+}", exponent) || (number == 0 && exponent != 0)) return false;
  if (digits.empty() || (digits[0] == '0') != (number == 0) || (digits.size() > 1 && digits[1] != '.')) return false;

  const long double error = std::abs(std::strtold(bare.c_str(), nullptr) - number);
  const size_t dot = conversion.modifiers.find('.');
  if (dot == std::string::npos) return error == 0;
  const int precision = std::atoi(conversion.modifiers.c_str() + dot + 1);
  const bool has_point = precision > 0 || contains(conversion.modifiers, "#");
  return digits.size() == 1U + has_point + precision && error <= std::ldexp(0.5L, exponent - 4 * precision);
}

}  // namespace

std::string Conversion::text(const Scalar& type) const {
  std::string_view length = type.bytes == 1 ? "hh" : type.bytes == 2 ? "h" : type.bytes == 4 ? "hl" : "l";
  if (width == 1 && (type.is_floating() || type.bytes == 4)) length = "";
  return fmt::format("%{}{}{}{}", modifiers, width == 1 ? "" : fmt::format("v{}", width), length, letter);
}

std::string printed_on_host(const Conversion& conversion, const Scalar& type, Bits value) {
  if (is_hexadecimal(conversion)) return c_formatted(conversion, "", static_cast<double>(type.number(value)));
  if (type.is_floating()) return number_formatted(conversion, type.number(value));
  if (type.is_signed_integer()) return c_formatted(conversion, "ll", static_cast<long long>(type.number(value)));
  return c_formatted(conversion, "ll", static_cast<unsigned long long>(value));
}

bool is_determined(const Conversion& conversion, const Scalar& type, Bits value) {
  if (!type.is_floating() || is_hexadecimal(conversion)) return true;
  const std::string text = printed_on_host(conversion, type, value);
  const std::string mantissa = text.substr(0, text.find_first_of("eE"));
  const auto first = mantissa.begin() + std::min(mantissa.find_first_of("123456789"), mantissa.size());
  const auto digits = std::count_if(first, mantissa.end(), [](char letter) { return letter >= '0' && letter <= '9'; });
  return digits <= (type.bytes == 8 ? 17 : 9);
}

bool is_allowed(std::string_view text, const Conversion& conversion, const Scalar& type, Bits value) {
  if (text == printed_on_host(conversion, type, value)) return true;
  if (!type.is_floating()) return false;
  const long double number = type.number(value);
  if (!std::isfinite(number)) return is_allowed_non_finite(text, conversion, number);
  if (is_hexadecimal(conversion)) return is_allowed_hexadecimal(text, conversion, number);
  // A step of a long double is too small to cross anything but an exact tie.
  return number != 0 && (text == number_formatted(conversion, std::nextafter(number, HUGE_VALL)) ||
                         text == number_formatted(conversion, std::nextafter(number, -HUGE_VALL)));
}

}  // namespace clrun::language::printing
