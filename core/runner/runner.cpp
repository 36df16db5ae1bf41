#include "core/runner/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <deque>
#include <future>
#include <utility>

#include "core/runner/lane.h"
#include "core/runner/shrinking.h"
#include "core/runner/soak.h"
#include "core/util/host.h"
#include "core/util/interrupt.h"
#include "core/util/limits.h"
#include "core/util/text.h"

namespace clrun {
namespace {

constexpr std::chrono::milliseconds tick_interval(200);

// How long a suspect may wait for others to share its fresh worker, from the start of its batch.
constexpr double suspects_patience_seconds = 5;

// Each worker holds a context, a compiler and a test's buffers. A GPU's driver makes contexts one at a time, which is
// most of the work at `quick`.
unsigned most_workers_on(const DeviceInfo& device, Level level) {
  constexpr uint64_t memory_per_worker = uint64_t{1} << 30;
  const uint64_t most_workers = level == Level::quick && device.type != DeviceType::cpu ? 6 : 16;
  const uint64_t memory = std::min(device.number("CL_DEVICE_GLOBAL_MEM_SIZE"), usable_memory_bytes());
  return std::clamp<uint64_t>(memory / memory_per_worker, 1, most_workers);
}

std::string rerun_command(const DeviceInfo& device, const RunSettings& settings, const std::vector<std::string>& ids) {
  std::string command =
      fmt::format("clrun --no-json -d {} --level {} --seed {}", device.id, name_of(settings.level), settings.seed);
  if (settings.timeout_seconds != default_timeout_seconds) {
    command += fmt::format(" --timeout {}", settings.timeout_seconds);
  }
  if (settings.duration_seconds) command += fmt::format(" --duration {}", *settings.duration_seconds);
  if (settings.memory_percent) command += fmt::format(" --memory-share {}", *settings.memory_percent);
  if (const std::string& file = registry().at(ids.front()).options.file; !file.empty()) {
    command += " " + shell_quote(file.starts_with('-') ? "./" + file : file);
  }
  return command + " " + join(ids, " ");
}

struct DeviceRun {
  DeviceRun(const Target& tested, const RunSettings& settings)
      : device(tested.device), launch(tested.launch), most_lanes(most_workers_on(device, settings.level)) {
    launch.assignment.settings = settings;
    for (const Result& result : tested.finished) results[result.id] = result;
  }

  const DeviceInfo& device;
  WorkerLaunch launch;
  unsigned most_lanes;
  DeviceState state;
  unsigned lanes = 0;
  size_t next_batch = 0;
  std::vector<Suspect> suspects;
  double suspects_due = 0;
  std::map<std::string, Result> results;
};

// Hands batches to --jobs threads, each of which drives one lane at a time.
class Scheduler {
 public:
  Scheduler(std::span<const Target> targets, std::span<const PlannedBatch> batches, const RunSettings& settings,
            const RunObserver& observer)
      : batches_(batches), settings_(settings), observer_(observer) {
    for (const Target& target : targets) devices_.emplace_back(target, settings);
    share_host_memory();
    for (const DeviceRun& device : devices_) {
      for (const PlannedBatch& batch : batches) {
        for (const std::string& id : unfinished(device, batch.ids)) total_cost_ += registry().at(id).options.cost;
      }
    }
  }

  void run() {
    const auto is_apart = [](const PlannedBatch& batch) { return !batch.on_all_devices_at_once; };
    run_until(std::count_if(batches_.begin(), batches_.end(), is_apart), settings_.jobs);
    run_until(batches_.size(), devices_.size());
  }

