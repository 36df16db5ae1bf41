#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cmd/outputs.h"
#include "core/machine/device_choice.h"
#include "core/report/figures.h"
#include "core/runner/shards.h"
#include "core/util/limits.h"

namespace clrun {

struct RunOptions {
  Selection selection{.level = Level::quick};
  Wanted wanted;
  std::vector<ExpectedDevices> expected_devices;
  RunSettings settings{.jobs = usable_cpus()};
  ReportOptions report;
  bool no_json = false;
  std::vector<FigureLimit> limits;
  std::optional<Shard> shard;
  bool resume = false;
  bool fail_fast = false;
  int verbosity = 0;
};

// What `run` and `bench` share: devices, the time limit and reports.
void add_run_flags(CLI::App& flags, RunOptions& options);

// From the chosen tests to the written report. Returns the exit code. Throws UsageError only before anything has run.
int run_tests(RunOptions options, const std::vector<const TestCase*>& tests);

}  // namespace clrun
