#include "suites/builtins/oracles/multiprecision.h"

#include <cmath>

namespace clrun::builtins {
namespace {

constexpr mpfr_prec_t real_precision = std::numeric_limits<Real>::digits;

// Far outside every OpenCL type, and well inside a Real.
constexpr mpfr_exp_t furthest_exponent = 8000;

// MPFR keeps constants such as pi for each thread, and judging threads come and go.
struct CacheRelease {
  ~CacheRelease() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
};

}  // namespace

BigFloat::BigFloat() {
  static thread_local const CacheRelease release;
  mpfr_custom_init_set(number_, MPFR_NAN_KIND, 0, real_precision, limbs_.data());
}

BigFloat::BigFloat(Real value) : BigFloat() { mpfr_set_ld(number_, value, MPFR_RNDN); }

Real BigFloat::rounded_to_odd(int ternary) {
  const bool is_regular = mpfr_regular_p(number_);
  if (!is_regular && ternary == 0) return mpfr_get_d(number_, MPFR_RNDZ);
  const Real sign = mpfr_signbit(number_) ? -1 : 1;
  if (!is_regular || mpfr_get_exp(number_) < -furthest_exponent) return std::ldexp(sign, -furthest_exponent);
  if (mpfr_get_exp(number_) > furthest_exponent) return std::ldexp(sign, furthest_exponent);
  if (ternary != 0 && mpfr_min_prec(number_) < real_precision) (sign > 0 ? mpfr_nextabove : mpfr_nextbelow)(number_);
  return mpfr_get_ld(number_, MPFR_RNDZ);
}

}  // namespace clrun::builtins
