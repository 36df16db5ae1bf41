#pragma once

#include "core/model/result.h"

namespace clrun {

// For a flaky result, how it went wrong, since it will sometimes do so twice in a row.
Status worst_status(const Result& result);

// `before` is null when nothing is known of the test.
Change compare_results(const Result* before, const Result& now);

// "1 2 16"
std::string widths_text(const std::vector<unsigned>& widths);

}  // namespace clrun
