#include "core/report/progress.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/util/host.h"

namespace clrun {

std::string duration_text(double seconds) {
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{:.1f} s", seconds);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

Progress::Progress(Console& console, size_t total, bool every_result)
    : console_(console),
      total_(total),
      every_result_(every_result),
      start_(monotonic_seconds()),
      last_counter_(start_) {}

void Progress::show_result(const DeviceInfo& device, const Result& result) {
  summary_.add(result);
  if (!every_result_ && !result.counts_against(true)) return;
  Styled status = status_word(result);
  status.text = fmt::format("{:>7}", status.text);
  std::string measured;
  for (const Measurement& each : result.measurements)
    measured += fmt::format("  {} {:.4g} {}", each.name, each.value, each.unit);
  console_.print(
      {status, fmt::format(" [{:7.2f} s] {} {}", result.seconds, device.id, result.id), {measured, Style::dim}});
}

void Progress::show_tick(double share_done) {
  constexpr double seconds_between_counters = 10;
  constexpr double least_share_for_estimate = 0.02;
  constexpr size_t bar_width = 24;
  const double now = monotonic_seconds();
  const double elapsed = now - start_;
  std::string text = fmt::format("{}/{} done, {} wrong, {}", summary_.total(), total_, summary_.counting_against(),
                                 duration_text(elapsed));
  if (share_done >= least_share_for_estimate) {
    text += fmt::format(", about {} left", duration_text(std::max(0.0, elapsed / share_done - elapsed)));
  }
  if (console_.is_terminal()) {
    const auto filled = std::min(bar_width, static_cast<size_t>(share_done * bar_width));
    console_.show_status(fmt::format("[{:<{}}] {}", std::string(filled, '='), bar_width, text));
  } else if (now - last_counter_ >= seconds_between_counters) {
    last_counter_ = now;
    console_.print({text});
  }
}

}  // namespace clrun
