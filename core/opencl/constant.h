#pragma once

#include <cstdint>
#include <string_view>

namespace clrun {

struct NamedConstant {
  int64_t value;
  std::string_view name;
};

}  // namespace clrun

#define CLRUN_NAMED(constant) (::clrun::NamedConstant{constant, #constant})
