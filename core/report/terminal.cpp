#include "core/report/terminal.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "core/model/selector.h"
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
  if (summary.gone_wrong() > 0) return Style::red;
  if (summary[Status::not_run] + summary[Status::warn] > 0) return Style::yellow;
  return summary[Status::pass] > 0 ? Style::green : Style::dim;
}

// For skipped and unreached tests, which come in hundreds with a few reasons.
void print_reasons(Console& console, const Report& report, Status status, std::string_view title) {
  std::vector<Line> rows;
  for (const DeviceReport& device : report.devices) {
    std::map<std::string_view, std::vector<const Result*>> by_reason;
    for (const Result& result : device.results) {
      if (result.status == status) by_reason[result.message].push_back(&result);
    }
    for (const auto& [reason, results] : by_reason) {
      rows.push_back(
          {"  " + device.device.id, results.size() == 1 ? results[0]->id : counted(results.size(), "test"), reason});
    }
  }
  if (rows.empty()) return;
  console.print();
  console.print({heading(title)});
  console.print_table(rows);
}

void print_failure(Console& console, const DeviceInfo& device, const Result& result) {
  constexpr size_t output_lines_shown = 5;
  constexpr size_t output_line_length = 200;
  constexpr std::string_view indent = "    ";
  console.print();
  console.print({{name_of(result.status), style_of(result.status)},
                 " ",
                 heading(result.id),
                 fmt::format(" on {} ({})", device.id, device.name)});
  console.print({indent, result.message});
  const std::vector<std::string> lines = split(result.output, '\n');
  for (size_t i = lines.size() - std::min(lines.size(), output_lines_shown); i < lines.size(); ++i) {
    console.print({indent, {"| " + lines[i].substr(0, output_line_length), Style::dim}});
  }
  if (!result.spec.empty()) console.print({indent, {"spec:  " + result.spec, Style::dim}});
  if (!result.rerun.empty()) console.print({indent, "rerun: " + result.rerun});
}

void print_suite_table(Console& console, const Report& report) {
  std::set<std::string_view> suites;
  std::vector<std::map<std::string_view, Summary>> summaries;
  for (const DeviceReport& device : report.devices) {
    auto& by_suite = summaries.emplace_back();
    for (const Result& result : device.results) {
      suites.insert(suite_of(result.id));
      by_suite[suite_of(result.id)].add(result.status);
    }
  }
  std::vector<Line> rows{{heading("Passed of run"), ""}};
  for (const std::string_view suite : suites) rows[0].push_back(heading(suite));
  for (size_t i = 0; i < report.devices.size(); ++i) {
    const DeviceInfo& device = report.devices[i].device;
    Line& row = rows.emplace_back(Line{device.id + " " + device.name, device.driver_version});
    for (const std::string_view suite : suites) {
      const Summary& summary = summaries[i][suite];
      const size_t due = summary.total() - summary[Status::skip];
      const std::string wrong = summary.gone_wrong() > 0 ? fmt::format(" ({} wrong)", summary.gone_wrong()) : "";
      row.emplace_back(due == 0 ? "skipped" : fmt::format("{}/{}{}", summary[Status::pass], due, wrong),
                       style_of(summary));
    }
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
                                                                 : Styled("not tested", Style::red);
    console.print({label, ": ", finding.cause});
    console.print_indented("    ", finding.cure);
  }
}

void print_report(Console& console, const Report& report) {
  print_reasons(console, report, Status::skip, "Skipped");
  print_reasons(console, report, Status::not_run, "Not run");
  for (const bool failures : {false, true}) {
    for (const DeviceReport& device : report.devices) {
      for (const Result& result : device.results) {
        if (failures ? went_wrong(result.status) : result.status == Status::warn) {
          print_failure(console, device.device, result);
        }
      }
    }
  }
  if (!report.devices.empty()) print_suite_table(console, report);
  if (!report.findings.empty()) console.print();
  print_findings(console, report.findings);

  const Summary summary = summarize(report);
  console.print();
  console.print(
      {{counts_text(summary), any_untested(report.findings) ? Style::red : style_of(summary)},
       fmt::format(" on {} in {}", counted(report.devices.size(), "device"), duration_text(report.run.seconds)),
       {report.run.complete ? "" : "; the run is incomplete", Style::yellow}});
}

}  // namespace clrun
