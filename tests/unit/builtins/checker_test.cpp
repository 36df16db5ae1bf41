// The checker, just inside and just outside each kind of limit.
#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>

#include "suites/builtins/oracles/tolerance.h"

namespace clrun::builtins {
namespace {

constexpr Real last_place = FLT_EPSILON;  // of the floats from 1 to 2

bool allows(Real result, const Expected& expected, const Type& type = float_type) {
  const Bits bits = type.from_double(static_cast<double>(result));
  EXPECT_TRUE(type.real(bits) == result || std::isnan(result)) << "the type does not hold " << result;
  return judge_value(type, bits, expected).kind == Verdict::right;
}

TEST(Checker, CountsUlpsFromTheExactResult) {
  for (const Type* type : floating_types) {
    const Real unit = type->epsilon();
    const Real hair = unit / 1024;
    for (const Real side : {-1, 1}) {
      const Real result = 1.5 + side * 3 * unit;
      EXPECT_TRUE(allows(result, {1.5 + side * unit / 2, {2.5}}, *type));
      EXPECT_FALSE(allows(result, {1.5 + side * (unit / 2 - hair), {2.5}}, *type));
    }
  }
}

TEST(Checker, TakesTheSmallerUlpAtAPowerOfTwo) {
  EXPECT_TRUE(allows(1 + 2 * last_place, {1, {4}}));
  EXPECT_FALSE(allows(1 + 3 * last_place, {1, {4}}));
  EXPECT_TRUE(allows(1 + 4 * last_place, {1 + last_place / 1024, {4}}));
}

TEST(Checker, KeepsTheUlpOfSubnormals) {
  EXPECT_TRUE(allows(3 * FLT_TRUE_MIN, {0x1p-400L, {3}}));
  EXPECT_FALSE(allows(4 * FLT_TRUE_MIN, {0x1p-400L, {3}}));
}

TEST(Checker, AllowsOverflowOnlyWithinTheLimit) {
  const Real unit = 0x1p104L;
  EXPECT_TRUE(allows(infinity, {FLT_MAX - 2 * unit, {3}}));
  EXPECT_FALSE(allows(infinity, {FLT_MAX - 2.01L * unit, {3}}));
  EXPECT_FALSE(allows(-infinity, {0x1p200L, {3}}));
  EXPECT_FALSE(allows(FLT_MAX, {0x1p200L, {3}}));
  EXPECT_FALSE(allows(FLT_MAX, {infinity, {3}}));
}

TEST(Checker, WantsTheOneCorrectlyRoundedResult) {
  const Real above = 1 + last_place;
  const Real tie = 1 + last_place / 2;
  const auto rounds_to = [&](Real exact, Rounding rounding, Real right, Real wrong) {
    return allows(right, {exact, correctly_rounded, rounding}) && !allows(wrong, {exact, correctly_rounded, rounding});
  };
  EXPECT_TRUE(rounds_to(tie, Rounding::nearest, 1, above));
  EXPECT_TRUE(rounds_to(tie + 0x1p-60L, Rounding::nearest, above, 1));
  EXPECT_TRUE(rounds_to(-above + 0x1p-60L, Rounding::zero, -1, -above));
  EXPECT_TRUE(rounds_to(1 + 0x1p-60L, Rounding::up, above, 1));
  EXPECT_TRUE(rounds_to(-1 - 0x1p-60L, Rounding::down, -above, -1));
  EXPECT_TRUE(rounds_to(0x1p200L, Rounding::zero, FLT_MAX, infinity));
  EXPECT_TRUE(rounds_to(-0x1p-200L, Rounding::nearest, -0.0, 0.0));
}

TEST(Checker, TakesTheLargerOfAnAbsoluteAndARelativeLimit) {
  const Expected expected{1.5, {.ulps = 2, .absolute = 0x1p-11}};
  EXPECT_TRUE(allows(1.5 + 0x1p-11, expected));
  EXPECT_FALSE(allows(1.5 + 0x1p-11 + last_place, expected));
  EXPECT_TRUE(allows(0x1.8p23 + 2, {0x1.8p23, expected.limit}));
  EXPECT_FALSE(allows(0x1.8p23 + 3, {0x1.8p23, expected.limit}));
}

TEST(Checker, GivesAPrescribedResultNoSlack) {
  EXPECT_FALSE(allows(1 + last_place, {.exact = 1, .limit = {4}, .prescribed = true}));
  EXPECT_FALSE(allows(0.0, {.exact = -0.0, .limit = {4}, .prescribed = true}));
  EXPECT_TRUE(allows(0.0, {.exact = -0.0, .limit = {4}, .prescribed = true, .either_zero = true}));
  EXPECT_TRUE(allows(0.0, {-0.0, {4}}));
}

TEST(Checker, MatchesANanWithAnyNanAndNothingElse) {
  EXPECT_TRUE(allows(-not_a_number, {not_a_number, correctly_rounded}));
  EXPECT_FALSE(allows(infinity, {not_a_number, {8192}}));
  EXPECT_FALSE(allows(not_a_number, {1, {8192}}));
}

TEST(Checker, FlushesOnlyWhatIsSubnormalBeforeRounding) {
  const Real nearly_normal = FLT_MIN - 0x1p-180L;
  EXPECT_TRUE(allows(-0.0, {.exact = nearly_normal, .flushes = true}));
  EXPECT_FALSE(allows(0, {.exact = nearly_normal}));
  EXPECT_FALSE(allows(0, {.exact = FLT_MIN, .flushes = true}));
  EXPECT_TRUE(allows(0, {.exact = FLT_MIN + FLT_TRUE_MIN, .limit = {2}, .flushes = true}));
  EXPECT_FALSE(allows(0, {.exact = FLT_MIN + 2 * FLT_TRUE_MIN, .limit = {2}, .flushes = true}));
}

}  // namespace
}  // namespace clrun::builtins
