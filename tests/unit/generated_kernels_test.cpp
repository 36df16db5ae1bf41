#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <set>

#include "core/testing/random.h"
#include "core/util/text.h"
#include "suites/language/generated/operations.h"
#include "suites/language/generated/printer.h"
#include "suites/language/generated/shrinker.h"
#include "suites/language/generated/specimen.h"
#include "suites/language/generated/validity.h"

namespace clrun::language::generated {
namespace {

std::string source_of(const Program& program) { return print(program, "k").source; }

TEST(GeneratedKernels, AreValidAndDependOnTheSeedAlone) {
  EXPECT_TRUE(rc::check([](uint64_t seed, uint8_t number) {
    const Specimen specimen{&themes()[mix_bits(seed) % themes().size()], number};
    const Program program = specimen.program(seed);
    RC_ASSERT(is_valid(program));
    RC_ASSERT(source_of(specimen.program(seed)) == source_of(program));
    RC_ASSERT(source_of(specimen.program(seed + 1)) != source_of(program));
  }));
}

// Baselines name these kernels. A change here gives their ids other kernels, and belongs in the change log.
TEST(GeneratedKernels, StayTheSame) {
  uint64_t hash = 0;
  for (const Theme& theme : themes()) {
    for (uint64_t number = 0; number < 4; ++number)
      hash = hash_text(source_of(Specimen{&theme, number}.program(1)), hash);
  }
  EXPECT_EQ(hash, 4235718598210098504U);
}

TEST(GeneratedKernels, UseEveryIngredientAndOnlyTheTypesThatTheyAskFor) {
  std::set<Op> ops;
  std::set<Kind> kinds;
  std::set<size_t> operations_used;
  for (const Theme& theme : themes()) {
    for (uint64_t number = 0; number < 64; ++number) {
      Program program = Specimen{&theme, number}.program(1);
      for (const Position& position : positions_in(program)) kinds.insert(position.statement().kind);
      visit_nodes(program, [&](const Stmt&, const Expr& node) {
        ops.insert(node.op);
        if (node.op == Op::operation) operations_used.insert(node.subject);
      });
      for (const char* type : {"long", "double"}) {
        EXPECT_TRUE(contains(theme.optional_types(), type) || !contains(source_of(program), type)) << theme.name;
      }
    }
  }
  EXPECT_EQ(ops.size(), static_cast<size_t>(Op::call) + 1);
  EXPECT_EQ(kinds.size(), static_cast<size_t>(Kind::return_from) + 1);
  EXPECT_EQ(operations_used.size(), operations().size());
}

TEST(GeneratedKernels, ShrinkThroughValidKernelsThatTheirIdsNameAgain) {
  const auto has_fault = [](const Program& program) { return contains(source_of(program), "barrier("); };
  for (const Theme& theme : themes()) {
    Specimen specimen{&theme, 0};
    const Program whole = specimen.program(1);
    if (!has_fault(whole)) continue;
    const Program least = shrink(whole, [&](const std::vector<Edit>& edits, const Program& edited) {
      EXPECT_TRUE(is_valid(edited));
      if (has_fault(edited)) specimen.edits = edits;
      return has_fault(edited);
    });
    EXPECT_LE(split(source_of(least), '\n').size(), 8U) << source_of(least);
    EXPECT_EQ(source_of(Specimen::named(specimen.id())->program(1)), source_of(least));
  }
}

TEST(GeneratedKernels, StayValidUnderAnyEditsInTheirId) {
  EXPECT_TRUE(rc::check([](uint8_t number) {
    Specimen specimen{&themes()[number % themes().size()], number};
    for (int left = *rc::gen::inRange(1, 4); left > 0; --left) {
      const auto action = static_cast<Edit::Action>(*rc::gen::elementOf(std::string("bcflisznmpqg")));
      specimen.edits.push_back({action, *rc::gen::resize(100, rc::gen::inRange<size_t>(0, 40))});
    }
    RC_ASSERT(is_valid(specimen.program(1)));
  }));
}

TEST(GeneratedKernels, HaveOneIdEach) {
  EXPECT_EQ(Specimen::named("language/generated/guards/12345/c3.z10")->kernel_name(), "guards_12345");
  for (const char* rest :
       {"guards/7", "guards/x", "nothing/007", "guards/007/c", "guards/007/x1", "guards/007/c1/c2"}) {
    EXPECT_FALSE(Specimen::named(std::string("language/generated/") + rest)) << rest;
  }
}

}  // namespace
}  // namespace clrun::language::generated
