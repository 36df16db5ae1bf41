#include "cmd/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/report/html.h"
#include "core/report/json_report.h"
#include "core/report/junit.h"
#include "core/report/terminal.h"
#include "core/util/errors.h"
#include "core/util/files.h"

namespace clrun {
namespace {

bool is_same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  if (is_standard_output(a) || is_standard_output(b)) return is_standard_output(a) && is_standard_output(b);
  std::error_code ignored;
  if (fs::is_other(a, ignored)) return false;
  return fs::equivalent(a, b, ignored) || fs::weakly_canonical(fs::absolute(a, ignored), ignored) ==
                                              fs::weakly_canonical(fs::absolute(b, ignored), ignored);
}

}  // namespace

void Outputs::add(std::string flag, const std::optional<std::string>& path, std::function<std::string()> make) {
  if (path) outputs_.push_back({std::move(flag), *path, std::move(make)});
}

void Outputs::require_usable(const std::vector<std::string>& inputs) const {
  for (auto output = outputs_.begin(); output != outputs_.end(); ++output) {
    require_writable(output->path);
    for (const std::string& input : inputs) {
      if (!is_same_file(output->path, input)) continue;
      throw UsageError(
          fmt::format("{} is an input, and would be written over: give {} another path", input, output->flag));
    }
    for (auto other = outputs_.begin(); other != output; ++other) {
      if (!is_same_file(output->path, other->path)) continue;
      throw UsageError(fmt::format("{} and {} both go to {}", other->flag, output->flag, output->path));
    }
  }
}

FILE* Outputs::stream_for_people() const {
  const auto takes_it = [](const Output& output) { return is_standard_output(output.path); };
  return std::any_of(outputs_.begin(), outputs_.end(), takes_it) ? stderr : stdout;
}

std::vector<Finding> Outputs::write() {
  std::vector<Finding> failures;
  for (Output& output : outputs_) {
    try {
      write_whole_file(output.path, output.make());
      output.written = true;
    } catch (const std::system_error& error) {
      failures.push_back({Severity::untested, error.what()});
    }
  }
  return failures;
}

void Outputs::print_written(Console& console) const {
  for (const Output& output : outputs_) {
    if (output.written && !is_standard_output(output.path)) console.print({"Wrote ", output.path});
  }
}

void ReportOptions::add_flags(CLI::App& flags) {
  flags.add_option("--junit", junit, "Write JUnit XML")->type_name("PATH");
  flags.add_option("--html", html, "Write one HTML page that needs no network")->type_name("PATH");
  flags
      .add_option("--baseline", baseline, "Known results, as a report or as 'id,Status' lines; only what is new fails")
      ->type_name("FILE");
  flags.add_flag("--strict", strict, "Count a warning as a failure");
}

Outputs ReportOptions::outputs_of(const Report& report) const {
  Outputs outputs;
  outputs.add("--json", json, [&report] { return report_json(report); });
  outputs.add("--junit", junit, [&report, this] { return report_junit(report, strict); });
  outputs.add("--html", html, [&report, this] { return report_html(report, strict); });
  return outputs;
}

bool deliver(Report& report, Outputs& outputs, Console& console, bool every_failure) {
  const std::vector<Finding> failures = outputs.write();
  report.findings.insert(report.findings.end(), failures.begin(), failures.end());
  print_report(console, report, every_failure);
  outputs.print_written(console);
  return failures.empty();
}

}  // namespace clrun
