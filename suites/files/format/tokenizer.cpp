#include "suites/files/format/tokenizer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/util/text.h"

namespace clrun::files {
namespace {

bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v'; }

bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

// Removes the first line from `text`, with its LF, CRLF or CR.
std::string_view cut_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::find_if(text.begin(), text.end(), is_line_end));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
  return line;
}

}  // namespace

std::string in_quotes(std::string_view word) {
  constexpr size_t longest = 60;
  const std::string_view shown = word.substr(0, longest);
  return fmt::format("'{}{}'{}", printable(shown), word.size() > longest ? "..." : "",
                     contains(shown, "\xc2\xa0") ? " (it holds a no-break space)" : "");
}

std::string_view Words::peek() {
  while (true) {
    std::string_view& text = pieces_[current_].text;
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    if (text.starts_with('"')) {
      const size_t closing = text.find('"', 1);
      if (closing == std::string_view::npos) refuse("a double quote is not closed");
      return text.substr(0, closing + 1);
    }
    if (!text.empty() || current_ + 1 == pieces_.size()) {
      return {text.begin(), std::find_if(text.begin(), text.end(), is_blank)};
    }
    ++current_;
  }
}

std::string_view Words::take(std::string_view what) {
  const std::string_view word = peek();
  if (word.empty()) refuse(fmt::format("{} is missing", what));
  pieces_[current_].text.remove_prefix(word.size());
  return word.starts_with('"') ? word.substr(1, word.size() - 2) : word;
}

bool Words::take_if(std::string_view keyword) {
  const std::string_view word = peek();
  if (word.size() != keyword.size() || lowercase(word) != lowercase(keyword)) return false;
  take(keyword);
  return true;
}

std::string Words::take_rest() {
  std::string rest;
  for (size_t i = current_; i < pieces_.size(); ++i) {
    const std::string_view text = trim(std::exchange(pieces_[i].text, {}));
    if (!rest.empty() && !text.empty()) rest += ' ';
    rest += text;
  }
  return rest;
}

void Words::require_end() {
  if (!done()) refuse("unexpected " + in_quotes(peek()));
}

std::string_view Tokenizer::next_line() {
  const std::string_view line = cut_line(rest_);
  ++line_;
  if (line.find('\0') != std::string_view::npos) throw FormatError(line_, "a zero byte; this is not UTF-8 text");
  return trim(line.substr(0, line.find('#')));
}

std::optional<Entry> Tokenizer::next() {
  std::string_view text;
  while (text.empty()) {
    if (rest_.empty()) return std::nullopt;
    text = next_line();
  }
  Entry entry{.line = line_};
  if (text.starts_with('[') && text.ends_with(']')) {
    entry.is_section = true;
    entry.name = trim(text.substr(1, text.size() - 2));
    return entry;
  }
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    throw FormatError(line_, fmt::format("{} is neither '[section]' nor 'key: value'; a value goes on only after a "
                                         "line that ends in a backslash",
                                         in_quotes(text)));
  }
  entry.name = trim(text.substr(0, colon));
  text.remove_prefix(colon + 1);
  while (text.ends_with('\\')) {
    entry.value.add_line(text.substr(0, text.size() - 1), line_);
    text = next_line();
  }
  // A backslash before an empty line continues nothing, and errors belong to the line with the words.
  if (!text.empty() || line_ == entry.line) entry.value.add_line(text, line_);
  return entry;
}

size_t last_line_of(std::string_view text) {
  size_t line = text.empty() || is_line_end(text.back()) ? 1 : 0;
  for (; !text.empty(); ++line) cut_line(text);
  return line;
}

}  // namespace clrun::files
