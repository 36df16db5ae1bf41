#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/result.h"

namespace clrun {

enum class Style { plain, bold, dim, red, green, yellow };

struct Styled {
  Styled(std::string_view words, Style words_style = Style::plain) : text(words), style(words_style) {}
  Styled(const std::string& words) : text(words) {}
  Styled(const char* words) : text(words) {}

  std::string text;
  Style style = Style::plain;
};

// "fail", or "known fail" when the baseline has it.
Styled status_word(const Result& result);

using Line = std::vector<Styled>;

// The one way to a terminal or a log. All text is made printable here, so that none can carry escape codes.
class Console {
 public:
  // Colour and redrawing are for a terminal only, and NO_COLOR turns colour off.
  explicit Console(FILE* stream);

  bool is_terminal() const { return is_terminal_; }

  void print(const Line& line = {});

  // Each line of `text`, after `indent`.
  void print_indented(std::string_view indent, std::string_view text, Style style = Style::plain);

  // Cells in aligned columns.
  void print_table(const std::vector<Line>& rows);

  // A last line on a terminal, which the next output replaces. Empty removes it.
  void show_status(std::string_view text);

  // Throws std::system_error if any console could not write what someone was waiting for, as on a full disk.
  static void require_nothing_lost();

 private:
  void write(std::string_view bytes);

  FILE* stream_;
  bool is_terminal_;
  bool use_colour_;
  bool status_shown_ = false;
  bool abandoned_ = false;
};

}  // namespace clrun
