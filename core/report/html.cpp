#include "core/report/html.h"

#include <map>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "core/model/json.h"
#include "core/report/figures.h"
#include "core/report/page_text.h"
#include "core/report/pairing.h"
#include "core/util/text.h"

namespace clrun {
namespace {

// A fleet repeats the same messages on every device, so the page holds each once.
class TextTable {
 public:
  size_t number_of(const std::string& text) {
    const auto [entry, is_new] = numbers_.try_emplace(text, texts_.size());
    if (is_new) texts_.push_back(printable_lines(text));
    return entry->second;
  }
  const std::vector<std::string>& texts() const { return texts_; }

 private:
  std::unordered_map<std::string, size_t> numbers_;
  std::vector<std::string> texts_;
};

// page.js reads a result as [id, status, counts against, standing, message, detail, spec, rerun, output].
Json page_result(const Result& result, bool strict, TextTable& table) {
  const Change change = result.baseline.value_or(Change{});
  Json row{table.number_of(result.id), static_cast<int>(result.status)};
  if (result.status == Status::pass && result.message.empty() && !result.baseline) return row;
  row.push_back(result.counts_against(strict) ? 1 : 0);
  row.push_back(static_cast<int>(change.standing));
  for (const std::string* text : {&result.message, &change.detail, &result.spec, &result.rerun, &result.output}) {
    row.push_back(table.number_of(*text));
  }
  return row;
}

Json page_device(const DeviceReport& each, const std::string& label, bool strict, TextTable& table) {
  Json results = Json::array();
  Json accuracy = Json::array();
  Json figures = Json::array();
  Json curves = Json::array();
  for (const Result& result : each.results) {
    results.push_back(page_result(result, strict, table));
    if (const auto& found = result.accuracy; found && found->limit_ulp) {
      accuracy.push_back(
          {table.number_of(result.id), found->worst_ulp, *found->limit_ulp, table.number_of(found->input)});
    }
    Json curve = Json::array();
    for (const Measurement& figure : result.measurements) {
      if (is_rate(figure.unit) && !figure.spread) {
        curve.push_back(figure.value);
      } else {
        figures.push_back({table.number_of(figure_label(result, figure)), figure.value, table.number_of(figure.unit)});
      }
    }
    if (curve.size() > 1) curves.push_back({table.number_of(result.id), std::move(curve)});
  }
  const DeviceInfo& device = each.device;
  return {{"label", printable(label)},
          {"name", printable(device.name)},
          {"driver", printable(device.platform + " " + device.driver_version)},
          {"results", std::move(results)},
          {"accuracy", std::move(accuracy)},
          {"curves", std::move(curves)},
          {"figures", std::move(figures)}};
}

}  // namespace

std::string report_html(const Report& report, bool strict) {
  TextTable table;
  Json data{{"level", name_of(report.run.level)}, {"seed", std::to_string(report.run.seed)},
            {"started", report.run.started},      {"complete", report.run.complete},
            {"baseline", report.run.baseline},    {"exit", exit_code(report, strict)},
            {"statuses", names_of(Status{})},     {"standings", names_of(Standing{})},
            {"findings", report.findings},        {"devices", Json::array()}};
  const std::vector<std::string> labels = short_labels(report);
  for (size_t i = 0; i < labels.size(); ++i)
    data["devices"].push_back(page_device(report.devices[i], labels[i], strict, table));
  data["texts"] = table.texts();

  // With no '<' in it, no text can end the element that holds the data.
  std::string page(page_before_data);
  for (const char letter : json_text(data)) {
    if (letter == '<') {
      page += "\\u003c";
    } else {
      page += letter;
    }
  }
  return page += page_after_data;
}

}  // namespace clrun
