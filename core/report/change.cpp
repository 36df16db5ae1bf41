#include "core/report/change.h"

#include <fmt/core.h>

#include <algorithm>

namespace clrun {
namespace {

int gravity(Status status) {
  switch (status) {
    case Status::warn: return 1;
    case Status::flaky: return 2;
    case Status::fail: return 3;
    case Status::crash:
    case Status::timeout: return 4;
    default: return 0;
  }
}

// Of two results that both have wrong values.
Change compare_failures(const Result& before, const Result& now) {
  const auto judged_values = [](const Result& result) { return !result.widths.empty() || result.accuracy; };
  if (judged_values(before) && !judged_values(now)) return {Standing::grew, "had only some wrong values"};
  const auto was_wrong = [&](unsigned width) { return std::count(before.widths.begin(), before.widths.end(), width); };
  if (!before.widths.empty() && !std::all_of(now.widths.begin(), now.widths.end(), was_wrong)) {
    return {Standing::grew,
            fmt::format("wrong in widths {}, was in {}", widths_text(now.widths), widths_text(before.widths))};
  }
  if (before.accuracy && now.accuracy && now.accuracy->worst_ulp > before.accuracy->worst_ulp) {
    return {Standing::grew,
            fmt::format("worst error {} ULP, was {}", now.accuracy->worst_ulp, before.accuracy->worst_ulp)};
  }
  return {Standing::known};
}

}  // namespace

Status worst_status(const Result& result) {
  if (result.status != Status::flaky) return result.status;
  return from_name<Status>(result.message.substr(0, result.message.find(' '))).value_or(Status::fail);
}

Change compare_results(const Result* before, const Result& now) {
  if (now.status == Status::not_run) return {};
  if (before == nullptr || before->status == Status::not_run) {
    return gravity(now.status) > 0 ? Change{Standing::broke} : Change{};
  }
  const Status was = before->status;
  const auto changed = [&](Standing standing) { return Change{standing, fmt::format("was {}", name_of(was))}; };
  if (now.status == Status::skip) {
    return was == Status::pass || was == Status::warn ? changed(Standing::skipped) : Change{};
  }
  if (now.status == Status::pass) return gravity(was) > 0 ? changed(Standing::mended) : Change{};
  if (was == Status::fail && now.status == Status::fail) return compare_failures(*before, now);
  if (was == now.status) return {Standing::known};
  if (!went_wrong(was)) return changed(Standing::broke);
  if (!went_wrong(now.status)) return changed(Standing::mended);
  return changed(gravity(now.status) <= gravity(worst_status(*before)) ? Standing::known : Standing::grew);
}

std::string widths_text(const std::vector<unsigned>& widths) {
  std::string text;
  for (const unsigned width : widths) text += (text.empty() ? "" : " ") + std::to_string(width);
  return text;
}

}  // namespace clrun
