#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/runner/protocol.h"

namespace clrun {

enum class Conditions {
  any_worker,
  fresh_worker,
  alone,  // a fresh worker, and no other on the device
};

// Runs jobs on one device.
class JobRunner {
 public:
  virtual ~JobRunner() = default;

  // Gives the outcomes of the job's tests in order, up to the first that ends the job. Gives none once stopped().
  virtual void run(const Job& job, Conditions conditions, const std::function<void(Outcome)>& on_outcome) = 0;
  virtual bool stopped() const = 0;
};

struct Verdict {
  Outcome outcome;
  std::vector<std::string> rerun;  // the tests to select to see it again
};

using VerdictSink = std::function<void(Verdict)>;

// A test that went wrong among `members`, and has not been repeated yet.
struct Suspect {
  std::vector<std::string> members;
  Outcome first;
};

// Runs some `tests` of a batch, and splits it if its shared work goes wrong. Each gets its verdict or becomes a
// suspect, unless the runner stops.
std::vector<Suspect> screen_tests(JobRunner& runner, const std::vector<std::string>& members,
                                  const std::vector<std::string>& tests, const VerdictSink& sink);

// Whether its repeat may share a fresh worker with others: it gave wrong results, and left its process fit for use.
bool can_share_repeat(const Suspect& suspect);

// Repeats each in a fresh worker, and gives its verdict. If the runner has stopped, the first outcome stands.
void settle_suspects(JobRunner& runner, std::vector<Suspect> suspects, const VerdictSink& sink);

// Both steps, for a whole batch.
void settle_batch(JobRunner& runner, const std::vector<std::string>& members, const VerdictSink& sink);

}  // namespace clrun
