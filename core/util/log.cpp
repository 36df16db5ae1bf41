#include "core/util/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "core/util/text.h"

namespace clrun {
namespace {

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("clrun", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%n: %v");
    return made;
  }();
  return instance;
}

}  // namespace

void enable_debug_log() {
  logger().set_level(spdlog::level::debug);
  logger().set_pattern("%T.%e %n: %v");
}

bool debug_log_enabled() { return logger().should_log(spdlog::level::debug); }

void log_debug_line(std::string_view line) { logger().debug(printable(line)); }

void log_error(std::string_view lines) {
  for (const std::string& line : split(lines, '\n')) logger().error(printable(line));
}

}  // namespace clrun
