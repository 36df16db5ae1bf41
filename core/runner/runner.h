#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/model/report.h"
#include "core/runner/plan.h"
#include "core/runner/worker_process.h"

namespace clrun {

// A device, and how to start a worker that holds it.
struct Target {
  DeviceInfo device;
  WorkerLaunch launch;
  std::vector<Result> finished;  // by an earlier run that this one resumes
};

std::vector<DeviceInfo> devices_in(std::span<const Target> targets);

struct RunObserver {
  // These two are called by one thread at a time. This one may change the result, and stops the run by returning false.
  std::function<bool(const DeviceInfo&, Result&)> on_result;
  // A few times a second, with the share of the estimated cost that is done.
  std::function<void(double)> on_tick;
  // From any thread, before each attempt at a test.
  std::function<void(const DeviceInfo&, const std::string& id)> on_start;
  // A failure that waits for its repeat. on_result gives the verdict later, unless the program is killed.
  std::function<void(const DeviceInfo&, const Result&)> on_suspect;
  // It wants each failure at once. Otherwise one may wait a few seconds, to be repeated together with others.
  bool is_impatient = false;
};

// Runs every batch on every target, and adds a device with a result for each test to `report`. A device that was
// given up on also gets a finding.
void run_plan(std::span<const Target> targets, std::span<const PlannedBatch> batches, const RunSettings& settings,
              const RunObserver& observer, Report& report);

}  // namespace clrun
