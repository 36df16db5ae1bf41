#pragma once

#include "suites/builtins/engine/suite.h"

namespace clrun::builtins {

// The first problem of a test, such as "math/sin/float".
inline Problem main_problem(const std::string& test, const Claims& claims = {}, Level level = Level::quick,
                            uint64_t seed = 1) {
  registry();
  Setting setting{claims, level, Random(seed)};
  std::vector<Problem> problems;
  plans().at("builtins/" + test)(setting, problems);
  return problems.front();
}

inline Claims flushing_claims() {
  Claims claims;
  claims.floating.fill({.flushes = true});
  return claims;
}

}  // namespace clrun::builtins
