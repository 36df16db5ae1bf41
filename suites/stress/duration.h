#pragma once

#include "core/testing/test.h"

namespace clrun::stress {

inline double duration_of(const Test& t) {
  constexpr double default_seconds = 10;
  return t.settings().duration_seconds.value_or(default_seconds);
}

}  // namespace clrun::stress
