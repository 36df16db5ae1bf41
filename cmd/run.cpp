#include "cmd/command.h"
#include "cmd/flags.h"
#include "cmd/test_run.h"

namespace clrun {
namespace {

int run(RunOptions options) {
  options.settings.level = *options.selection.level;
  options.selection.soaks = options.settings.duration_seconds.has_value();
  return run_tests(options, selected_tests(options.selection));
}

Action define_run(CLI::App& flags) {
  constexpr uint64_t most_jobs = 4096;
  auto options = std::make_shared<RunOptions>();
  RunSettings& settings = options->settings;
  add_run_flags(flags, *options);
  add_selection_flags(flags, options->selection);
  flags.add_option("--seed", settings.seed, "Seed of the random inputs (default: 1)")
      ->type_name("N")
      ->transform(whole_number(0, UINT64_MAX));
  flags.add_option("-j,--jobs", settings.jobs, "Workers at a time (default: the CPUs that clrun may use)")
      ->type_name("N")
      ->transform(whole_number(1, most_jobs));
  flags.add_option("--duration", settings.duration_seconds, "How long stress/ and language/generated keep going")
      ->type_name("SECONDS")
      ->check(seconds_above_zero());
  flags
      .add_option("--memory-share", settings.memory_percent,
                  "How much of a device's memory stress/memory fills (default: 50, or 10 if it is the host's)")
      ->type_name("PERCENT")
      ->transform(whole_number(1, 100));
  flags
      .add_option_function<std::string>(
          "--shard", [&shard = options->shard](const std::string& text) { shard = Shard::parse(text); },
          "Run only part I of N, counting from 1; 'clrun report' merges the parts")
      ->type_name("I/N");
  flags.add_flag("--fail-fast", options->fail_fast, "Stop at the first failure");
  flags.footer(R"(Examples:
  clrun --all-devices
  clrun -d gpu --level standard basic/vectAdd
  clrun --all-devices --expect-devices gpu=8 --json node7.json
  clrun --all-devices --baseline known.txt --junit results.xml
  clrun --level full --shard 2/8 --resume
  clrun -d 0:0 --exclude basic/LoopAndDoNothing --json - | jq .summary)");
  return [options] { return run(*options); };
}

[[maybe_unused]] const bool run_added = add_command({1, "run", "Run tests (the default)", define_run});

}  // namespace
}  // namespace clrun
