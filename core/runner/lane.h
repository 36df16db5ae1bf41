#pragma once

#include <atomic>
#include <optional>

#include "core/runner/device_state.h"
#include "core/runner/verdicts.h"
#include "core/runner/worker_process.h"

namespace clrun {

// One worker after another on one device: a new one takes over whenever the last is lost or cannot be trusted.
class Lane : public JobRunner {
 public:
  Lane(const WorkerLaunch& launch, DeviceState& device, const std::atomic<bool>& stop)
      : launch_(launch), device_(device), stop_(stop) {}

  void run(const Job& job, Conditions conditions, const std::function<void(Outcome)>& on_outcome) override;
  bool stopped() const override;

  void announce_starts(std::function<void(const std::string& id)> listener) { on_start_ = std::move(listener); }
  bool has_worker() const { return worker_.has_value(); }
  void retire_worker() { worker_.reset(); }

 private:
  void start(Job job);
  Outcome next_outcome(const std::string& id);
  Outcome try_trivial_kernel() const;
  void check_health();
  bool gives_up_for_scratch_folder();

  const WorkerLaunch& launch_;
  DeviceState& device_;
  const std::atomic<bool>& stop_;
  std::function<void(const std::string&)> on_start_ = [](const std::string& /*id*/) {};
  std::optional<WorkerProcess> worker_;
  unsigned failed_starts_ = 0;
  std::string harmless_trouble_;
};

}  // namespace clrun
