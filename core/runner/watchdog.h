#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/opencl/activity.h"

namespace clrun {

// Times a worker's OpenCL calls from outside. The limit is on lack of progress, so a slow device passes.
class Watchdog {
 public:
  Watchdog(const Activity& activity, double limit_seconds) : activity_(activity), limit_(limit_seconds) {}

  // Tells it that time has passed, and whether the worker used the CPU meanwhile. Says what hung, if anything did.
  std::optional<std::string> tick(double seconds, bool worker_computed);

  void note_progress() { seconds_without_call_ = 0; }

  // The call that the worker entered last and has not left; empty when there is none.
  std::string current_call() const;

  // The innermost scope of the running test, or nothing.
  std::string current_scope() const;

 private:
  struct Timer {
    uint64_t serial = 0;
    double seconds = 0;
    double charged = 0;
  };

  const Activity& activity_;
  double limit_;
  std::array<Timer, std::tuple_size_v<decltype(Activity::calls)>> timers_{};
  uint64_t calls_seen_ = 0;
  double seconds_without_call_ = 0;
};

}  // namespace clrun
