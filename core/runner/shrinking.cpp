#include "core/runner/shrinking.h"

#include <algorithm>

#include "core/runner/lane.h"

namespace clrun {
namespace {

// No verdict rests on a trial, so one that hangs need not get the user's whole time limit.
constexpr double trial_timeout_seconds = 2;
constexpr int trials_that_a_hang_costs = 20;
constexpr size_t most_confirmations = 3;

Result run_trial(Lane& lane, const std::string& id, Conditions conditions) {
  Result result;
  lane.run({{id}, {id}}, conditions, [&](Outcome outcome) { result = std::move(outcome.result); });
  return result;
}

// A wrong value is not the same fault as a refused build, which checks nothing.
bool same_fault(const Result& a, const Result& b) { return a.status == b.status && (a.checked > 0) == (b.checked > 0); }

}  // namespace

int trials_at(Level level) { return level == Level::quick ? 0 : level == Level::standard ? 12 : 50; }

void shrink_result(const WorkerLaunch& launch, DeviceState& device, const std::atomic<bool>& stop, int most_trials,
                   Result& result) {
  if (!went_wrong(result.status) || result.status == Status::flaky) return;
  const auto& shrink = registry().at(result.id).options.shrink;
  if (!shrink || most_trials == 0 || (result.status == Status::timeout && most_trials < ample_trials)) return;

  WorkerLaunch hasty = launch;
  RunSettings& settings = hasty.assignment.settings;
  settings.timeout_seconds = std::min(settings.timeout_seconds, trial_timeout_seconds);
  const DeviceState::Turn turn(device, false, [] {});
  DeviceState trials_only;  // losses that were sought must not count against the device
  Lane lane(hasty, trials_only, stop);

  std::vector<std::string> smaller;
  int trials_left = most_trials;
  shrink(settings, [&](const std::string& id) -> std::optional<bool> {
    if (trials_left <= 0 || lane.stopped()) return std::nullopt;
    const Result trial = run_trial(lane, id, Conditions::any_worker);
    trials_left -= trial.status == Status::timeout ? trials_that_a_hang_costs : 1;
    if (same_fault(trial, result)) smaller.push_back(id);
    return same_fault(trial, result);
  });

  // A trial may have gone wrong only because an earlier one had damaged its worker.
  for (size_t i = 0; i < most_confirmations && !smaller.empty(); ++i, smaller.pop_back()) {
    const Result again = run_trial(lane, smaller.back(), Conditions::fresh_worker);
    if (!same_fault(again, result)) continue;
    result.shrunk = smaller.back();
    result.message += again.message == result.message ? "; shrunk" : "; shrunk: " + again.message;
    return;
  }
}

}  // namespace clrun
