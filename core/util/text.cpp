#include "core/util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>
#include <numeric>

namespace clrun {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

// Takes the first character off valid UTF-8.
char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const size_t length = std::max(std::countl_one(lead), 1);
  char32_t code = length == 1 ? lead : lead & (0x7fU >> length);
  for (size_t i = 1; i < length; ++i) code = code << 6 | (text[i] & 0x3f);
  text.remove_prefix(length);
  return code;
}

bool steers_terminal(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;  // nor does XML allow the last two
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f\v";
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool contains_ignoring_case(std::string_view text, std::string_view part) {
  return contains(lowercase(text), lowercase(part));
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const size_t length = std::min(text.find(separator), text.size());
    if (length > 0) pieces.emplace_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return pieces;
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
  return fmt::format("{}", fmt::join(pieces, separator));
}

std::string list_some(std::span<const std::string> pieces, size_t most) {
  if (pieces.size() <= most) return join(pieces, ", ");
  return fmt::format("{} and {} more", join(pieces.first(most), ", "), pieces.size() - most);
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string valid_utf8(std::string_view bytes) {
  using nlohmann::json;
  return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
}

std::string printable(std::string_view bytes) {
  const std::string text = valid_utf8(bytes);
  std::string result;
  for (std::string_view rest = text; !rest.empty();) {
    const char* start = rest.data();
    const char32_t code = take_character(rest);
    if (code == '\t') {
      result += ' ';
    } else if (steers_terminal(code)) {
      result += code < 0x100 ? fmt::format("\\x{:02x}", uint32_t{code}) : fmt::format("\\u{:04x}", uint32_t{code});
    } else {
      result.append(start, rest.data());
    }
  }
  return result;
}

std::string printable_lines(std::string_view bytes) {
  std::vector<std::string> lines = split(bytes, '\n');
  for (std::string& line : lines) line = printable(line);
  return join(lines, "\n");
}

std::string shell_quote(std::string_view word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("_-./:=,+@%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

std::vector<std::string> nearest(std::string_view typed, std::span<const std::string> candidates) {
  constexpr size_t most_suggestions = 3;
  constexpr size_t longest_compared = 200;
  const std::string wanted = lowercase(typed.substr(0, longest_compared));
  std::vector<std::pair<size_t, std::string>> ranked;
  for (const std::string& candidate : candidates) {
    const std::string whole = lowercase(candidate);
    const std::string_view last_part = std::string_view(whole).substr(whole.rfind('/') + 1);
    ranked.emplace_back(std::min(edit_distance(wanted, whole), edit_distance(wanted, last_part)), candidate);
  }
  std::sort(ranked.begin(), ranked.end());
  ranked.erase(std::unique(ranked.begin(), ranked.end()), ranked.end());
  std::vector<std::string> best;
  for (const auto& [distance, name] : ranked) {
    if (best.size() < most_suggestions && distance <= ranked.front().first + 1) best.push_back(name);
  }
  return best;
}

}  // namespace clrun
