#pragma once

#include <string_view>

namespace clrun {

std::string_view tool_version();

}  // namespace clrun
