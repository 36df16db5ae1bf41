#include "suites/files/verifier.h"

#include <gtest/gtest.h>

namespace clrun::files {
namespace {

bool accepts(std::string_view type, std::string_view actual, std::string_view expected, Tolerance tolerance = {}) {
  const ScalarType& scalar = *ElementType::named(type)->scalar;
  return within_tolerance(scalar, scalar.parse(actual).value(), scalar.parse(expected).value(), tolerance);
}

TEST(Verifier, ToleranceEndsWhereItSays) {
  EXPECT_TRUE(accepts("char", "-1", "1", {.absolute = 2}));
  EXPECT_FALSE(accepts("char", "-128", "127", {.absolute = 2}));
  EXPECT_FALSE(accepts("ulong", "0xffffffffffffffff", "0xfffffffffffffffe"));
  EXPECT_TRUE(accepts("float", "1.25", "1", {.absolute = 0.25}));
  EXPECT_FALSE(accepts("float", "1.26", "1", {.absolute = 0.25}));
  EXPECT_TRUE(accepts("float", "0x1.000004p0", "1", {.ulps = 2}));
  EXPECT_FALSE(accepts("float", "0x1.000006p0", "1", {.ulps = 2}));
  EXPECT_TRUE(accepts("half", "0x1.004p0", "1", {.ulps = 1}));
  EXPECT_FALSE(accepts("double", "0", "0x1.fffffffffffffp1023", {.ulps = 4}));
}

TEST(Verifier, SpecialValuesEqualOnlyTheirKind) {
  EXPECT_TRUE(accepts("float", "-0", "0"));
  EXPECT_TRUE(accepts("float", "-nan", "nan"));
  EXPECT_FALSE(accepts("float", "1", "nan", {.ulps = 4}));
  EXPECT_FALSE(accepts("float", "nan", "1", {.absolute = 1e30}));
  EXPECT_FALSE(accepts("float", "-inf", "inf", {.ulps = 4}));
}

TEST(Verifier, NamesTheFirstWrongLaneAndIgnoresPadding) {
  const Differences found = compare(*ElementType::named("int3"), bytes_of(std::array{1, 2, 3, 9, 4, 7, 7, 9}),
                                    bytes_of(std::array{1, 2, 3, 0, 4, 5, 6, 0}), {});
  EXPECT_EQ(found.count, 2U);
  EXPECT_EQ(found.first, "[1].s1 is 7, expected 5");
}

}  // namespace
}  // namespace clrun::files
