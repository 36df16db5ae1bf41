#include "core/report/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/model/selector.h"
#include "core/report/failures.h"
#include "core/report/figure_table.h"
#include "core/report/pairing.h"
#include "core/report/progress.h"
#include "core/util/text.h"

namespace clrun {
namespace {

Styled heading(std::string_view text) { return {text, Style::bold}; }

// "12 pass, 1 fail"
std::string counts_text(const Summary& summary) {
  std::vector<std::string> parts;
  for (const std::string_view name : names_of(Status{})) {
    if (const size_t count = summary[*from_name<Status>(name)]) parts.push_back(fmt::format("{} {}", count, name));
  }
  return parts.empty() ? "no results" : join(parts, ", ");
}

Style style_of(const Summary& summary) {
  if (summary.counting_against() > 0) return Style::red;
  if (summary[Status::pass] + summary[Status::skip] < summary.total()) return Style::yellow;
  return summary[Status::pass] > 0 ? Style::green : Style::dim;
}

// For results that come in hundreds with a few reasons. `reason_of` gives nothing for a result that is not meant.
template <class ReasonOf>
void print_reasons(Console& console, const Report& report, std::string_view title, ReasonOf reason_of) {
  constexpr size_t devices_named = 3;
  const std::vector<std::string> labels = short_labels(report);
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> devices_by_line;
  for (size_t i = 0; i < labels.size(); ++i) {
    std::map<std::string, std::vector<const Result*>> by_reason;
    for (const Result& result : report.devices[i].results) {
      if (const std::optional<std::string> reason = reason_of(result)) by_reason[*reason].push_back(&result);
    }
    for (const auto& [reason, results] : by_reason) {
      devices_by_line[{reason, results.size() == 1 ? results[0]->id : counted(results.size(), "test")}].push_back(
          labels[i]);
    }
  }
  if (devices_by_line.empty()) return;
  std::vector<Line> rows;
  rows.reserve(devices_by_line.size());
  for (const auto& [line, devices] : devices_by_line)
    rows.push_back(
        {"  " + list_some(devices, devices_named), line.second, line.first.substr(0, line.first.find('\n'))});
  std::stable_sort(rows.begin(), rows.end(), [](const Line& a, const Line& b) { return a[0].text < b[0].text; });
  console.print();
  console.print({heading(title)});
  console.print_table(rows);
}

void print_what_needs_no_action(Console& console, const Report& report) {
  using Reason = std::optional<std::string>;
  for (const Status status : {Status::skip, Status::not_run}) {
    print_reasons(console, report, status == Status::skip ? "Skipped" : "Not run",
                  [&](const Result& result) { return result.status == status ? Reason(result.message) : Reason(); });
  }
  print_reasons(console, report, "Known from the baseline", [](const Result& result) {
    if (!result.stands(Standing::known)) return Reason();
    return Reason(fmt::format("known {} in {}", name_of(result.status), family_of(result.id)));
  });
  print_reasons(console, report, "Mended, and can leave the baseline", [](const Result& result) {
    // The id keeps each on a line of its own.
    return result.stands(Standing::mended) ? Reason(result.baseline->detail + '\n' + result.id) : Reason();
  });
}

// "31/33 (1 wrong, 1 warn)"
Styled suite_cell(const Summary& summary) {
  const size_t due = summary.total() - summary[Status::skip];
  std::vector<std::string> remarks;
  for (const auto& [count, word] : {std::pair{summary.counting_against(), "wrong"},
                                    {summary.known(), "known"},
                                    {summary.known() > 0 ? 0 : summary[Status::warn], "warn"},
                                    {summary[Status::not_run], "not run"}}) {
    if (count > 0) remarks.push_back(fmt::format("{} {}", count, word));
  }
  const std::string passed = summary.total() == 0 ? "-"
                             : due == 0           ? "skipped"
                                                  : fmt::format("{}/{}", summary[Status::pass], due);
  return {remarks.empty() ? passed : fmt::format("{} ({})", passed, join(remarks, ", ")), style_of(summary)};
}

void print_suite_table(Console& console, const Report& report) {
  std::set<std::string_view> suites;
  std::vector<std::map<std::string_view, Summary>> summaries;
  for (const DeviceReport& device : report.devices) {
    auto& by_suite = summaries.emplace_back();
    for (const Result& result : device.results) {
      suites.insert(suite_of(result.id));
      by_suite[suite_of(result.id)].add(result);
    }
  }
  std::vector<Line> rows{{heading("Passed of run"), ""}};
  for (const std::string_view suite : suites) rows[0].push_back(heading(suite));
  const std::vector<std::string> labels = short_labels(report);
  for (size_t i = 0; i < labels.size(); ++i) {
    const DeviceInfo& device = report.devices[i].device;
    Line& row = rows.emplace_back(Line{labels[i] + " " + device.name, device.driver_version});
    for (const std::string_view suite : suites) row.push_back(suite_cell(summaries[i][suite]));
  }
  console.print();
  console.print_table(rows);
}

}  // namespace

void print_devices(Console& console, std::span<const DeviceInfo> devices) {
  std::vector<Line> rows;
  for (const DeviceInfo& device : devices) {
    rows.push_back(
        {"  " + device.id, name_of(device.type), heading(device.name), device.platform, device.driver_version});
  }
  console.print_table(rows);
}

void print_findings(Console& console, std::span<const Finding> findings) {
  for (const Finding& finding : findings) {
    const Styled label = finding.severity == Severity::note      ? Styled("note", Style::dim)
                         : finding.severity == Severity::problem ? Styled("problem", Style::yellow)
                         : finding.severity == Severity::missing ? Styled("missing", Style::red)
                                                                 : Styled("not tested", Style::red);
    console.print({label, ": ", finding.cause});
    console.print_indented("    ", finding.cure);
  }
}

void print_report(Console& console, const Report& report, bool every_failure) {
  print_what_needs_no_action(console, report);
  print_figures(console, report);
  print_failures(console, report, every_failure);
  if (!report.devices.empty()) print_suite_table(console, report);
  if (!report.findings.empty()) console.print();
  print_findings(console, report.findings);

  const Summary summary = summarize(report);
  console.print();
  console.print(
      {{counts_text(summary), exit_code(report, false) != exit_success ? Style::red : style_of(summary)},
       fmt::format(" on {} in {}", counted(report.devices.size(), "device"), duration_text(report.run.seconds)),
       report.run.baseline.empty()
           ? ""
           : fmt::format("; against the baseline, {} known and {} new", summary.known(), summary.counting_against()),
       {report.run.complete ? "" : "; the run is incomplete", Style::yellow}});
}

}  // namespace clrun
