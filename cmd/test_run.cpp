#include "cmd/test_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "cmd/flags.h"
#include "core/model/selector.h"
#include "core/report/baseline/baseline.h"
#include "core/report/journal.h"
#include "core/report/pairing.h"
#include "core/report/progress.h"
#include "core/report/terminal.h"
#include "core/util/errors.h"
#include "core/util/files.h"
#include "core/util/host.h"
#include "core/util/interrupt.h"
#include "core/util/log.h"
#include "core/util/text.h"

namespace clrun {
namespace {

class TestRun {
 public:
  TestRun(const RunOptions& options, const std::vector<const TestCase*>& tests)
      : options_(options),
        batches_(plan_batches(tests)),
        report_{{.level = options.settings.level,
                 .seed = options.settings.seed,
                 .started = utc_timestamp(),
                 .selectors = options.selection.selectors,
                 .excluded = options.selection.excluded,
                 .all_devices = options.wanted.all_devices,
                 .device_patterns = options.wanted.patterns}},
        outputs_(options.report.outputs_of(report_)),
        console_(outputs_.stream_for_people()) {
    if (options.shard) {
      report_.run.shards = describe_shards(*options.shard, batches_);
      batches_ = batches_of(*options.shard, batches_);
    }
    for (const PlannedBatch& batch : batches_) planned_.insert(batch.ids.begin(), batch.ids.end());
    open_files(tests);
  }

  int run() {
    catch_interrupts();
    const double start = monotonic_seconds();
    std::vector<Target> targets = find_targets();
    if (!targets.empty()) test_devices(targets);
    report_.run.seconds = std::round((monotonic_seconds() - start) * 1e3) / 1e3;
    report_.run.complete = !targets.empty() && summarize(report_)[Status::not_run] == 0 && interrupting_signal() == 0;
    if (journal_) add_findings(journal_->findings());
    if (interrupting_signal() != 0) add_findings({{Severity::untested, "the run was interrupted"}});

    const bool written = deliver(report_, outputs_, console_, options_.verbosity > 0);
    const int code = interrupting_signal() != 0 ? exit_signal_base + interrupting_signal()
                                                : exit_code(report_, options_.report.strict);
    const bool lost_a_device = journal_ && any_untested(journal_->findings());
    const bool is_worth_resuming = !written || lost_a_device || (code >= exit_untested && !report_.run.complete);
    if (journal_ && !is_worth_resuming) journal_->discard();
    if (journal_ && is_worth_resuming && !journal_->is_empty()) console_.print({"Add --resume to go on from here."});
    return code;
  }

 private:
  void open_files(const std::vector<const TestCase*>& tests) {
    const ReportOptions& files = options_.report;
    std::vector<std::string> inputs;
    for (const TestCase* test : tests) {
      const std::string& file = test->options.file;
      if (!file.empty() && (inputs.empty() || inputs.back() != file)) inputs.push_back(file);
    }
    if (files.baseline) inputs.push_back(*files.baseline);
    outputs_.require_usable(inputs);
    if (files.baseline) {
      baseline_ = read_baseline(*files.baseline);
      require_comparable(*baseline_, report_.run.level, report_.run.seed);
    }
    if (files.json && !is_stream(*files.json)) {
      journal_.emplace(*files.json, report_.run, options_.settings, options_.shard ? options_.shard->index : 0,
                       options_.resume);
    } else if (options_.resume) {
      throw UsageError("--resume keeps its journal beside the report, so the report must be a file");
    }
  }

  void add_findings(const std::vector<Finding>& findings) {
    report_.findings.insert(report_.findings.end(), findings.begin(), findings.end());
  }

  std::vector<Target> find_targets() {
    Machine machine = survey_machine(options_.settings);
    report_.run.environment = machine.environment;
    // After an interrupt, drivers that were cut short would look broken.
    if (interrupting_signal() != 0) return {};
    for (const Driver& driver : machine.drivers) report_.drivers.push_back(driver.info());
    DeviceChoice choice = choose_devices(machine.devices, options_.wanted, options_.expected_devices);
    if (any_untested(choice.findings) || any_untested(diagnose(machine, options_.wanted))) {
      probe_together(machine, options_.settings);
    }
    add_findings(diagnose(machine, options_.wanted));
    add_findings(choice.findings);
    return std::move(choice.targets);
  }

