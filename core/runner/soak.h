#pragma once

#include <atomic>

#include "core/runner/device_state.h"
#include "core/runner/verdicts.h"
#include "core/runner/worker_process.h"

namespace clrun {

// Runs the rounds of a test that has TestOptions::soak on `lanes` workers, until --duration is over. `sink` gets each
// member that goes wrong, from any thread, and at the end the test's own verdict, which stands for all its members.
void run_soak(const TestCase& test, const WorkerLaunch& launch, DeviceState& device, const std::atomic<bool>& stop,
              unsigned lanes, const VerdictSink& sink);

}  // namespace clrun
