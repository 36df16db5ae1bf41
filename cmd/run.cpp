#include <fmt/core.h>

#include <cmath>

#include "cmd/command.h"
#include "cmd/flags.h"
#include "core/machine/device_choice.h"
#include "core/report/json_report.h"
#include "core/report/progress.h"
#include "core/report/terminal.h"
#include "core/util/files.h"
#include "core/util/host.h"
#include "core/util/interrupt.h"
#include "core/util/log.h"
#include "core/util/text.h"

namespace clrun {
namespace {

struct RunOptions {
  Selection selection{.level = Level::quick};
  Wanted wanted;
  std::vector<std::string> expected_devices;
  RunSettings settings{.jobs = usable_cpus()};
  std::string json_path = "clrun-report.json";
  bool no_json = false;
  bool strict = false;
  bool fail_fast = false;
  int verbosity = 0;
};

void test_devices(const RunOptions& options, const std::vector<const TestCase*>& tests, std::span<const Target> targets,
                  Console& console, Report& report) {
  console.print(
      {fmt::format("Running {} at level {}, seed {}, on {}:", counted(tests.size(), "test"),
                   name_of(options.settings.level), options.settings.seed, counted(targets.size(), "device"))});
  print_devices(console, devices_in(targets));
  Progress progress(console, tests.size() * targets.size(), options.verbosity > 0);
  const RunObserver observer{[&](const DeviceInfo& device, const Result& result) {
                               progress.show_result(device, result);
                               const bool wrong =
                                   went_wrong(result.status) || (options.strict && result.status == Status::warn);
                               return !(options.fail_fast && wrong);
                             },
                             [&](double share_done) { progress.show_tick(share_done); }};
  run_plan(targets, plan_batches(tests), options.settings, observer, report);

  if (const Summary summary = summarize(report); summary[Status::skip] == summary.total()) {
    report.findings.push_back({Severity::untested, "every selected test was skipped on every device"});
  }
}

Report run_tests(const RunOptions& options, const std::vector<const TestCase*>& tests,
                 std::span<const ExpectedDevices> expected, Console& console) {
  const double start = monotonic_seconds();
  Report report{{.level = options.settings.level,
                 .seed = options.settings.seed,
                 .started = utc_timestamp(),
                 .selectors = options.selection.selectors,
                 .excluded = options.selection.excluded}};
  Machine machine = survey_machine(options.settings);
  report.run.environment = machine.environment;
  // After an interrupt, drivers that were cut short would look broken.
  if (interrupting_signal() == 0) {
    for (const Driver& driver : machine.drivers) report.drivers.push_back(driver.info());
    const DeviceChoice choice = choose_devices(machine.devices, options.wanted, expected);
    if (any_untested(choice.findings) || any_untested(diagnose(machine, options.wanted))) {
      probe_together(machine, options.settings);
    }
    report.findings = diagnose(machine, options.wanted);
    report.findings.insert(report.findings.end(), choice.findings.begin(), choice.findings.end());
    if (!choice.targets.empty()) test_devices(options, tests, choice.targets, console, report);
  }
  report.run.seconds = std::round((monotonic_seconds() - start) * 1e3) / 1e3;
  report.run.complete =
      !report.devices.empty() && summarize(report)[Status::not_run] == 0 && interrupting_signal() == 0;
  return report;
}

int run(RunOptions options) {
  if (options.verbosity > 1) enable_debug_log();
  options.settings.level = *options.selection.level;
  options.selection.soaks = options.settings.duration_seconds.has_value();
  const std::vector<const TestCase*> tests = select_tests(registry(), options.selection);
  std::vector<ExpectedDevices> expected;
  for (const std::string& text : options.expected_devices) expected.push_back(ExpectedDevices::parse(text));
  if (!options.no_json) require_writable(options.json_path);

  catch_interrupts();
  const bool json_on_stdout = !options.no_json && is_standard_output(options.json_path);
  Console console(json_on_stdout ? stderr : stdout);
  Report report = run_tests(options, tests, expected, console);

  // The report comes first, because printing can block.
  bool written = false;
  try {
    if (!options.no_json) write_whole_file(options.json_path, report_json(report));
    written = !options.no_json && !json_on_stdout;
  } catch (const std::system_error& error) {
    report.findings.push_back({Severity::untested, error.what()});
  }
  print_report(console, report);
  if (written) console.print({"Report: ", options.json_path});
  return interrupting_signal() != 0 ? exit_signal_base + interrupting_signal() : exit_code(report, options.strict);
}

Action define_run(CLI::App& flags) {
  constexpr uint64_t most_jobs = 4096;
  auto options = std::make_shared<RunOptions>();
  RunSettings& settings = options->settings;
  add_device_flags(flags, options->wanted);
  add_repeatable(flags, "--expect-devices", options->expected_devices,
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
  CLI::Option* json = flags.add_option("--json", options->json_path,
                                       "Where the report goes; - is standard output (default: clrun-report.json)");
  flags.add_flag("--no-json", options->no_json, "Write no report")->excludes(json->type_name("PATH"));
  flags.add_flag("--strict", options->strict, "Count a warning as a failure");
  flags.add_flag("--fail-fast", options->fail_fast, "Stop at the first failure");
  flags.add_flag("-v,--verbose", options->verbosity, "Print every result; twice, also what the workers do");
  flags.footer(R"(Examples:
  clrun --all-devices
  clrun -d gpu --level standard basic/vectAdd
  clrun --all-devices --expect-devices gpu=8 --json node7.json
  clrun -d 0:0 --exclude basic/LoopAndDoNothing --json - | jq .summary)");
  return [options] { return run(*options); };
}

[[maybe_unused]] const bool run_added = add_command({1, "run", "Run tests (the default)", define_run});

}  // namespace
}  // namespace clrun
