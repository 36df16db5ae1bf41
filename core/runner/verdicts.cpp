#include "core/runner/verdicts.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace clrun {
namespace {

using Ids = std::vector<std::string>;

std::optional<Outcome> repeat(JobRunner& runner, const Ids& members, const Outcome& earlier) {
  std::optional<Outcome> again;
  const auto attempt = [&](Conditions conditions) {
    again.reset();
    runner.run({members, {earlier.result.id}}, conditions, [&](Outcome outcome) { again = std::move(outcome); });
  };
  attempt(earlier.out_of_resources ? Conditions::alone : Conditions::fresh_worker);
  if (again && again->out_of_resources && !earlier.out_of_resources) attempt(Conditions::alone);
  if (!again || again->result.status == Status::not_run) return std::nullopt;
  if (again->starved && !earlier.out_of_resources) return std::nullopt;
  if (again->starved) again->result.status = Status::not_run;
  again->result.seconds += earlier.result.seconds;
  if (earlier.out_of_resources && again->result.status == Status::pass) {
    again->result.message = "right with the device to itself; at first, " + earlier.result.message;
  }
  return again;
}

Verdict flaky(Outcome first, const Ids& members) {
  first.result.message =
      fmt::format("{} at first, then right in a fresh process: {}", name_of(first.result.status), first.result.message);
  first.result.status = Status::flaky;
  return {std::move(first), members};
}

// For a test that went wrong among `members`, and is right without them.
Verdict judge_in_batch(JobRunner& runner, const Ids& members, Outcome first) {
  std::optional<Outcome> again = repeat(runner, members, first);
  if (!again) return {std::move(first), members};
  if (went_wrong(again->result.status)) {
    again->result.message += fmt::format("; only in its batch of {} tests", members.size());
    return {std::move(*again), members};
  }
  return first.out_of_resources ? Verdict{std::move(*again), members} : flaky(std::move(first), members);
}

// Alone comes first: most failures need no batch, and then one cheap repeat settles them.
Verdict confirm(JobRunner& runner, const Ids& members, Outcome first) {
  const Ids itself{first.result.id};
  std::optional<Outcome> alone = repeat(runner, itself, first);
  // A lack of resources counts only once the test has had the device to itself.
  if (!alone && first.out_of_resources) first.result.status = Status::not_run;
  if (!alone) return {std::move(first), members};
  if (went_wrong(alone->result.status) || alone->starved) return {std::move(*alone), itself};
  if (members.size() > 1) return judge_in_batch(runner, members, std::move(first));
  // Resources that other workers held are not the device's fault.
  return first.out_of_resources ? Verdict{std::move(*alone), itself} : flaky(std::move(first), itself);
}

// Messages may hold addresses and times, so the counts say whether two attempts failed alike.
bool fails_alike(const Result& a, const Result& b) {
  return a.status == b.status && a.checked == b.checked && a.wrong == b.wrong;
}

// Starting a driver can take seconds, so repeats share their fresh process while each fails just as before.
std::optional<Verdict> confirm_in_repeats_process(JobRunner& runner, const Outcome& first) {
  const Ids itself{first.result.id};
  std::optional<Verdict> verdict;
  runner.run({itself, itself}, Conditions::any_worker, [&](Outcome again) {
    if (again.poisoned || !fails_alike(again.result, first.result)) return;
    again.result.seconds += first.result.seconds;
    verdict = {std::move(again), itself};
  });
  return verdict;
}

// `first` was running when the shared work went wrong. It keeps the blame only if no smaller batch goes wrong.
void split(JobRunner& runner, const Ids& members, const Ids& unsettled, Outcome first, const VerdictSink& sink) {
  std::optional<Verdict> held;
  bool explained = false;
  const VerdictSink collect = [&](Verdict verdict) {
    explained |= verdict.outcome.in_shared_step;
    if (verdict.outcome.result.id == first.result.id) {
      held = std::move(verdict);
    } else {
      sink(std::move(verdict));
    }
  };
  const auto middle = unsettled.begin() + unsettled.size() / 2;
  settle_batch(runner, {unsettled.begin(), middle}, collect);
  settle_batch(runner, {middle, unsettled.end()}, collect);
  if (!held) return;
  const bool stands = explained || runner.stopped() || went_wrong(held->outcome.result.status);
  sink(stands ? std::move(*held) : judge_in_batch(runner, members, std::move(first)));
}

}  // namespace

std::vector<Suspect> screen_tests(JobRunner& runner, const Ids& members, const Ids& tests, const VerdictSink& sink) {
  std::vector<Suspect> suspects;
  std::optional<Outcome> shared_failure;
  size_t done = 0;
  while (done < tests.size() && !shared_failure && !runner.stopped()) {
    runner.run({members, {tests.begin() + done, tests.end()}}, Conditions::any_worker, [&](Outcome outcome) {
      if (outcome.in_shared_step && tests.size() - done > 1) {
        shared_failure = std::move(outcome);
        return;
      }
      ++done;
      if (went_wrong(outcome.result.status)) {
        suspects.push_back({members, std::move(outcome)});
      } else {
        Ids itself{outcome.result.id};
        sink({std::move(outcome), std::move(itself)});
      }
    });
  }
  if (shared_failure) split(runner, members, {tests.begin() + done, tests.end()}, std::move(*shared_failure), sink);
  return suspects;
}

bool can_share_repeat(const Suspect& suspect) {
  return suspect.first.result.status == Status::fail && !suspect.first.poisoned;
}

void settle_suspects(JobRunner& runner, std::vector<Suspect> suspects, const VerdictSink& sink) {
  // Those that lose their worker go first, so that the last one is left for the next batch.
  const auto sharing = std::stable_partition(suspects.begin(), suspects.end(), std::not_fn(can_share_repeat));
  // Backwards, so that a test which spoilt the process for a later one cannot do so again.
  std::reverse(sharing, suspects.end());
  for (auto suspect = suspects.begin(); suspect != suspects.end(); ++suspect) {
    std::optional<Verdict> verdict;
    if (suspect > sharing) verdict = confirm_in_repeats_process(runner, suspect->first);
    sink(verdict ? std::move(*verdict) : confirm(runner, suspect->members, std::move(suspect->first)));
  }
}

void settle_batch(JobRunner& runner, const Ids& members, const VerdictSink& sink) {
  settle_suspects(runner, screen_tests(runner, members, members, sink), sink);
}

}  // namespace clrun
