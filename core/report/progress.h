#pragma once

#include "core/model/report.h"
#include "core/report/console.h"

namespace clrun {

// What the user sees during a run: a line for each result that matters, and a bar on a terminal or a counter in a log.
class Progress {
 public:
  Progress(Console& console, size_t total, bool every_result);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { console_.show_status(""); }

  void show_result(const DeviceInfo& device, const Result& result);
  void show_tick(double share_done);

 private:
  Console& console_;
  size_t total_;
  bool every_result_;
  double start_;
  double last_counter_;
  Summary summary_;
};

// "4.2 s", "3 min 05 s", "2 h 10 min"
std::string duration_text(double seconds);

}  // namespace clrun
