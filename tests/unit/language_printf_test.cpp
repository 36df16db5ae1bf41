#include <gtest/gtest.h>

#include <cmath>

#include "suites/language/printf/conversion.h"

namespace clrun::language::printing {
namespace {

bool may_print(std::string_view text, const Conversion& conversion, double number) {
  return is_allowed(text, conversion, scalar("double"), scalar("double").from_number(number));
}

TEST(PrintfReference, KeepsTheZerosOfTheAlternativeForm) {
  EXPECT_TRUE(may_print("1.00000e+06", {"#", 'g'}, 999999.7));
  EXPECT_FALSE(may_print("1.e+06", {"#", 'g'}, 999999.7));
  EXPECT_TRUE(may_print("100000.", {"#", 'g'}, 1e5));
  EXPECT_TRUE(may_print("0.000123", {"#.3", 'g'}, 0.00012345));
  EXPECT_TRUE(may_print("9.87E-05", {"#.3", 'G'}, 9.87e-5));
  EXPECT_TRUE(may_print("0.", {"#.0", 'g'}, 0));
}

TEST(PrintfReference, LetsOnlyATieRoundEitherWay) {
  EXPECT_TRUE(may_print("2", {".0", 'f'}, 2.5));
  EXPECT_TRUE(may_print("3", {".0", 'f'}, 2.5));
  EXPECT_FALSE(may_print("3", {".0", 'f'}, std::nextafter(2.5, 0)));
}

TEST(PrintfReference, TakesEachSpellingThatIsAllowed) {
  EXPECT_TRUE(may_print("-infinity", {"", 'f'}, -HUGE_VAL));
  EXPECT_FALSE(may_print("inf", {"", 'F'}, HUGE_VAL));
  EXPECT_TRUE(may_print("nan(0x1)", {"", 'e'}, NAN));
  EXPECT_TRUE(may_print("0xcp-2", {"", 'a'}, 3));
  EXPECT_FALSE(may_print("0x1.9p+1", {"", 'a'}, 3));
}

}  // namespace
}  // namespace clrun::language::printing
