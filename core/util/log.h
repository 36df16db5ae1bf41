#pragma once

#include <fmt/core.h>

#include <string_view>
#include <utility>

namespace clrun {

// Lines for standard error, through spdlog, whose headers are too heavy to include everywhere.
void enable_debug_log();
bool debug_log_enabled();
void log_debug_line(std::string_view line);
void log_error(std::string_view lines);

template <class... Args>
void log_debug(fmt::format_string<Args...> format, Args&&... args) {
  if (debug_log_enabled()) log_debug_line(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace clrun
