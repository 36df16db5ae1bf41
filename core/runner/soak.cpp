#include "core/runner/soak.h"

#include <fmt/core.h>

#include <mutex>

#include "core/runner/lane.h"
#include "core/runner/shrinking.h"
#include "core/testing/parallel.h"
#include "core/util/host.h"
#include "core/util/text.h"

namespace clrun {
namespace {

constexpr double default_soak_seconds = 60;

// Drivers' compilers leak, and a soak may last for days.
constexpr unsigned rounds_per_worker = 32;

// The members that were run, as one result. There are too many to report those that passed.
class Tally {
 public:
  void add(const Result& member) {
    const std::lock_guard lock(mutex_);
    if (member.status == Status::not_run) return;
    if (member.status == Status::skip) {
      reason_skipped_ = member.message;
      return;
    }
    ++members_;
    checked_ += member.checked;
    if (went_wrong(member.status) && wrong_++ == 0) first_wrong_ = member.id;
  }

  Result result(const std::string& id, double seconds) const {
    Result whole{.id = id, .status = Status::pass, .seconds = seconds, .checked = checked_};
    whole.measurements.push_back({"tests_run", "tests", static_cast<double>(members_)});
    whole.message = fmt::format("{} in {:.0f} s", counted(members_, "test"), seconds);
    if (wrong_ > 0) {
      whole.status = Status::fail;
      whole.message += fmt::format(", of which {} went wrong; the first was {}", wrong_, first_wrong_);
    } else if (members_ == 0) {
      whole.status = Status::skip;
      whole.message = reason_skipped_;
    }
    return whole;
  }

  bool has_wrong() const { return wrong_ > 0; }
  bool is_empty() const { return members_ == 0 && reason_skipped_.empty(); }

 private:
  std::mutex mutex_;
  size_t members_ = 0;
  size_t wrong_ = 0;
  uint64_t checked_ = 0;
  std::string first_wrong_;
  std::string reason_skipped_;
};

}  // namespace

void run_soak(const TestCase& test, const WorkerLaunch& launch, DeviceState& device, const std::atomic<bool>& stop,
              unsigned lanes, const VerdictSink& sink) {
  const double start = monotonic_seconds();
  const double duration = launch.assignment.settings.duration_seconds.value_or(default_soak_seconds);
  const auto elapsed = [&] { return monotonic_seconds() - start; };
  std::atomic<uint64_t> next_round = 0;
  Tally tally;

  parallel_for(lanes, lanes, [&](size_t) {
    Lane lane(launch, device, stop);
    double seconds_shrinking = 0;
    const VerdictSink take = [&](Verdict verdict) {
      Result& result = verdict.outcome.result;
      tally.add(result);
      if (result.status == Status::not_run) return sink(std::move(verdict));
      if (!went_wrong(result.status)) return;
      // A fault that is common must not keep the soak from the rare ones. A rerun shrinks what is left whole here.
      const double before = elapsed();
      const bool shows_alone = verdict.rerun.size() == 1;
      if (seconds_shrinking <= before / 3 && before < duration && shows_alone && result.status != Status::timeout) {
        shrink_result(launch, device, stop, ample_trials, result);
        seconds_shrinking += elapsed() - before;
      }
      sink(std::move(verdict));
    };
    unsigned rounds = 0;
    do {
      settle_batch(lane, test.options.soak(next_round++), take);
      if (++rounds % rounds_per_worker == 0) lane.retire_worker();
    } while (elapsed() < duration && !lane.stopped());
  });
  // One that was cut short has not run, unless it has found something.
  if (elapsed() < duration ? tally.has_wrong() : !tally.is_empty())
    sink({{tally.result(test.id, elapsed())}, {test.id}});
}

}  // namespace clrun
