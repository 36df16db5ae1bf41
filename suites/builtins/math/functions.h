#pragma once

#include "suites/builtins/math/row.h"

namespace clrun::builtins {

std::span<const RealRow> math_rows();

// The row of a math function, for its less accurate versions to start from.
const RealRow& math_row(std::string_view name);

}  // namespace clrun::builtins
