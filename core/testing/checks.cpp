#include "core/testing/checks.h"

#include <algorithm>
#include <cmath>
#include <exception>
#include <limits>

#include "core/testing/parallel.h"
#include "core/util/text.h"

namespace clrun {
namespace {

constexpr size_t longest_message = 2000;

std::string with_details(std::string_view message, const std::vector<std::string>& details) {
  return details.empty() ? std::string(message) : fmt::format("{} ({})", message, join(details, "; "));
}

}  // namespace

Checks::Scope::Scope(Checks& checks, std::string text, unsigned width)
    : checks_(checks),
      depth_(checks.scopes_.size()),
      outer_width_(std::exchange(checks.width_, width)),
      exceptions_at_start_(std::uncaught_exceptions()) {
  publish_scope(text);
  checks_.scopes_.push_back(std::move(text));
}

Checks::Scope::~Scope() {
  // An error that ends the test is reported after its scopes have gone, and should still name them.
  if (std::uncaught_exceptions() > exceptions_at_start_) return;
  checks_.scopes_.resize(depth_);
  checks_.width_ = outer_width_;
  publish_scope(depth_ > 0 ? std::string_view(checks_.scopes_.back()) : "");
}

bool Checks::expect_blocks(size_t count, size_t block, const std::function<Mismatches(size_t, size_t)>& judge) {
  std::vector<Mismatches> found((count + block - 1) / block);
  parallel_for(found.size(), threads_,
               [&](size_t i) { found[i] = judge(i * block, std::min(count, (i + 1) * block)); });
  bool all_right = true;
  for (size_t i = 0; i < found.size(); ++i) all_right &= record(std::min(block, count - i * block), found[i]);
  return all_right;
}

void Checks::warn(std::string_view message) { warnings_.push_back(with_details(message, scopes_)); }

void Checks::report_accuracy(Accuracy accuracy) {
  // JSON has no infinity.
  if (!std::isfinite(accuracy.worst_ulp)) accuracy.worst_ulp = std::numeric_limits<double>::max();
  if (!result_.accuracy || accuracy.worst_ulp > result_.accuracy->worst_ulp) result_.accuracy = std::move(accuracy);
}

bool Checks::record(uint64_t count, const Mismatches& found) {
  result_.checked += count - found.undefined;
  if (found.count > 0) note_wrong(found);
  return found.count == 0;
}

void Checks::note_wrong(const Mismatches& found) {
  if (check_observer != nullptr) check_observer->went_wrong(found.first);
  if (!failed()) {
    failure_ = found.first.substr(0, longest_message);
    failure_scopes_ = scopes_;
  }
  result_.wrong += found.count;
  std::vector<unsigned>& widths = result_.widths;
  const auto place = std::lower_bound(widths.begin(), widths.end(), width_);
  if (width_ != 0 && (place == widths.end() || *place != width_)) widths.insert(place, width_);
}

Result Checks::verdict() const {
  Result result = result_;
  if (failed()) {
    std::vector<std::string> details = failure_scopes_;
    if (result.wrong > 1) details.push_back(fmt::format("{} values wrong", result.wrong));
    result.status = Status::fail;
    result.message = with_details(failure_, details);
  } else if (!warnings_.empty()) {
    result.status = Status::warn;
    result.message = join(warnings_, "; ").substr(0, longest_message);
  } else if (result.checked == 0) {
    result.status = Status::fail;
    result.message = "the test checked nothing, which is a fault in clrun";
  } else {
    result.status = Status::pass;
    result.message = note_;
  }
  return result;
}

}  // namespace clrun
