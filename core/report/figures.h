#pragma once

#include <optional>
#include <string>

#include "core/model/report.h"

// Judging and naming what tests measured.
namespace clrun {

bool is_about_health(const Result& result);

// A rate is better when it is higher, and a time when it is lower.
bool is_rate(std::string_view unit);

// "global-read", or "stress/memory rate"
std::string figure_label(const Result& result, const Measurement& figure);

// "3012", and "3012 GB/s"
std::string figure_number(double value);
std::string figure_text(double value, std::string_view unit);

// What the user demands of a figure: at least this much of a rate, or at most this much of a time.
struct FigureLimit {
  std::string id;
  double value = 0;
  std::string flag;  // that set it
};

// Fails a result that misses its limit, or has no figure to meet it with. Says whether it did.
bool hold_to(const FigureLimit& limit, Result& result);

// Says how a figure of `now` is worse than in `before`, if by more than the noise.
std::optional<std::string> figure_drop(const Result& before, const Result& now);

// Gives `warn` to each result whose figure is worse than on the other devices of its model.
void flag_slow_devices(Report& report);

}  // namespace clrun
