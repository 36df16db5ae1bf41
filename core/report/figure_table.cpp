#include "core/report/figure_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/report/figures.h"
#include "core/report/pairing.h"
#include "core/util/text.h"

namespace clrun {
namespace {

Styled figure_cell(const Result& result, const Measurement& figure) {
  const std::string spread = figure.spread ? fmt::format(" ({:.0f}%)", 100 * *figure.spread / figure.value) : "";
  return {figure_number(figure.value) + spread, result.status == Status::pass ? Style::plain : Style::yellow};
}

struct FigureRow {
  std::string name;
  std::string unit;
  std::vector<Styled> cells;  // for each device
  std::vector<double> values;
};

std::vector<FigureRow> figure_rows(const Report& report) {
  std::vector<FigureRow> rows;
  std::map<std::string, size_t> places;
  for (size_t device = 0; device < report.devices.size(); ++device) {
    for (const Result& result : report.devices[device].results) {
      if (!is_about_health(result)) continue;
      for (const Measurement& figure : result.measurements) {
        const std::string name = figure_label(result, figure);
        const auto [place, is_new] = places.try_emplace(name, rows.size());
        if (is_new) rows.push_back({name, figure.unit, std::vector<Styled>(report.devices.size(), "-")});
        rows[place->second].cells[device] = figure_cell(result, figure);
        rows[place->second].values.push_back(figure.value);
      }
    }
  }
  return rows;
}

}  // namespace

void print_figures(Console& console, const Report& report) {
  constexpr size_t most_columns = 8;
  std::vector<FigureRow> rows = figure_rows(report);
  if (rows.empty()) return;
  const std::vector<std::string> labels = short_labels(report);
  const bool is_fleet = labels.size() > most_columns;
  std::vector<Line> lines{{{is_fleet ? "Figures" : "Figures (spread)", Style::bold}, ""}};
  for (const std::string& title : is_fleet ? std::vector<std::string>{"least", "median", "most"} : labels) {
    lines.front().emplace_back(title, Style::bold);
  }
  for (FigureRow& row : rows) {
    std::sort(row.values.begin(), row.values.end());
    if (is_fleet) {
      row.cells = {figure_number(row.values.front()), figure_number(row.values[row.values.size() / 2]),
                   figure_number(row.values.back())};
    }
    Line& line = lines.emplace_back(Line{row.name, row.unit});
    line.insert(line.end(), row.cells.begin(), row.cells.end());
  }
  console.print();
  console.print_table(lines);
  std::map<std::string, std::vector<std::string>> devices_by_note;
  for (size_t i = 0; i < labels.size(); ++i) {
    for (const Result& result : report.devices[i].results) {
      if (!is_about_health(result) || result.status != Status::pass || result.message.empty()) continue;
      devices_by_note[result.id + ": " + result.message].push_back(labels[i]);
    }
  }
  for (const auto& [note, devices] : devices_by_note) {
    console.print({{"note", Style::dim}, fmt::format(" on {}: {}", list_some(devices, most_columns), note)});
  }
}

}  // namespace clrun
