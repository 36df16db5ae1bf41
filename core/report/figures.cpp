#include "core/report/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "core/model/selector.h"

namespace clrun {
namespace {

// The one that can be compared between runs. Others, such as a rate at one moment, have no spread.
const Measurement* main_figure(const Result& result) {
  const bool has_one = !result.measurements.empty() && result.measurements.front().spread && !went_wrong(result.status);
  return has_one ? &result.measurements.front() : nullptr;
}

bool is_worse_than(const Measurement& figure, const Measurement& usual) {
  // Runs differ by more than the samples of one run do, and short times most of all.
  const double share = is_rate(figure.unit) ? 0.1 : 0.5;
  const double noise = share * usual.value + *usual.spread + *figure.spread;
  return is_rate(figure.unit) ? figure.value < usual.value - noise : figure.value > usual.value + noise;
}

void flag_slow_twins(std::vector<Result*> twins) {
  const bool of_rates = is_rate(main_figure(*twins.front())->unit);
  std::sort(twins.begin(), twins.end(), [&](const Result* a, const Result* b) {
    return of_rates ? main_figure(*a)->value > main_figure(*b)->value : main_figure(*a)->value < main_figure(*b)->value;
  });
  // Of two, the better one is the measure.
  const Measurement& usual = *main_figure(*twins[(twins.size() - 1) / 2]);
  for (Result* result : twins) {
    const Measurement& figure = *main_figure(*result);
    if (result->status != Status::pass || !is_worse_than(figure, usual)) continue;
    result->status = Status::warn;
    result->message =
        fmt::format("slower than others of its model: {}, where the median of {} is {}",
                    figure_text(figure.value, figure.unit), twins.size(), figure_text(usual.value, usual.unit));
  }
}

}  // namespace

bool is_about_health(const Result& result) { return measures_health(suite_of(result.id)); }

std::string figure_number(double value) {
  return value >= 1000 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

bool is_rate(std::string_view unit) { return unit.ends_with("/s"); }

std::string figure_label(const Result& result, const Measurement& figure) {
  return result.id.ends_with("/" + figure.name) ? figure.name : result.id + " " + figure.name;
}

std::string figure_text(double value, std::string_view unit) {
  return fmt::format("{} {}", figure_number(value), unit);
}

bool hold_to(const FigureLimit& limit, Result& result) {
  if (result.id != limit.id || went_wrong(result.status) || result.status == Status::not_run) return false;
  const Measurement* figure = main_figure(result);
  if (figure == nullptr) {
    result.message = "there is no figure to meet the limit with: " + result.message;
  } else if (is_rate(figure->unit) ? figure->value < limit.value : figure->value > limit.value) {
    result.message = fmt::format("{} is {}, expected at {} {}", figure->name, figure_text(figure->value, figure->unit),
                                 is_rate(figure->unit) ? "least" : "most", limit.value);
  } else {
    return false;
  }
  result.status = Status::fail;
  return true;
}

std::optional<std::string> figure_drop(const Result& before, const Result& now) {
  const Measurement* earlier = main_figure(before);
  const Measurement* later = main_figure(now);
  if (earlier == nullptr || later == nullptr || earlier->unit != later->unit) return std::nullopt;
  if (!is_about_health(now) || !is_worse_than(*later, *earlier)) return std::nullopt;
  return fmt::format("{}, was {}", figure_text(later->value, later->unit), figure_text(earlier->value, earlier->unit));
}

void flag_slow_devices(Report& report) {
  // A CPU's class leaves out its model, and its name does not.
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, std::vector<Result*>> twins;
  for (DeviceReport& each : report.devices) {
    for (Result& result : each.results) {
      if (main_figure(result) == nullptr || !is_about_health(result)) continue;
      twins[{each.device.device_class, each.device.name, result.id}].push_back(&result);
    }
  }
  for (const auto& [model, results] : twins) flag_slow_twins(results);
  for (DeviceReport& each : report.devices) {
    for (Result& result : each.results) {
      if (result.status != Status::warn || !result.rerun.empty()) continue;
      result.rerun = fmt::format("clrun --no-json -d {} {}", each.device.id, result.id);
    }
  }
}

}  // namespace clrun