  void add_to(Report& report) {
    for (DeviceRun& run : devices_) {
      const auto given_up = run.state.reason_given_up();
      const std::string why = given_up                     ? "the device was given up on: " + given_up->cause
                              : interrupting_signal() != 0 ? "the run was interrupted"
                                                           : "the run stopped at its first failure";
      const auto hindered = std::find_if(run.results.begin(), run.results.end(),
                                         [](const auto& entry) { return entry.second.status == Status::not_run; });
      if (hindered != run.results.end()) {
        report.findings.push_back({Severity::untested, hindered->first + ": " + hindered->second.message});
      }
      size_t not_run = 0;
      for (const PlannedBatch& batch : batches_) {
        for (const std::string& id : batch.ids) {
          not_run += run.results.try_emplace(id, Result{.id = id, .message = why}).second ? 1 : 0;
        }
      }
      if (given_up && not_run > 0) {
        report.findings.push_back({Severity::untested,
                                   fmt::format("{} ({}) was given up on with {} left: {}", run.device.id,
                                               run.device.name, counted(not_run, "test"), given_up->cause),
                                   given_up->cure});
      }
      std::vector<Result>& results = report.devices.emplace_back(DeviceReport{run.device}).results;
      for (auto& [id, result] : run.results) results.push_back(std::move(result));
    }
  }

 private:
  void share_host_memory() {
    const auto is_cpu = [](const DeviceRun& run) { return run.device.type == DeviceType::cpu; };
    const unsigned cpus = std::count_if(devices_.begin(), devices_.end(), is_cpu);
    for (DeviceRun& run : devices_) {
      std::optional<unsigned>& percent = run.launch.assignment.settings.memory_percent;
      if (percent && is_cpu(run)) percent = std::max(1U, *percent / cpus);
    }
  }

  void run_until(size_t end_batch, size_t most_threads) {
    const size_t count = end_batch - std::exchange(end_batch_, end_batch);
    std::vector<std::future<void>> threads;
    for (size_t i = 0; i < std::min(most_threads, count * devices_.size()); ++i) {
      // One that gets no thread runs here, after the others.
      threads.push_back(std::async(std::launch::async | std::launch::deferred, [this] {
        while (DeviceRun* device = join_a_device()) drive_lane(*device);
      }));
    }
    for (const std::future<void>& thread : threads) {
      while (thread.wait_for(tick_interval) == std::future_status::timeout) {
        const std::lock_guard lock(mutex_);
        observer_.on_tick(total_cost_ > 0 ? done_cost_ / total_cost_ : 0);
      }
    }
    for (std::future<void>& thread : threads) thread.get();
  }

  std::vector<std::string> unfinished(const DeviceRun& device, std::vector<std::string> ids) {
    const std::lock_guard lock(mutex_);
    std::erase_if(ids, [&](const std::string& id) { return device.results.contains(id); });
    return ids;
  }

  bool has_work_for(const DeviceRun& device, unsigned lanes) const {
    if (stop_ || interrupting_signal() != 0 || device.state.reason_given_up()) return false;
    // Exclusive batches come last, and fall to the last lane that is left.
    return device.next_batch < end_batch_ && lanes <= (batches_[device.next_batch].exclusive ? 1 : device.most_lanes);
  }

  DeviceRun* join_a_device() {
    const std::lock_guard lock(mutex_);
    DeviceRun* best = nullptr;
    for (DeviceRun& device : devices_) {
      if (has_work_for(device, device.lanes + 1) && (best == nullptr || device.lanes < best->lanes)) best = &device;
    }
    if (best != nullptr) ++best->lanes;
    return best;
  }

  struct Work {
    std::vector<Suspect> suspects;
    const PlannedBatch* batch = nullptr;
  };

  // Suspects wait for a lane that has to start a worker anyway, or for the last lane to run out of batches.
  bool suspects_come_next(const DeviceRun& device, const Lane& lane) const {
    if (device.suspects.empty()) return false;
    if (monotonic_seconds() >= device.suspects_due) return true;
    if (!has_work_for(device, device.lanes)) return device.lanes == 1;
    const PlannedBatch& next = batches_[device.next_batch];
    return next.exclusive || (!lane.has_worker() && !next.own_process);
  }

  // When there is nothing for it, the lane leaves the device.
  std::optional<Work> take_work(DeviceRun& device, const Lane& lane) {
    const std::lock_guard lock(mutex_);
    if (suspects_come_next(device, lane)) return Work{.suspects = std::exchange(device.suspects, {})};
    if (has_work_for(device, device.lanes)) return Work{.batch = &batches_[device.next_batch++]};
    --device.lanes;
    return std::nullopt;
  }