  void hold_to_limits(const DeviceInfo& device, Result& result) const {
    for (const FigureLimit& limit : options_.limits) {
      if (!hold_to(limit, result)) continue;
      result.spec = registry().at(result.id).spec;
      result.rerun = fmt::format("clrun bench --no-json -d {} {} {}", device.id, limit.flag, result.id);
    }
  }

  // Gives the number of planned results that an earlier run had finished.
  size_t begin_journal(std::vector<Target>& targets) {
    std::vector<std::vector<Result>> finished = journal_->begin(devices_in(targets));
    size_t count = 0;
    for (size_t i = 0; i < targets.size(); ++i) {
      for (Result& result : finished[i]) {
        // What a soak found has an id that no plan lists.
        if (!planned_.contains(result.id) && registry().tests().contains(result.id)) continue;
        count += planned_.count(result.id);
        hold_to_limits(targets[i].device, result);
        targets[i].finished.push_back(std::move(result));
      }
    }
    print_findings(console_, journal_->findings());
    return count;
  }

  void test_devices(std::vector<Target>& targets) {
    const std::string shard =
        options_.shard ? fmt::format(", shard {}/{}", options_.shard->index, options_.shard->count) : "";
    console_.print(
        {fmt::format("Running {} at level {}, seed {}{}, on {}:", counted(planned_.size(), "test"),
                     name_of(report_.run.level), report_.run.seed, shard, counted(targets.size(), "device"))});
    print_devices(console_, devices_in(targets));
    const size_t resumed = journal_ ? begin_journal(targets) : 0;

    std::vector<const DeviceInfo*> devices;
    devices.reserve(targets.size());
    for (const Target& target : targets) devices.push_back(&target.device);
    std::optional<BaselineCheck> check;
    if (baseline_) check.emplace(*baseline_, devices);

    Progress progress(console_, planned_.size() * targets.size() - resumed, options_.verbosity > 0);
    RunObserver observer{.is_impatient = options_.fail_fast};
    observer.on_result = [&](const DeviceInfo& device, Result& kept) {
      if (journal_) journal_->note_result(device, kept);
      hold_to_limits(device, kept);
      Result result = kept;
      if (check) check->judge(std::find(devices.begin(), devices.end(), &device) - devices.begin(), result);
      progress.show_result(device, result);
      return !(options_.fail_fast && result.counts_against(options_.report.strict));
    };
    observer.on_tick = [&](double share_done) { progress.show_tick(share_done); };
    if (journal_) {
      observer.on_start = std::bind_front(&Journal::note_start, &*journal_);
      observer.on_suspect = std::bind_front(&Journal::note_result, &*journal_);
    }
    run_plan(targets, batches_, options_.settings, observer, report_);

    for (DeviceReport& device : report_.devices) {
      if (options_.shard) device.shards = {options_.shard->index};
    }
    note_if_all_skipped(report_);
    flag_slow_devices(report_);
    if (check)
      check->apply(report_, {wanted_by(report_), [](const std::string& id) { return registry().find(id) != nullptr; }});
  }

  const RunOptions& options_;
  std::vector<PlannedBatch> batches_;
  std::set<std::string> planned_;
  Report report_;
  Outputs outputs_;
  Console console_;
  std::optional<Baseline> baseline_;
  std::optional<Journal> journal_;
};

}  // namespace

void add_run_flags(CLI::App& flags, RunOptions& options) {
  add_device_flags(flags, options.wanted);
  flags.add_option("--expect-devices", "Exit 3 if there are fewer, as in gpu=8; repeatable")
      ->type_name("DEVICE=N")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->each([&options](const std::string& text) { options.expected_devices.push_back(ExpectedDevices::parse(text)); });
  add_timeout_flag(flags, options.settings);
  CLI::Option* json = flags.add_option("--json", options.report.json,
                                       "Where the report goes; - is standard output (default: clrun-report.json)");
  flags.add_flag("--no-json", options.no_json, "Write no report")->excludes(json->type_name("PATH"));
  options.report.add_flags(flags);
  flags.add_flag("--resume", options.resume, "Go on from where a run with the same report was cut off");
  flags.add_flag("-v,--verbose", options.verbosity, "Print every result; twice, also what the workers do");
}

int run_tests(RunOptions options, const std::vector<const TestCase*>& tests) {
  if (options.verbosity > 1) enable_debug_log();
  if (!options.no_json && !options.report.json) {
    const std::string shard = options.shard ? fmt::format("-{}of{}", options.shard->index, options.shard->count) : "";
    options.report.json = "clrun-report" + shard + ".json";
  }
  return TestRun(options, tests).run();
}

}  // namespace clrun
