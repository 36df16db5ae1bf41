#include "cmd/command.h"
#include "cmd/outputs.h"
#include "core/machine/device_choice.h"
#include "core/report/baseline/text_form.h"
#include "core/report/figures.h"
#include "core/report/journal.h"
#include "core/report/json_report.h"
#include "core/report/merge.h"
#include "core/report/pairing.h"
#include "core/testing/parallel.h"
#include "core/util/errors.h"
#include "core/util/limits.h"

namespace clrun {
namespace {

struct MergeOptions {
  std::vector<std::string> paths;
  ReportOptions report;
  std::optional<std::string> new_baseline;
  bool verbose = false;
};

Report read_and_merge(const std::vector<std::string>& paths) {
  std::vector<NamedReport> parts(paths.size());
  parallel_for(paths.size(), usable_cpus(), [&](size_t i) { parts[i] = {paths[i], read_unless_stale(paths[i])}; });
  return merge_reports(std::move(parts));
}

int merge_and_show(const MergeOptions& options) {
  Report report;
  Outputs outputs = options.report.outputs_of(report);
  outputs.add("--write-baseline", options.new_baseline, [&] { return baseline_text(report); });
  std::vector<std::string> inputs = options.paths;
  if (options.report.baseline) inputs.push_back(*options.report.baseline);
  outputs.require_usable(inputs);

  report = read_and_merge(options.paths);
  flag_slow_devices(report);
  if (options.new_baseline && (!report.run.complete || any_untested(report.findings))) {
    throw UsageError(
        "the run is incomplete, so it makes no baseline; without --write-baseline, this says what it lacks");
  }
  if (options.report.baseline) {
    const Baseline baseline = read_baseline(*options.report.baseline);
    require_comparable(baseline, report.run.level, report.run.seed);
    const auto in_a_missing_shard = [&](const std::string& /*id*/) { return report.run.shards.has_value(); };
    BaselineCheck(baseline, infos_of(report.devices)).apply(report, {wanted_by(report), in_a_missing_shard});
  }
  Console console(outputs.stream_for_people());
  const bool written = deliver(report, outputs, console, options.verbose);
  // Failures are what a baseline is for.
  return options.new_baseline && written ? exit_success : exit_code(report, options.report.strict);
}

Action define_report(CLI::App& flags) {
  auto options = std::make_shared<MergeOptions>();
  flags.add_option("REPORT", options->paths, "Reports of one run, of its shards or of several hosts")
      ->required()
      ->type_name("");
  flags.add_option("--json", options->report.json, "Write the merged report; - is standard output")->type_name("PATH");
  options->report.add_flags(flags);
  flags.add_option("--write-baseline", options->new_baseline, "Write the results as a baseline, and exit 0")
      ->type_name("PATH");
  flags.add_flag("-v,--verbose", options->verbose, "Print every failure in full, known ones too");
  flags.footer(R"(The exit code is the one that a single run with these results would have had.

Examples:
  clrun report clrun-report.json --html report.html
  clrun report clrun-report-*of4.json --json whole.json --junit whole.xml
  clrun report clrun-report.json --write-baseline known.txt)");
  return [options] { return merge_and_show(*options); };
}

[[maybe_unused]] const bool report_added =
    add_command({5, "report", "Merge reports; print them, or write JSON, JUnit, HTML or a baseline", define_report});

}  // namespace
}  // namespace clrun
