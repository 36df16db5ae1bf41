// The fast path against MPFR. Each round of --gtest_repeat takes new inputs.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "core/util/text.h"
#include "suites/builtins/engine/judge.h"
#include "suites/builtins/math/functions.h"
#include "tests/unit/builtins/support.h"

namespace clrun::builtins {
namespace {

std::vector<std::string> tests_of(std::string_view family) {
  registry();
  std::vector<std::string> tests;
  for (const auto& [id, plan] : plans()) {
    const std::string test = id.substr(id.find('/') + 1);
    if (test.starts_with(family)) tests.push_back(test);
  }
  return tests;
}

std::string shown(std::span<const Column> columns, const Values& values) {
  std::vector<std::string> parts;
  for (const Type* type : value_types(columns)) parts.push_back(type->show(values[parts.size()]));
  return join(parts, ", ");
}

// The right results, of which one is then moved to about the limit, changed in sign or replaced.
Values results_to_try(const Oracle& oracle, const Values& operands, Random& random) {
  const std::vector<const Type*> types = value_types(oracle.signature().results);
  Values results;
  for (const Type* type : types) results.push_back(type->mask() / 3);
  Verdict verdict;
  for (size_t i = 0; i < types.size(); ++i) {
    verdict = oracle.decide(operands, results);
    results[verdict.value] = verdict.expected;
  }
  const size_t changed = random.below(types.size());
  const Type& type = *types[changed];
  const Bits distance = static_cast<Bits>(std::min(verdict.limit_ulp, 1e9)) + random.between(-1, 1);
  Bits& value = results[changed];
  const std::array choices = {
      value,   value + distance, value - distance, value + distance, value - distance, value ^ type.sign_bit(),
      Bits{0}, random.bits()};
  value = random.pick(choices) & type.mask();
  return results;
}

// Screens a block, and returns the first case whose grade the exact reference contradicts.
std::string contradiction_in(const Problem& problem, uint64_t block, Random& random, size_t& cleared) {
  const Signature& signature = problem.signature();
  const BlockStorage operands(signature.operands);
  const BlockStorage results(signature.results);
  problem.inputs.generate(block, operands.arrays());
  for (size_t i = 0; i < block_size; ++i) {
    results_to_try(*problem.oracle, {signature.operands, operands.arrays(), i}, random)
        .store(signature.results, results.arrays(), i);
  }
  Grades grades;
  problem.oracle->screen(operands.arrays(), {&results.arrays(), 1}, {&grades, 1});
  for (size_t i = 0; i < block_size; ++i) {
    if (grades[i] == grade_doubtful) continue;
    const Values in(signature.operands, operands.arrays(), i);
    const Values out(signature.results, results.arrays(), i);
    const Verdict::Kind kind = problem.oracle->decide(in, out).kind;
    cleared += kind == Verdict::right ? 1 : 0;
    if (kind == Verdict::wrong) return shown(signature.operands, in) + " gives " + shown(signature.results, out);
  }
  return "";
}

void expect_sound_screening(const std::vector<std::string>& tests, const Claims& claims) {
  static Random random(1);
  size_t cleared = 0;
  for (const std::string& test : tests) {
    const Problem problem = main_problem(test, claims, Level::quick, random.bits());
    for (const uint64_t block : {uint64_t{0}, problem.inputs.blocks() - 1}) {
      EXPECT_EQ(contradiction_in(problem, block, random, cleared), "") << test;
    }
  }
  EXPECT_GT(cleared, tests.size() * block_size / 8);
}

TEST(FastPath, ClearsNoWrongResult) {
  for (const std::string_view family :
       {"math/", "common/", "half/", "conversions/convert_float", "conversions/convert_half"}) {
    expect_sound_screening(tests_of(family), {});
  }
}

TEST(FastPath, ClearsNoWrongResultWhereSubnormalsAreFlushed) {
  std::vector<std::string> tests = tests_of("math/");
  std::erase_if(tests, [](const std::string& test) { return !test.ends_with("/float"); });
  expect_sound_screening(tests, flushing_claims());
}

// Blocks of a sweep whose results are all `right`, but for one.
uint64_t wrong_values_found(const std::string& test, float first, uint32_t right, uint32_t other, size_t place) {
  constexpr size_t blocks = 3;
  const Problem problem = main_problem(test, {}, Level::full);
  std::vector<uint32_t> values(blocks * block_size, right);
  values[place] = other;
  const std::vector results(problem.calls.size(), Arrays{reinterpret_cast<std::byte*>(values.data())});
  const uint64_t block = problem.inputs.first_counted_block() + std::bit_cast<uint32_t>(first) / block_size;
  const Tally tally = judge_blocks(problem, block, blocks, std::nullopt, results, 1).calls.back();
  EXPECT_EQ(tally.checked, values.size());
  return tally.wrong;
}

TEST(FastPath, FindsOneWrongValueAmongExactOnes) {
  constexpr auto one = std::bit_cast<uint32_t>(1.0F);
  for (const size_t place : {size_t{0}, block_size, 3 * block_size - 1}) {
    EXPECT_EQ(wrong_values_found("math/exp/float", 1e-20F, one, one + 1, place), 0);
    EXPECT_EQ(wrong_values_found("math/exp/float", 1e-20F, one, one + 4, place), 1);
    EXPECT_EQ(wrong_values_found("math/log/float", -2, ~0U, 0, place), 1);
    EXPECT_EQ(wrong_values_found("math/floor/float", 0.5, 0, 1U << 31, place), 1);
    EXPECT_EQ(wrong_values_found("conversions/convert_int_sat/float", 1e20F, INT32_MAX, 1U << 31, place), 1);
  }
}

// A driver that is built on SLEEF makes SLEEF's mistakes, so the fast reference must make none.
std::string stray_reference(const Reference& reference, const Problem& problem, uint64_t block) {
  const std::vector<Column>& columns = problem.signature().operands;
  const Type& type = *columns[0].type;
  const BlockStorage operands(columns);
  problem.inputs.generate(block, operands.arrays());
  RealOperands in{.type = &type};
  for (size_t i = 0; i < columns.size(); ++i)
    columns[i].type->decode(operands.arrays()[i], *std::array{&in.x, &in.y, &in.z}[i]);
  Lanes<double> fast;
  reference.fast(in, fast);
  for (size_t i = 0; i < block_size; ++i) {
    const Real exact = reference.exact({in.x[i], in.y[i], in.z[i], &type});
    const Real rounded = type.round(exact, Rounding::nearest);
    const Real fast_rounded = type.round(fast[i], Rounding::nearest);
    const bool same = std::isnan(exact) ? std::isnan(fast[i]) : fast_rounded == rounded;
    const Real bound = (&type == &double_type ? reference.fast_error : 0x1p-20) * type.ulp(rounded);
    const bool near = reference.fast_error > 0 && std::fabs(fast[i] - exact) <= bound;
    if (same && (rounded == 0 || !std::isfinite(rounded) || reference.fast_error == 0)) continue;
    if (near) continue;
    return fmt::format("{} gives {:a}, not {:a}", shown(columns, {columns, operands.arrays(), i}), fast[i], exact);
  }
  return "";
}

TEST(FastPath, StaysWithinItsStatedError) {
  static Random random(1);
  for (const RealRow& row : math_rows()) {
    // Their accuracy is undefined, so only their edge cases are judged.
    if (row.name.starts_with("lgamma")) continue;
    for (const Type* type : {&float_type, &double_type}) {
      const std::string test = fmt::format("math/{}/{}", row.name, type->name);
      const Problem problem = main_problem(test, {}, Level::quick, random.bits());
      for (uint64_t block = 0; block < problem.inputs.blocks(); ++block) {
        EXPECT_EQ(stray_reference(row.reference, problem, block), "") << test;
      }
    }
  }
}

}  // namespace
}  // namespace clrun::builtins
