#include <fmt/core.h>

#include "cmd/command.h"
#include "cmd/flags.h"
#include "cmd/test_run.h"
#include "core/util/log.h"

namespace clrun {
namespace {

// Flags that become options only once all are known.
struct RunFlags {
  RunOptions options;
  std::vector<std::string> expected_devices;
  std::optional<std::string> shard;
  bool no_json = false;
};

int run(const RunFlags& flags) {
  RunOptions options = flags.options;
  if (options.verbosity > 1) enable_debug_log();
  options.settings.level = *options.selection.level;
  options.selection.soaks = options.settings.duration_seconds.has_value();
  for (const std::string& text : flags.expected_devices)
    options.expected_devices.push_back(ExpectedDevices::parse(text));
  if (flags.shard) options.shard = Shard::parse(*flags.shard);
  if (!flags.no_json && !options.report.json) {
    const std::string shard = options.shard ? fmt::format("-{}of{}", options.shard->index, options.shard->count) : "";
    options.report.json = "clrun-report" + shard + ".json";
  }
  return run_tests(options, selected_tests(options.selection));
}

Action define_run(CLI::App& flags) {
  constexpr uint64_t most_jobs = 4096;
  auto given = std::make_shared<RunFlags>();
  RunOptions* options = &given->options;
  RunSettings& settings = options->settings;
  add_device_flags(flags, options->wanted);
  add_repeatable(flags, "--expect-devices", given->expected_devices,
                 "Exit 3 if there are fewer, as in gpu=8; repeatable")
      ->type_name("DEVICE=N");
  add_selection_flags(flags, options->selection);
  flags.add_option("--seed", settings.seed, "Seed of the random inputs (default: 1)")
      ->type_name("N")
      ->transform(whole_number(0, UINT64_MAX));
  flags.add_option("-j,--jobs", settings.jobs, "Workers at a time (default: the CPUs that clrun may use)")
      ->type_name("N")
      ->transform(whole_number(1, most_jobs));
  add_timeout_flag(flags, settings);
  flags.add_option("--duration", settings.duration_seconds, "How long stress/ and language/generated keep going")
      ->type_name("SECONDS")
      ->check(seconds_above_zero());
  CLI::Option* json = flags.add_option("--json", options->report.json,
                                       "Where the report goes; - is standard output (default: clrun-report.json)");
  flags.add_flag("--no-json", given->no_json, "Write no report")->excludes(json->type_name("PATH"));
  options->report.add_flags(flags);
  flags.add_option("--shard", given->shard, "Run only part I of N, counting from 1; 'clrun report' merges the parts")
      ->type_name("I/N");
  flags.add_flag("--resume", options->resume, "Go on from where a run with the same report was cut off");
  flags.add_flag("--fail-fast", options->fail_fast, "Stop at the first failure");
  flags.add_flag("-v,--verbose", options->verbosity, "Print every result; twice, also what the workers do");
  flags.footer(R"(Examples:
  clrun --all-devices
  clrun -d gpu --level standard basic/vectAdd
  clrun --all-devices --expect-devices gpu=8 --json node7.json
  clrun --all-devices --baseline known.txt --junit results.xml
  clrun --level full --shard 2/8 --resume
  clrun -d 0:0 --exclude basic/LoopAndDoNothing --json - | jq .summary)");
  return [given] { return run(*given); };
}

[[maybe_unused]] const bool run_added = add_command({1, "run", "Run tests (the default)", define_run});

}  // namespace
}  // namespace clrun
