#pragma once

#include <atomic>

#include "core/runner/device_state.h"
#include "core/runner/worker_process.h"

namespace clrun {

// Each trial costs a compilation. These are enough to finish nearly any shrink.
constexpr int ample_trials = 400;

// What a run of many tests spends on each failure.
int trials_at(Level level);

// If the result went wrong and its test can shrink, looks for a smaller test that goes wrong in the same way, and names
// it in the result, whose status stays. Trials have workers of their own, so they may crash or hang.
void shrink_result(const WorkerLaunch& launch, DeviceState& device, const std::atomic<bool>& stop, int most_trials,
                   Result& result);

}  // namespace clrun
