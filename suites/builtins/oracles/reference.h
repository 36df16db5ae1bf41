#pragma once

#include "suites/builtins/engine/types.h"

namespace clrun::builtins {

// The operands of one case. An integer operand is here as a number too.
template <class Number>
struct Args {
  Number x, y, z;
  const Type* type;  // of the first
  bool flushes = false;
};

struct RealOperands {
  Lanes<double> x, y, z;
  const Type* type;
};

// The infinitely precise result, or that result rounded to odd, which no comparison with a narrower number can tell
// from it.
using ExactReference = Real (*)(const Args<Real>&);

using FastReference = void (*)(const RealOperands&, Lanes<double>&);

// What a function should return.
struct Reference {
  ExactReference exact = nullptr;
  FastReference fast = nullptr;  // without one, every case goes to `exact`

  // In ULP of a double. With 0, rounding the fast result to the type gives the correctly rounded one.
  double fast_error = 0;
};

// A fast reference from a function of one case's Args.
template <class Function>
constexpr FastReference lanewise(Function /*unused*/) {
  return [](const RealOperands& in, Lanes<double>& out) {
    fill_lanes(out, [&in](size_t i) { return Function{}(Args<double>{in.x[i], in.y[i], in.z[i], in.type}); });
  };
}

// Both references from a generic function that never rounds.
template <class Function>
constexpr Reference without_rounding(Function function) {
  return {[](const Args<Real>& args) -> Real { return Function{}(args); }, lanewise(function)};
}

}  // namespace clrun::builtins
