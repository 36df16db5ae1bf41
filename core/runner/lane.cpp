#include "core/runner/lane.h"

#include "core/util/host.h"
#include "core/util/interrupt.h"
#include "core/util/log.h"
#include "core/util/scratch.h"

namespace clrun {
namespace {

constexpr unsigned most_failed_starts = 3;

bool is_loss(Status status) { return status == Status::crash || status == Status::timeout; }

}  // namespace

bool Lane::stopped() const { return stop_ || interrupting_signal() != 0 || device_.reason_given_up(); }

void Lane::run(const Job& job, Conditions conditions, const std::function<void(Outcome)>& on_outcome) {
  const DeviceState::Turn turn(device_, conditions == Conditions::alone, [this] { retire_worker(); });
  if (conditions != Conditions::any_worker) retire_worker();
  if (stopped()) return;
  for (const std::string& id : job.tests) {
    on_start_(id);
    try {
      if (&id == job.tests.data()) start(job);
    } catch (const std::runtime_error& error) {
      return device_.give_up({error.what(), "Raise the limits that ulimit -a shows."});
    }
    Outcome outcome = next_outcome(id);
    const Status status = outcome.result.status;
    if (status == Status::not_run && outcome.poisoned) {
      if (++failed_starts_ >= most_failed_starts) device_.give_up({outcome.result.message});
      return;
    }
    failed_starts_ = 0;
    if (went_wrong(status) && gives_up_for_scratch_folder()) return retire_worker();
    if (status == Status::pass) device_.note_pass();
    const bool health_check_is_due = is_loss(status) && device_.note_loss(status, outcome.result.message);
    const bool is_last = ends_job(outcome);
    on_outcome(std::move(outcome));
    if (health_check_is_due) check_health();
    if (is_last) return;
    if (stop_) return retire_worker();
  }
}

void Lane::start(Job job) {
  if (!job.members.empty()) {
    const std::string& file = registry().at(job.members.front()).options.file;
    job.file.assign(file.begin(), file.end());
  }
  if (!worker_) worker_.emplace(launch_);
  worker_->send(job);
}

Outcome Lane::next_outcome(const std::string& id) {
  const double start = monotonic_seconds();
  std::optional<Outcome> outcome = worker_->receive<Outcome>(stop_);
  if (!outcome) {
    const Loss& loss = worker_->loss();
    const Result result{.status = loss.status, .seconds = monotonic_seconds() - start, .message = loss.message};
    outcome = Outcome{.result = result,
                      .in_shared_step = loss.in_shared_step,
                      .out_of_resources = loss.out_of_resources,
                      .starved = loss.starved,
                      .poisoned = true};
  }
  Result& result = outcome->result;
  result.id = id;
  if (const std::string output = worker_->take_output(); went_wrong(result.status)) result.output += output;
  log_debug("{}: {} {}", id, name_of(result.status), result.message);
  if (outcome->poisoned) retire_worker();
  return std::move(*outcome);
}

Outcome Lane::try_trivial_kernel() const {
  Lane lane(launch_, device_, stop_);
  lane.start({});
  return lane.next_outcome(health_check().id);
}

void Lane::check_health() {
  if (const Result result = try_trivial_kernel().result; is_loss(result.status)) {
    device_.give_up({"it keeps taking workers down, even with a trivial kernel: " + result.message});
  }
}

// Many drivers need no such folder, so its trouble counts only if a trivial kernel cannot be built either.
bool Lane::gives_up_for_scratch_folder() {
  const std::string trouble = scratch_folder_trouble();
  if (trouble.empty() || trouble == harmless_trouble_) return false;
  const Outcome trial = try_trivial_kernel();
  if (!went_wrong(trial.result.status) || trial.result.checked > 0 || trial.out_of_resources) {
    harmless_trouble_ = trouble;
    return false;
  }
  device_.give_up({"its driver cannot build a trivial kernel, and " + trouble, scratch_folder_cure});
  return true;
}

}  // namespace clrun
