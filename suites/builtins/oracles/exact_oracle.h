#pragma once

#include <functional>
#include <memory>

#include "suites/builtins/engine/oracle.h"

namespace clrun::builtins {

struct ExactResults {
  Lanes<Bits> values;   // bits above the type's are ignored
  Lanes<Bits> defined;  // 1 or 0
};

// For a function whose one result has exactly one right bit pattern. `reference` gives those of a block.
std::shared_ptr<const Oracle> exact_oracle(Signature signature, bool flushes_operands,
                                           std::function<void(const Arrays&, ExactResults&)> reference);

// The operands of one case, as numbers. Those of a floating-point type are their bits.
struct Integers {
  Wide x, y, z, w;
  const Type& type;  // of the first
};

// Is what an IntegerReference returns where the result is undefined.
constexpr Wide no_result = Wide{1} << 126;

using IntegerReference = Wide (*)(const Integers&);

std::shared_ptr<const Oracle> integer_oracle(const Signature& signature, IntegerReference reference);

// For an exact function that works across the lanes of a vector. `reference` gives the results of one case.
std::shared_ptr<const Oracle> lanes_oracle(Signature signature, std::function<Values(const Values&)> reference);

}  // namespace clrun::builtins
