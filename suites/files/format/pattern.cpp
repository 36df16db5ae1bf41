#include "suites/files/format/pattern.h"

#include <array>
#include <cstdlib>
#include <stdexcept>

namespace clrun::files {
namespace {

// regcomp copies what '+' and '{n,m}' repeat, so that a few nested ones take all memory. This is an upper bound.
double expanded_length(const std::string& text) {
  double length = text.size();
  bool in_braces = false;
  for (size_t i = 0; i < text.size(); ++i) {
    in_braces = text[i] == '{' || (in_braces && text[i] != '}');
    if (text[i] == '+') length *= 2;
    if (in_braces && (text[i] == '{' || text[i] == ',')) length *= 1.0 + std::strtoull(&text[i + 1], nullptr, 10);
  }
  return length;
}

}  // namespace

Pattern::Pattern(const std::string& text) {
  constexpr double longest = 2000;
  if (expanded_length(text) > longest) throw std::invalid_argument("it is too long, or repeats too much");
  if (const int code = regcomp(&compiled_, text.c_str(), REG_EXTENDED | REG_NOSUB); code != 0) {
    std::array<char, 128> cause{};
    regerror(code, &compiled_, cause.data(), cause.size());
    throw std::invalid_argument(cause.data());
  }
}

}  // namespace clrun::files
