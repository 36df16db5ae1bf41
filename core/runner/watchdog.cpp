#include "core/runner/watchdog.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace clrun {
namespace {

constexpr double compile_patience = 10;

// Between calls the host is computing references, which a short --timeout must not cut off.
constexpr double least_limit_between_calls = 300;

// The driver can write over this memory, so the text may lack its end.
std::string text_in(std::span<const char> bytes) {
  return {bytes.begin(), std::find(bytes.begin(), bytes.end(), '\0')};
}

}  // namespace

std::optional<std::string> Watchdog::tick(double seconds, bool worker_computed) {
  bool in_call = false;
  for (size_t i = 0; i < timers_.size(); ++i) {
    const Activity::Call& call = activity_.calls[i];
    const CallKind kind = call.kind;
    if (kind == CallKind::none) continue;
    in_call = true;
    Timer& timer = timers_[i];
    if (const uint64_t serial = call.serial; serial != timer.serial) {
      timer = {serial};
      continue;
    }
    const bool may_be_compiling = kind == CallKind::compiles || (kind == CallKind::after_launch && worker_computed);
    timer.seconds += seconds;
    timer.charged += may_be_compiling ? seconds / compile_patience : seconds;
    if (timer.charged >= limit_) return fmt::format("{} did not return in {:.1f} s", text_in(call.name), timer.seconds);
  }

  const uint64_t calls = activity_.calls_begun;
  seconds_without_call_ = in_call || calls != calls_seen_ ? 0 : seconds_without_call_ + seconds;
  calls_seen_ = calls;
  if (seconds_without_call_ < std::max(least_limit_between_calls, compile_patience * limit_)) return std::nullopt;
  return fmt::format("no progress for {:.0f} s, outside any OpenCL call", seconds_without_call_);
}

std::string Watchdog::current_call() const {
  const Activity::Call* newest = nullptr;
  for (const Activity::Call& call : activity_.calls) {
    if (call.kind != CallKind::none && (newest == nullptr || call.serial > newest->serial)) newest = &call;
  }
  return newest != nullptr ? text_in(newest->name) : "";
}

std::string Watchdog::current_scope() const { return text_in(activity_.scope); }

}  // namespace clrun
