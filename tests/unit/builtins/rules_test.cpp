// Verdicts that are worked out from the specification's text, and the inputs that each level promises.
#include <gtest/gtest.h>

#include <cfloat>
#include <climits>
#include <set>

#include "tests/unit/builtins/support.h"

namespace clrun::builtins {
namespace {

Values values_of(const std::vector<Column>& columns, const std::vector<Real>& numbers) {
  Values values;
  for (const Type* type : value_types(columns)) {
    const Real number = numbers.at(values.size());
    values.push_back(type->is_floating() ? type->from_double(static_cast<double>(number))
                                         : static_cast<Bits>(static_cast<Wide>(number)) & type->mask());
  }
  return values;
}

Verdict::Kind verdict_on(const std::string& test, const std::vector<Real>& operands, const std::vector<Real>& results,
                         const Claims& claims = {}) {
  const Problem problem = main_problem(test, claims);
  const Signature& signature = problem.signature();
  return problem.oracle->decide(values_of(signature.operands, operands), values_of(signature.results, results)).kind;
}

TEST(BuiltInRules, TellRightFromWrong) {
  struct Row {
    std::string test;
    std::vector<Real> operands, right, wrong;
  };
  const std::vector<Row> rows = {
      {"math/sinpi/float", {-3}, {-0.0}, {0.0}},
      {"math/cospi/double", {1.5}, {0.0}, {-0.0}},
      {"math/tanpi/float", {1}, {-0.0}, {0.0}},
      {"math/tanpi/half", {1.5}, {-infinity}, {infinity}},
      {"math/atan2pi/float", {-infinity, -infinity}, {-0.75}, {-0.75 + 0x1p-24}},
      {"math/pow/float", {not_a_number, 0}, {1}, {not_a_number}},
      {"math/powr/float", {1, infinity}, {not_a_number}, {1}},
      {"math/rootn/float", {-0.0, -3}, {-infinity}, {infinity}},
      {"math/fract/float", {-0x1p-40}, {0x1.fffffep-1, -1}, {1, -1}},
      {"math/remquo/float", {-259, 2}, {1, -130}, {1, 2}},
      {"math/frexp/double", {0x1p-1074}, {0.5, -1073}, {0.5, -1022}},
      {"math/lgamma_r/float", {-0.5}, {1.265512, -1}, {1.265512, 1}},
      {"math/mad/float", {1 + 0x1p-23, 1 - 0x1p-23, -1}, {0}, {0x1p-46}},
      {"math/fma/float", {1 + 0x1p-23, 1 - 0x1p-23, -1}, {-0x1p-46}, {0}},
      {"math/half_sqrt/float", {2.25}, {1.5 + 8192 * 0x1p-23}, {1.5 + 8193 * 0x1p-23}},
      {"math/relaxed_exp2/float", {4}, {16 - 11 * 0x1p-20}, {16 - 12 * 0x1p-20}},
      {"math/relaxed_sin/float", {0}, {0x1p-11}, {0x1.000002p-11}},
      {"conversions/convert_int_sat_rte/float", {not_a_number}, {0}, {INT_MIN}},
      {"conversions/convert_uchar_rtp/float", {254.5}, {255}, {254}},
      {"conversions/cast_uchar/float", {-0.5}, {0}, {255}},
      {"conversions/convert_float/ulong", {0x1p63L + 0x1p39L + 1}, {0x1p63 + 0x1p40}, {0x1p63}},
      {"half/vstore_half_rtz/float", {1e9}, {65504}, {infinity}},
      {"integer/mad_sat/long", {LONG_MIN, -1, -2}, {LONG_MAX - 1}, {LONG_MAX}},
      {"integer/dot_acc_sat/char", {-128, 0, 0, 0, 2, 0, 0, 0, INT_MIN + 255}, {INT_MIN}, {INT_MAX}},
      {"geometric/length/float", {-0x1p100}, {0x1p100}, {infinity}},
  };
  for (const auto& [test, operands, right, wrong] : rows) {
    EXPECT_EQ(verdict_on(test, operands, right), Verdict::right) << test;
    EXPECT_EQ(verdict_on(test, operands, wrong), Verdict::wrong) << test;
  }
}

TEST(BuiltInRules, LeaveUndefinedResultsAlone) {
  EXPECT_EQ(verdict_on("conversions/convert_int/float", {0x1p31}, {0}), Verdict::undefined);
  EXPECT_EQ(verdict_on("conversions/convert_uchar_rtp/float", {-0.5}, {255}), Verdict::undefined);
  EXPECT_EQ(verdict_on("integer/divide/int", {1, 0}, {0}), Verdict::undefined);
  EXPECT_EQ(verdict_on("integer/divide/int", {INT_MIN, -1}, {0}), Verdict::undefined);
  EXPECT_EQ(verdict_on("common/clamp/float", {0, 2, 1}, {0}), Verdict::undefined);
  EXPECT_EQ(verdict_on("math/half_sin/float", {0x1.000002p16}, {0}), Verdict::undefined);
  EXPECT_EQ(verdict_on("math/relaxed_cos/float", {4}, {0}), Verdict::undefined);
}

TEST(BuiltInRules, FollowWhatTheDeviceClaims) {
  const auto only_with = [](const Claims& claims, const std::string& test, const std::vector<Real>& operands,
                            Real result) {
    return verdict_on(test, operands, {result}, claims) == Verdict::right &&
           verdict_on(test, operands, {result}) == Verdict::wrong;
  };
  EXPECT_TRUE(only_with(flushing_claims(), "math/log/float", {FLT_TRUE_MIN}, -infinity));
  EXPECT_TRUE(only_with(flushing_claims(), "math/multiply/float", {FLT_MIN, 0.5}, -0.0));
  EXPECT_TRUE(only_with(flushing_claims(), "math/nextafter/float", {0, 1}, FLT_MIN));
  EXPECT_TRUE(only_with({.embedded = true}, "math/sqrt/float", {2.25}, 1.5 + 4 * 0x1p-23));
  Claims truncating{.embedded = true};
  truncating.floating.fill({.rounding = Rounding::zero});
  EXPECT_TRUE(only_with(truncating, "math/add/float", {1, 0x1.8p-24}, 1));
}

// The operands of the cases in some blocks, each as one number.
std::set<Bits> cases_in(const Inputs& inputs, uint64_t first_block, uint64_t end_block) {
  const std::vector<Column>& columns = inputs.signature().operands;
  const BlockStorage storage(columns);
  std::set<Bits> cases;
  for (uint64_t block = first_block; block < end_block; ++block) {
    inputs.generate(block, storage.arrays());
    for (size_t i = 0; i < block_size; ++i) {
      const Values values(columns, storage.arrays(), i);
      cases.insert(values.size() == 1 ? values[0] : (values[0] << 32) ^ values[1]);
    }
  }
  return cases;
}

TEST(BuiltInInputs, AreExhaustiveForSixteenBitsAtStandard) {
  for (const std::string test : {"math/sin/half", "conversions/convert_float/short", "integer/hadd/char"}) {
    const Inputs inputs = main_problem(test, {}, Level::standard).inputs;
    EXPECT_EQ(cases_in(inputs, 0, inputs.blocks()).size(), 1U << 16) << test;
  }
}

TEST(BuiltInInputs, CountThroughEveryFloatAtFull) {
  const Inputs inputs = main_problem("math/sin/float", {}, Level::full).inputs;
  const uint64_t first = inputs.first_counted_block();
  EXPECT_GE((inputs.blocks() - first) * block_size, uint64_t{1} << 32);
  EXPECT_TRUE(cases_in(inputs, first, first + 1).contains(0));
  EXPECT_TRUE(cases_in(inputs, inputs.blocks() - 1, inputs.blocks()).contains(0xffffffff));
}

TEST(BuiltInInputs, AreMostlyDistinctAndDependOnTheSeed) {
  const auto sample = [](uint64_t seed) {
    return cases_in(main_problem("math/sin/double", {}, Level::standard, seed).inputs, 100, 200);
  };
  EXPECT_GT(sample(1).size(), 70 * block_size);
  EXPECT_EQ(sample(1), sample(1));
  EXPECT_NE(sample(1), sample(2));
}

}  // namespace
}  // namespace clrun::builtins
