#pragma once

#include "suites/builtins/engine/suite.h"
#include "suites/builtins/oracles/real_oracle.h"

namespace clrun::builtins {

// The columns of the specification's tables of accuracy.
struct Limits {
  Limit single;
  Limit embedded_single;
  Limit twofold;  // double
  Limit half;
  Limit embedded_half;
};

constexpr Limits ulps(double single, double embedded, double half, double embedded_half) {
  return {{single}, {embedded}, {single}, {half}, {embedded_half}};
}
constexpr Limits always(Limit limit) { return {limit, limit, limit, limit, limit}; }
constexpr Limits exact_limits = always(correctly_rounded);

// Zeros and infinities as operands, and zero as a result: the cases that C99's annex F prescribes for most functions.
bool usual_edges(const Args<Real>& args, Real exact);

// What only a few rows need.
struct Particulars {
  std::string_view expression;  // when it is not a call of `name`
  const Reference* second = nullptr;
  Shape confine = nullptr;
  LimitRule limit_rule = nullptr;
  EdgeRule edge_rule = usual_edges;
  unsigned scalar_form = 0;
  bool either_zero = false;
  bool follows_rounding_mode = false;  // the others round to nearest on any device
  std::array<ExactReference, 2> alternatives{};
  int second_modulus = 0;
};

// A function of floating-point values that works lane by lane.
struct RealRow {
  std::string_view name;

  // A letter for each result, a colon, and one for each operand: `f` is the test's type and `i` is int.
  std::string_view signature;

  const Reference& reference;
  Limits limits;
  Shape harden = nullptr;
  Particulars particulars;
};

// How a row is built and judged besides the usual way.
struct Waivers {
  bool flushes = false;
  bool finite_only = false;
  std::string options;
};

Form form_of(const RealRow& row, const Type& type, const Claims& claims, const Waivers& waivers = {});

}  // namespace clrun::builtins
