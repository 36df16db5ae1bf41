#pragma once

#include <mpfr.h>

#include "suites/builtins/oracles/reference.h"

namespace clrun::builtins {

// An MPFR number as precise as a Real, on the stack.
class BigFloat {
 public:
  BigFloat();
  explicit BigFloat(Real value);
  BigFloat(const BigFloat&) = delete;
  BigFloat& operator=(const BigFloat&) = delete;

  mpfr_ptr get() { return number_; }

  // For a number that an operation rounded towards zero, with that operation's ternary value.
  Real rounded_to_odd(int ternary);

 private:
  std::array<mp_limb_t, sizeof(Real) / sizeof(mp_limb_t)> limbs_{};
  mpfr_t number_;
};

// An MPFR function of one to three numbers.
template <class... Parameters, class... Operands>
Real exactly(int (*function)(mpfr_ptr, Parameters...), Operands... operands) {
  BigFloat result;
  return result.rounded_to_odd(function(result.get(), BigFloat(operands).get()..., MPFR_RNDZ));
}

// The exact reference that is an MPFR function.
template <auto function>
Real by_mpfr(const Args<Real>& args) {
  if constexpr (std::is_invocable_v<decltype(function), mpfr_ptr, mpfr_srcptr, mpfr_rnd_t>) {
    return exactly(function, args.x);
  } else if constexpr (std::is_invocable_v<decltype(function), mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t>) {
    return exactly(function, args.x, args.y);
  } else {
    return exactly(function, args.x, args.y, args.z);
  }
}

}  // namespace clrun::builtins
