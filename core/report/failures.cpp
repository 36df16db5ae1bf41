#include "core/report/failures.h"

#include <fmt/core.h>

#include <map>
#include <tuple>

#include "core/model/selector.h"
#include "core/report/pairing.h"
#include "core/util/text.h"

namespace clrun {
namespace {

// One result, and every device that has it.
struct SharedFailure {
  const Result* result;
  std::vector<std::string> devices;
};

std::vector<SharedFailure> gather_failures(const Report& report, bool with_known) {
  std::vector<SharedFailure> failures;
  std::map<std::tuple<std::string_view, std::string_view, Status, std::string_view>, size_t> places;
  const std::vector<std::string> labels = short_labels(report);
  for (const bool grave : {false, true}) {
    for (size_t i = 0; i < labels.size(); ++i) {
      const DeviceInfo& device = report.devices[i].device;
      for (const Result& result : report.devices[i].results) {
        if (!result.counts_against(true) && !(with_known && result.stands(Standing::known))) continue;
        if (result.counts_against(false) != grave) continue;
        const auto [place, is_first] =
            places.try_emplace({device.device_class, result.id, result.status, result.message}, failures.size());
        if (is_first) failures.push_back({&result});
        failures[place->second].devices.push_back(
            fmt::format("{} ({}{})", labels[i], device.name, result.host.empty() ? "" : " of " + result.host));
      }
    }
  }
  return failures;
}

void print_failure(Console& console, const SharedFailure& failure) {
  constexpr size_t devices_named = 3;
  constexpr size_t output_lines_shown = 5;
  constexpr size_t output_line_length = 200;
  constexpr std::string_view indent = "    ";
  const Result& result = *failure.result;
  console.print();
  console.print(
      {status_word(result), " ", {result.id, Style::bold}, " on " + list_some(failure.devices, devices_named)});
  console.print({indent, result.message});
  if (result.baseline && !result.baseline->detail.empty())
    console.print({indent, "baseline: " + result.baseline->detail});
  const std::vector<std::string> lines = split(result.output, '\n');
  for (size_t i = lines.size() - std::min(lines.size(), output_lines_shown); i < lines.size(); ++i) {
    console.print({indent, {"| " + lines[i].substr(0, output_line_length), Style::dim}});
  }
  if (!result.spec.empty()) console.print({indent, {"spec:  " + result.spec, Style::dim}});
  if (!result.rerun.empty()) console.print({indent, "rerun: " + result.rerun});
}

}  // namespace

void print_failures(Console& console, const Report& report, bool every_failure) {
  constexpr size_t most_in_full = 20;
  constexpr size_t in_full_of_a_family = 2;
  constexpr size_t ids_named = 12;
  const std::vector<SharedFailure> failures = gather_failures(report, every_failure);
  const bool shorten = !every_failure && failures.size() > most_in_full;
  const auto kind_of = [](const SharedFailure& failure) {
    return std::tuple(failure.devices.front(), family_of(failure.result->id), failure.result->counts_against(false));
  };
  bool left_some_out = false;
  for (size_t first = 0, end = 0; first < failures.size(); first = end) {
    std::vector<std::string> others;
    const std::string_view family = family_of(failures[first].result->id);
    for (end = first; end < failures.size() && kind_of(failures[end]) == kind_of(failures[first]); ++end) {
      if (!shorten || end - first < in_full_of_a_family) {
        print_failure(console, failures[end]);
      } else {
        others.push_back(failures[end].result->id.substr(std::min(family.size() + 1, failures[end].result->id.size())));
      }
    }
    if (others.empty()) continue;
    console.print(
        {{fmt::format("{} more in {}/: ", others.size(), family), Style::bold}, list_some(others, ids_named)});
    left_some_out = true;
  }
  if (!left_some_out) return;
  console.print();
  console.print({{"'clrun report -v' with the report's name prints every failure in full.", Style::dim}});
}

}  // namespace clrun
