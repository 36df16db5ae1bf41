#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clrun {

std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);
bool contains(std::string_view text, std::string_view part);
bool contains_ignoring_case(std::string_view text, std::string_view part);

// Empty pieces are left out.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(std::span<const std::string> pieces, std::string_view separator);

// The first `most`, then "and 7 more".
std::string list_some(std::span<const std::string> pieces, size_t most);

// "1 test", "2 tests"
std::string counted(size_t count, std::string_view noun);

// Bytes that are not UTF-8 become U+FFFD.
std::string valid_utf8(std::string_view bytes);

// One line that a terminal shows as text: control and direction characters are spelled out.
std::string printable(std::string_view bytes);

// The same for text of several lines.
std::string printable_lines(std::string_view bytes);

// One word of a POSIX shell command.
std::string shell_quote(std::string_view word);

// The few candidates that `typed` most resembles, best first.
std::vector<std::string> nearest(std::string_view typed, std::span<const std::string> candidates);

}  // namespace clrun
