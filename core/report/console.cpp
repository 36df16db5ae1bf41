#include "core/report/console.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <system_error>
#include <utility>

#include "core/util/host.h"
#include "core/util/interrupt.h"
#include "core/util/text.h"

namespace clrun {
namespace {

constexpr std::array<std::string_view, 6> style_codes = {"0", "1", "2", "1;31", "32", "33"};
constexpr std::string_view erase_line = "\r\x1b[K";

std::atomic<int> write_error = 0;

size_t columns_of(const Styled& cell) {
  const std::string text = printable(cell.text);
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

Styled status_word(const Result& result) {
  const std::string name(name_of(result.status));
  if (result.stands(Standing::known)) return {"known " + name, Style::dim};
  if (result.counts_against(false)) return {name, Style::red};
  return {name, result.status == Status::pass   ? Style::green
                : result.status == Status::skip ? Style::dim
                                                : Style::yellow};
}

Console::Console(FILE* stream)
    : stream_(stream),
      is_terminal_(isatty(fileno(stream)) != 0 && environment_variable("TERM") != "dumb"),
      use_colour_(is_terminal_ && environment_variable("NO_COLOR").value_or("").empty()) {}

void Console::write(std::string_view bytes) {
  if (std::exchange(status_shown_, false)) write(erase_line);
  // A reader that has stopped, such as a pager, must not keep an interrupted run from its report.
  constexpr int milliseconds_between_looks = 200;
  while (!bytes.empty() && !abandoned_) {
    pollfd reader{fileno(stream_), POLLOUT, 0};
    if (const int ready = poll(&reader, 1, milliseconds_between_looks); ready <= 0) {
      abandoned_ = ready == 0 && interrupting_signal() != 0;
      continue;
    }
    const ssize_t written = ::write(reader.fd, bytes.data(), std::min<size_t>(bytes.size(), PIPE_BUF));
    if (written < 0 && errno != EINTR && errno != EAGAIN) {
      const bool nobody_reads = errno == EPIPE || errno == EBADF || (errno == EIO && is_terminal_);
      if (!nobody_reads) write_error = errno;
      return;
    }
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

void Console::require_nothing_lost() {
  if (write_error != 0) throw std::system_error(write_error, std::generic_category(), "cannot write the output");
}

void Console::print(const Line& line) {
  std::string bytes;
  for (const Styled& piece : line) {
    const std::string text = printable(piece.text);
    const bool styled = use_colour_ && piece.style != Style::plain;
    bytes += styled ? fmt::format("\x1b[{}m{}\x1b[0m", style_codes[static_cast<size_t>(piece.style)], text) : text;
  }
  write(bytes + "\n");
}

void Console::print_indented(std::string_view indent, std::string_view text, Style style) {
  for (const std::string& line : split(text, '\n')) print({indent, {line, style}});
}

void Console::print_table(const std::vector<Line>& rows) {
  std::vector<size_t> widths;
  for (const Line& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], columns_of(row[i]));
  }
  for (const Line& row : rows) {
    Line padded;
    for (size_t i = 0; i < row.size(); ++i) {
      padded.push_back(row[i]);
      if (i + 1 < row.size()) padded.emplace_back(std::string(widths[i] - columns_of(row[i]) + 2, ' '));
    }
    print(padded);
  }
}

void Console::show_status(std::string_view text) {
  if (!is_terminal_) return;
  // A line that wraps could not be erased.
  winsize size{};
  const size_t columns = ioctl(fileno(stream_), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
  write(printable(text).substr(0, columns - 1));
  status_shown_ = !text.empty();
}

}  // namespace clrun
