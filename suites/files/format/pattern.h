#pragma once

#include <regex.h>

#include <string>

namespace clrun::files {

// An extended POSIX regular expression.
class Pattern {
 public:
  // Throws std::invalid_argument with the cause.
  explicit Pattern(const std::string& text);
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;
  ~Pattern() { regfree(&compiled_); }

  bool found_in(const std::string& text) const { return regexec(&compiled_, text.c_str(), 0, nullptr, 0) == 0; }

 private:
  regex_t compiled_{};
};

}  // namespace clrun::files