  void drive_lane(DeviceRun& device) {
    Lane lane(device.launch, device.state, stop_);
    if (observer_.on_start) lane.announce_starts([&](const std::string& id) { observer_.on_start(device.device, id); });
    const VerdictSink sink = [&](Verdict verdict) {
      shrink_result(device.launch, device.state, stop_, shrinking_trials(), verdict.outcome.result);
      record(device, std::move(verdict));
    };
    while (std::optional<Work> work = take_work(device, lane)) {
      const bool own_process = work->batch != nullptr && work->batch->own_process;
      if (own_process) lane.retire_worker();
      try {
        if (work->batch != nullptr) work->suspects = run_batch(device, lane, *work->batch, sink);
        settle_suspects(lane, std::move(work->suspects), sink);
      } catch (const std::exception& error) {
        device.state.give_up({error.what()});
      }
      if (own_process) lane.retire_worker();
    }
  }

  // Whoever runs one test alone, as a rerun does, wants to know all about it.
  int shrinking_trials() const {
    return batches_.size() == 1 && batches_.front().ids.size() == 1 ? ample_trials : trials_at(settings_.level);
  }

  // Gives the suspects that cannot wait.
  std::vector<Suspect> run_batch(DeviceRun& device, Lane& lane, const PlannedBatch& batch, const VerdictSink& sink) {
    const std::vector<std::string> pending = unfinished(device, batch.ids);
    if (pending.empty()) return {};
    if (const TestCase& test = registry().at(batch.ids.front()); test.options.soak) {
      lane.retire_worker();
      const unsigned lanes = std::clamp<unsigned>(settings_.jobs / devices_.size(), 1, device.most_lanes);
      run_soak(test, device.launch, device.state, stop_, lanes,
               [&](Verdict verdict) { record(device, std::move(verdict)); });
      return {};
    }
    const double due = monotonic_seconds() + suspects_patience_seconds;
    std::vector<Suspect> suspects = screen_tests(lane, batch.ids, pending, sink);
    if (observer_.is_impatient || batch.own_process || batch.exclusive) return suspects;

    const std::lock_guard lock(mutex_);
    std::vector<Suspect> urgent;
    for (Suspect& suspect : suspects) {
      if (device.suspects.empty() || due < device.suspects_due) device.suspects_due = due;
      const bool waits = can_share_repeat(suspect);
      if (waits && observer_.on_suspect)
        observer_.on_suspect(device.device, result_of(device, {suspect.first, suspect.members}));
      (waits ? device.suspects : urgent).push_back(std::move(suspect));
    }
    return urgent;
  }

  Result result_of(const DeviceRun& device, Verdict verdict) const {
    Result& result = verdict.outcome.result;
    result.seconds = std::round(result.seconds * 1e6) / 1e6;
    if (went_wrong(result.status) || result.status == Status::warn) {
      result.spec = registry().at(result.id).spec;
      result.rerun = rerun_command(device.device, settings_, verdict.rerun);
    }
    return std::move(result);
  }

  void record(DeviceRun& device, Verdict verdict) {
    Result result = result_of(device, std::move(verdict));
    const TestCase& test = registry().at(result.id);
    const std::lock_guard lock(mutex_);
    done_cost_ += test.options.cost;
    if (!observer_.on_result(device.device, result)) stop_ = true;
    device.results[test.id] = std::move(result);
  }

  std::span<const PlannedBatch> batches_;
  const RunSettings& settings_;
  const RunObserver& observer_;
  std::mutex mutex_;
  std::deque<DeviceRun> devices_;
  std::atomic<bool> stop_ = false;
  size_t end_batch_ = 0;
  double total_cost_ = 0;
  double done_cost_ = 0;
};

}  // namespace

std::vector<DeviceInfo> devices_in(std::span<const Target> targets) {
  std::vector<DeviceInfo> devices;
  for (const Target& target : targets) devices.push_back(target.device);
  return devices;
}

void run_plan(std::span<const Target> targets, std::span<const PlannedBatch> batches, const RunSettings& settings,
              const RunObserver& observer, Report& report) {
  Scheduler scheduler(targets, batches, settings, observer);
  scheduler.run();
  scheduler.add_to(report);
}

}  // namespace clrun
