#include "suites/builtins/converting.h"

#include <cmath>

#include "suites/builtins/oracles/exact_oracle.h"
#include "suites/builtins/oracles/real_oracle.h"
#include "suites/builtins/oracles/rounding.h"

namespace clrun::builtins {
namespace {

// Out of range, a conversion to an unsigned type wraps, and one to a signed type is up to the implementation.
void between_integers(const Conversion& conversion, const std::byte* operands, ExactResults& out) {
  const Type& from = conversion.from;
  from.widen(operands, out.values);
  // With the top bit flipped, unsigned values compare as signed ones.
  const Bits flip = from.is_signed ? 0 : Bits{1} << 63;
  const auto ordered = [flip](Bits value) { return static_cast<int64_t>(value ^ flip); };
  const int64_t low = ordered(std::max(from.lowest(), conversion.to.lowest()));
  const int64_t high = ordered(std::min(from.highest(), conversion.to.highest()));
  const bool always_defined = conversion.saturates || !conversion.to.is_signed;
  fill_lanes(out.defined, [&out, ordered, low, high, always_defined](size_t i) -> Bits {
    return any_holds(always_defined, all_hold(ordered(out.values[i]) >= low, ordered(out.values[i]) <= high));
  });
  if (!conversion.saturates) return;
  fill_lanes(out.values, [&out, ordered, flip, low, high](size_t i) {
    const int64_t value = ordered(out.values[i]);
    return static_cast<Bits>(value < low ? low : value > high ? high : value) ^ flip;
  });
}

// A cast is in range when its whole part is, as in C. For convert_, the operand itself must be.
void floating_to_integer(const Conversion& conversion, const std::byte* operands, ExactResults& out) {
  Lanes<double> values;
  conversion.from.decode(operands, values);
  Lanes<double> wholes;
  round_lanes_to_whole(conversion.rounding.value_or(Rounding::zero), values, wholes);
  const Lanes<double>& ranged = conversion.is_cast ? wholes : values;
  const auto highest = static_cast<Bits>(conversion.to.highest());
  const auto low = static_cast<double>(conversion.to.lowest());
  const auto beyond = static_cast<double>(conversion.to.highest() + 1);
  const double high = std::min(static_cast<double>(highest), std::nextafter(beyond, 0.0));
  const bool settles_nan = conversion.saturates && !conversion.leaves_nan_open;
  const double least = conversion.saturates ? -infinity : low;
  const double most = conversion.saturates ? infinity : high;
  fill_lanes(out.defined, [&, least, most, settles_nan](size_t i) -> Bits {
    return any_holds(settles_nan, all_hold(ranged[i] >= least, ranged[i] <= most));
  });
  // Masks, since a choice between integers that depends on doubles is not vectorised.
  fill_lanes(out.values, [&, highest, low, beyond](size_t i) {
    const double whole = wholes[i];
    const double raised = whole < low ? low : whole;
    const double inside = raised < beyond ? raised : 0;
    const double wrapped = inside - (inside >= 0x1p63 ? 0x1p64 : 0);
    return static_cast<Bits>(static_cast<int64_t>(wrapped)) | (highest & -Bits{whole >= beyond});
  });
}

// The bits below `cut` become a tie, or zero, or one step from either.
Bits near_tie(Bits value, int cut, Random& random) {
  if (cut < 1) return value;
  const Bits half = Bits{1} << (cut - 1);
  const Bits tie_or_zero = random.below(4) == 0 ? 0 : half;
  return (value & ~(2 * half - 1)) + tie_or_zero + random.between(-1, 1);
}

}  // namespace

std::shared_ptr<const Oracle> conversion_oracle(const Conversion& conversion, Arithmetic from, Arithmetic to) {
  const Signature signature{{{&conversion.from}}, {{&conversion.to}}};
  if (!conversion.to.is_floating()) {
    const auto convert = conversion.from.is_floating() ? floating_to_integer : between_integers;
    return exact_oracle(signature, from.flushes, [conversion, convert](const Arrays& in, ExactResults& out) {
      convert(conversion, in[0], out);
    });
  }
  Reference unchanged = without_rounding([](auto args) { return args.x; });
  // The fast path holds operands in doubles.
  if (conversion.from.bits == 64 && !conversion.from.is_floating()) unchanged.fast = nullptr;
  const Arithmetic arithmetic{.flushes = to.flushes, .rounding = conversion.rounding.value_or(to.rounding)};
  return std::make_shared<RealOracle>(
      signature,
      RealRules{
          .references = {unchanged}, .arithmetic = arithmetic, .flushes_operands = from.flushes, .measures = false});
}

void conversion_hard_cases(const Draft& draft) {
  const Type& from = draft.type;
  const Type& to = *draft.signature.results[0].type;
  Random& random = draft.random;
  Bits& value = draft.values[0];
  if (from.is_floating()) {
    const int lowest = std::max(to.is_floating() ? to.min_exponent() - to.precision - 1 : -2, from.min_exponent());
    const int exponent =
        random.between(lowest, std::min(to.is_floating() ? to.max_exponent + 1 : to.bits, from.max_exponent));
    const int last_place = to.is_floating() ? std::max(exponent, to.min_exponent()) - to.precision + 1 : 0;
    value = (random.bits() & ~from.infinity_bits()) |
            (static_cast<Bits>(exponent + from.max_exponent) << (from.precision - 1));
    value = near_tie(value, std::min(last_place - exponent, 0) + from.precision - 1, random);
  } else {
    const int length = random.between(1, to.is_floating() ? from.bits : std::min(from.bits, to.bits + 1));
    value = (random.bits() | (Bits{1} << 63)) >> (64 - length);
    if (to.is_floating()) value = near_tie(value, length - to.precision, random);
    if (from.is_signed && random.below(2) == 0) value = -value;
  }
  value &= from.mask();
}

}  // namespace clrun::builtins
