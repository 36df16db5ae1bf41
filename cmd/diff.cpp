#include "core/report/diff.h"

#include "cmd/command.h"
#include "cmd/outputs.h"
#include "core/report/journal.h"
#include "core/report/json_report.h"
#include "core/report/terminal.h"

namespace clrun {
namespace {

struct DiffOptions {
  std::string old_path;
  std::string new_path;
  std::optional<std::string> json;
  std::optional<std::string> markdown;
  bool strict = false;
  bool verbose = false;
};

int compare_reports(const DiffOptions& options) {
  ReportDiff diff;
  Outputs outputs;
  outputs.add("--json", options.json, [&] { return diff_json(diff); });
  outputs.add("--markdown", options.markdown, [&] { return diff_markdown(diff); });
  outputs.require_usable({options.old_path, options.new_path});

  const Report before = read_report(options.old_path);
  const Report now = read_unless_stale(options.new_path);
  diff = diff_reports(before, now, options.strict);
  std::vector<Finding> untested = outputs.write();
  std::copy_if(now.findings.begin(), now.findings.end(), std::back_inserter(untested),
               [](const Finding& finding) { return finding.severity == Severity::untested; });
  Console console(outputs.stream_for_people());
  print_diff(console, diff, options.verbose);
  print_findings(console, untested);
  outputs.print_written(console);
  return !untested.empty() ? exit_untested : diff.has_regression() ? exit_failure : exit_success;
}

Action define_diff(CLI::App& flags) {
  auto options = std::make_shared<DiffOptions>();
  flags.add_option("OLD", options->old_path, "The earlier report")->required()->type_name("");
  flags.add_option("NEW", options->new_path, "The later report")->required()->type_name("");
  flags.add_option("--json", options->json, "Write every difference as JSON; - is standard output")->type_name("PATH");
  flags.add_option("--markdown", options->markdown, "Write a summary for a pull request; - is standard output")
      ->type_name("PATH");
  flags.add_flag("--strict", options->strict, "Count a new warning as broken");
  flags.add_flag("-v,--verbose", options->verbose, "Print every test that differs, not the first 20 of each kind");
  flags.footer(
      R"(The exit code is 1 when a test broke, a figure dropped beyond the noise, or a test or a device vanished.
It is 3 when NEW says that something went untested.

Examples:
  clrun diff before.json after.json
  clrun diff main.json branch.json --markdown - >>"$GITHUB_STEP_SUMMARY")");
  return [options] { return compare_reports(*options); };
}

[[maybe_unused]] const bool diff_added =
    add_command({6, "diff", "Say what broke, was mended, appeared or vanished between two reports", define_diff});

}  // namespace
}  // namespace clrun
