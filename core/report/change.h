#pragma once

#include "core/model/result.h"

namespace clrun {

// `before` is null when nothing is known of the test.
Change compare_results(const Result* before, const Result& now);

// "1 2 16"
std::string widths_text(const std::vector<unsigned>& widths);

}  // namespace clrun
