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

// Runs a batch until each test has its verdict, or the runner stops. A test that went wrong is repeated in a fresh
// worker, and a batch whose shared work went wrong is split.
void settle_batch(JobRunner& runner, const std::vector<std::string>& members, const VerdictSink& sink);

// The same for only some `tests` of the batch.
void settle_tests(JobRunner& runner, const std::vector<std::string>& members, const std::vector<std::string>& tests,
                  const VerdictSink& sink);

}  // namespace clrun
