#include "suites/builtins/oracles/rounding.h"

namespace clrun::builtins {

void round_lanes_to_whole(Rounding rounding, const Lanes<double>& values, Lanes<double>& out) {
  switch (rounding) {
    case Rounding::nearest: return fill_lanes(out, [&](size_t i) { return std::nearbyint(values[i]); });
    case Rounding::zero: return fill_lanes(out, [&](size_t i) { return std::trunc(values[i]); });
    case Rounding::up: return fill_lanes(out, [&](size_t i) { return std::ceil(values[i]); });
    case Rounding::down: return fill_lanes(out, [&](size_t i) { return std::floor(values[i]); });
  }
}

void round_lanes(const Type& type, Rounding rounding, const Lanes<double>& values, Lanes<double>& out) {
  if (&type == &double_type) {
    out = values;
    return;
  }
  if (&type == &float_type && rounding == Rounding::nearest) {
    return fill_lanes(out, [&](size_t i) { return static_cast<double>(static_cast<float>(values[i])); });
  }
  const auto last_place = [low = type.min_exponent(), high = type.max_exponent, bits = type.precision](double value) {
    return std::clamp<int64_t>((std::bit_cast<int64_t>(std::fabs(value)) >> 52) - 1023, low, high) - bits + 1;
  };
  fill_lanes(out, [&, last_place](size_t i) { return values[i] * power_of_two(-last_place(values[i])); });
  round_lanes_to_whole(rounding, out, out);
  const double largest = type.largest();
  const double above = rounding == Rounding::nearest || rounding == Rounding::up ? infinity : largest;
  const double below = rounding == Rounding::nearest || rounding == Rounding::down ? -infinity : -largest;
  fill_lanes(out, [&, last_place, largest, above, below](size_t i) {
    const double value = values[i];
    const double rounded = out[i] * power_of_two(last_place(value));
    const double bounded = rounded > largest ? above : rounded < -largest ? below : rounded;
    return std::fabs(value) == infinity ? value : bounded;
  });
}

}  // namespace clrun::builtins
