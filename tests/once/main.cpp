// Runs tests once each on the loader's first device, and records the commands that their verdicts rest on.
//
//   clrun_once RECORD ID...
//
// RECORD gets the line "ID" before each test and "ID STATUS CALL..." after it. It ends early if a test spoils it.
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <mutex>
#include <set>

#include "core/opencl/describe.h"
#include "core/opencl/driver.h"
#include "core/runner/plan.h"
#include "core/testing/execute.h"

namespace clrun {
namespace {

constexpr unsigned seconds_per_test = 120;

class Commands : public CallObserver {
 public:
  void before_call(std::string_view /*name*/, std::span<const TracedValue> /*arguments*/) override {}

  void after_call(std::string_view name, std::span<const TracedValue> /*arguments*/, TracedValue result) override {
    if (!name.starts_with("clEnqueue") || (result.kind == TracedValue::Kind::status && result.bits != CL_SUCCESS))
      return;
    const std::lock_guard lock(mutex_);
    (activity().in_shared_step ? of_batch_ : of_test_).insert(name);
  }

  // Shared work counts for each later test of its batch.
  std::set<std::string_view> end_test() {
    of_test_.insert(of_batch_.begin(), of_batch_.end());
    return std::exchange(of_test_, {});
  }
  void end_batch() { of_batch_.clear(); }

 private:
  std::mutex mutex_;
  std::set<std::string_view> of_test_;
  std::set<std::string_view> of_batch_;
};

[[noreturn]] void run_once(std::ofstream record, const std::vector<const TestCase*>& tests) {
  cl_platform_id platform = loader_platforms().at(0);
  Session session({platform, devices_of(platform).at(0)}, {.duration_seconds = 0.1, .memory_percent = 1});
  Commands commands;
  call_observer = &commands;
  for (const PlannedBatch& planned : plan_batches(tests)) {
    Batch batch;
    for (const std::string& id : planned.ids) {
      if (missing_for(registry().at(id), session.device()).empty()) batch.members.push_back(&registry().at(id));
    }
    for (const std::string& id : planned.ids) {
      record << id << '\n' << std::flush;
      alarm(seconds_per_test);
      const Outcome outcome = execute(registry().at(id), session, batch);
      record << id << ' ' << name_of(outcome.result.status);
      for (const std::string_view call : commands.end_test()) record << ' ' << call;
      record << '\n' << std::flush;
      if (outcome.poisoned) std::_Exit(0);
    }
    if (planned.own_process) break;
    commands.end_batch();
  }
  std::_Exit(0);
}

}  // namespace
}  // namespace clrun

int main(int argc, char** argv) {
  std::vector<const clrun::TestCase*> tests;
  for (int i = 2; i < argc; ++i) tests.push_back(&clrun::registry().at(argv[i]));
  clrun::run_once(std::ofstream(argv[1]), tests);
}
