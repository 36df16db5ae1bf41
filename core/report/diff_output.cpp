#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "core/model/json.h"
#include "core/report/diff.h"
#include "core/util/text.h"

namespace clrun {
namespace {

constexpr size_t tests_shown_of_a_kind = 20;

std::string device_news(const DeviceDiff& device) {
  if (device.before == nullptr) return "the device appeared";
  if (device.now == nullptr) return "the device vanished";
  if (device.before->driver_version == device.now->driver_version) return "";
  return fmt::format("driver {}, was {}", device.now->driver_version, device.before->driver_version);
}

std::string test_news(const TestDiff& test) {
  if (test.now == nullptr || test.difference == Difference::slower) return test.detail;
  std::string news(name_of(test.now->status));
  if (!test.detail.empty()) news += ", " + test.detail;
  return test.difference == Difference::broke ? news + ": " + test.now->message : news;
}

std::string totals_text(const ReportDiff& diff) {
  std::vector<std::string> parts;
  for (const std::string_view name : names_of(Difference{})) {
    if (const size_t count = diff.count(*from_name<Difference>(name)))
      parts.push_back(fmt::format("{} {}", count, name));
  }
  return parts.empty() ? "No test changed" : join(parts, ", ");
}

struct DiffRow {
  Difference difference;
  std::string id;
  std::string news;
};

std::vector<DiffRow> rows_of(const DeviceDiff& device, size_t most_of_a_kind) {
  std::vector<DiffRow> rows;
  for (auto test = device.tests.begin(); test != device.tests.end();) {
    const Difference kind = test->difference;
    const auto end =
        std::find_if(test, device.tests.end(), [&](const TestDiff& each) { return each.difference != kind; });
    for (size_t shown = 0; test != end && shown < most_of_a_kind; ++test, ++shown) {
      rows.push_back({kind, test->id(), test_news(*test)});
    }
    if (test != end) rows.push_back({kind, "", fmt::format("and {} more", end - test)});
    test = end;
  }
  return rows;
}

// A code span, in which nothing is markup and nobody is mentioned. A '|' would still end a table's cell.
std::string markdown_text(std::string_view bytes) {
  constexpr size_t longest = 300;
  std::string text;
  for (const char letter : printable(bytes.substr(0, longest))) {
    text += letter == '`' ? "'" : letter == '|' ? "\u00a6" : std::string(1, letter);
  }
  return text.empty() ? "" : "`" + text + "`";
}

Json result_or_null(const Result* result) { return result != nullptr ? Json(*result) : Json(); }

Json device_or_null(const DeviceInfo* device) {
  Json json = device != nullptr ? Json(*device) : Json();
  if (device != nullptr) json.erase("properties");
  return json;
}

}  // namespace

void print_diff(Console& console, const ReportDiff& diff, bool every_test) {
  for (const std::string& note : diff.notes) console.print({{"note", Style::dim}, ": ", note});
  for (const DeviceDiff& device : diff.devices) {
    const std::string news = device_news(device);
    if (news.empty() && device.tests.empty()) continue;
    console.print({{device.label, Style::bold},
                   news.empty() ? "" : ": ",
                   {news, device.now != nullptr ? Style::plain : Style::red}});
    std::vector<Line> lines;
    for (const DiffRow& row : rows_of(device, every_test ? SIZE_MAX : tests_shown_of_a_kind)) {
      const Style style = row.difference <= Difference::vanished ? Style::red
                          : row.difference == Difference::mended ? Style::green
                                                                 : Style::dim;
      lines.push_back({{fmt::format("  {}", name_of(row.difference)), style}, row.id, row.news});
    }
    console.print_table(lines);
    console.print();
  }
  console.print({{totals_text(diff), diff.has_regression() ? Style::red : Style::green}});
}

std::string diff_markdown(const ReportDiff& diff) {
  // GitHub takes 65,536 characters in a comment.
  constexpr size_t room = 50'000;
  std::string text =
      fmt::format("## clrun: {}\n\n{}.\n", diff.has_regression() ? "regressions" : "no regressions", totals_text(diff));
  for (const std::string& note : diff.notes) text += fmt::format("\nNote: {}\n", markdown_text(note));
  for (const DeviceDiff& device : diff.devices) {
    const std::string news = device_news(device);
    if (news.empty() && device.tests.empty()) continue;
    if (text.size() > room) return text + "\nMore devices changed than fit here.\n";
    text += fmt::format("\n### {}\n", markdown_text(device.label));
    if (!news.empty()) text += fmt::format("\n{}\n", markdown_text(news));
    if (!device.tests.empty()) text += "\n| Change | Test | Detail |\n|---|---|---|\n";
    for (const DiffRow& row : rows_of(device, tests_shown_of_a_kind)) {
      text +=
          fmt::format("| {} | {} | {} |\n", name_of(row.difference), markdown_text(row.id), markdown_text(row.news));
    }
  }
  return text;
}

std::string diff_json(const ReportDiff& diff) {
  Json json{{"regression", diff.has_regression()}, {"notes", diff.notes}};
  for (const std::string_view name : names_of(Difference{})) {
    json["summary"][std::string(name)] = diff.count(*from_name<Difference>(name));
  }
  Json& devices = json["devices"] = Json::array();
  for (const DeviceDiff& device : diff.devices) {
    Json tests = Json::array();
    for (const TestDiff& test : device.tests) {
      tests.push_back({{"id", test.id()},
                       {"change", name_of(test.difference)},
                       {"detail", test.detail},
                       {"old", result_or_null(test.before)},
                       {"new", result_or_null(test.now)}});
    }
    devices.push_back(
        {{"old", device_or_null(device.before)}, {"new", device_or_null(device.now)}, {"tests", std::move(tests)}});
  }
  return json_text(json, 1) + "\n";
}

}  // namespace clrun
