#pragma once

#include "suites/builtins/engine/forms.h"

namespace clrun::builtins {

struct Conversion {
  const Type& from;
  const Type& to;
  std::optional<Rounding> rounding;  // none for the default
  bool saturates = false;
  bool is_cast = false;
  bool leaves_nan_open = false;
};

// Judges a conversion. `from` and `to` say how the device computes with each type.
std::shared_ptr<const Oracle> conversion_oracle(const Conversion& conversion, Arithmetic from, Arithmetic to);

// Values in the destination's range, at its ends, and on or next to the ties between its values.
void conversion_hard_cases(const Draft& draft);

}  // namespace clrun::builtins
