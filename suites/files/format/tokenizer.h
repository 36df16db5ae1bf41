#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace clrun::files {

struct FormatError : std::runtime_error {
  FormatError(size_t at_line, const std::string& cause) : std::runtime_error(cause), line(at_line) {}
  size_t line;
};

// A user's word in a message: in quotes, and cut if it is long.
std::string in_quotes(std::string_view word);

// The value of a key, which may run over several lines, as a sequence of words.
class Words {
 public:
  void add_line(std::string_view text, size_t line) { pieces_.push_back({text, line}); }

  // Empty at the end. A word in double quotes may hold spaces.
  std::string_view peek();
  bool done() { return peek().empty(); }

  // Throws FormatError, saying that `what` is missing, at the end.
  std::string_view take(std::string_view what);

  // Takes the next word if it is `keyword`, in either letter case.
  bool take_if(std::string_view keyword);

  // All that is left, with a space for each line break.
  std::string take_rest();

  void require_end();

  // The line of the word last looked at.
  size_t line() const { return pieces_[current_].line; }
  [[noreturn]] void refuse(const std::string& cause) const { throw FormatError(line(), cause); }

 private:
  struct Piece {
    std::string_view text;
    size_t line;
  };

  std::vector<Piece> pieces_;
  size_t current_ = 0;
};

// "[name]", or "name: value".
struct Entry {
  bool is_section = false;
  std::string_view name;
  size_t line = 0;
  Words value;
};

// Cuts a configuration into entries, without its comments. They point into the text.
class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text, size_t first_line = 1) : rest_(text), line_(first_line - 1) {}

  std::optional<Entry> next();

  // What follows the last entry's line, untouched.
  std::string_view rest() const { return rest_; }

 private:
  std::string_view next_line();

  std::string_view rest_;
  size_t line_;
};

// The number of the line that `text` ends in.
size_t last_line_of(std::string_view text);

}  // namespace clrun::files
