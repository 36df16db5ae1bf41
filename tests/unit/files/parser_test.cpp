#include <gmock/gmock.h>

#include "suites/files/format/npy.h"
#include "suites/files/ids.h"
#include "tests/unit/files/support.h"

namespace clrun::files {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

TEST(Parser, TestsInheritFromTheConfiguration) {
  const TestFile file = parse_program_test(
      "[config]\nkernel_name: k\ndimensions: 2\nglobal_size: 4 6 0\nclc_version_min: 12\n[test]\n"
      "[test]\nkernel_name: other\ndimensions: 1\nlocal_size: 2 0 0\n[program source]\n#define A\n");
  EXPECT_EQ(file.tests.at(0).kernel, "k");
  EXPECT_EQ(file.tests.at(0).range.global.product(), 24U);
  EXPECT_EQ(file.tests.at(0).range.local.dimensions(), 0U);
  EXPECT_EQ(file.tests.at(1).kernel, "other");
  EXPECT_EQ(file.tests.at(1).range.global.product(), 4U);
  EXPECT_EQ(file.program.least_language, (Version{1, 2}));
  EXPECT_EQ(file.program.text, std::string(11, '\n') + "#define A\n");
}

TEST(Parser, ADoxygenCommentHoldsNoTests) {
  EXPECT_TRUE(parse_source_file("/*! \\brief x */ kernel void k() {}").tests.empty());
  EXPECT_EQ(parse_source_file("/*! \\brief x */\n" + file_with("")).tests.size(), 1U);
}

TEST(Parser, ReadsEachFormOfValues) {
  const auto shorts = [](const std::string& line) { return values_in<int16_t>(*first_argument(line).input); };
  EXPECT_THAT(shorts("arg_in: 0 short4 -1 0XA 010 0xffff"), ElementsAre(-1, 10, 8, -1));
  EXPECT_THAT(shorts("arg_in: 0 buffer short3[2] repeat 1 2"), ElementsAre(1, 2, 1, 0, 2, 1, 2, 0));
  EXPECT_THAT(shorts("arg_in: 0 half2 1.0 -0x1p1"), ElementsAre(0x3c00, -0x4000));
  EXPECT_THAT(shorts("clrun_arg_in: 0 buffer short[3] series 5 -3"), ElementsAre(5, 2, -1));
  EXPECT_THAT(shorts("clrun_arg_in: 0 buffer short[99] random -1 1"),
              testing::AllOf(testing::Each(testing::AnyOf(-1, 0, 1)), testing::IsSupersetOf({-1, 0, 1})));
  const Array seeded = *first_argument("clrun_arg_in: 0 buffer int[4] random seed 7").input;
  EXPECT_EQ(values_in<int>(seeded, 1), values_in<int>(seeded, 2));
  const Array unseeded = *first_argument("arg_in: 0 buffer int[4] random").input;
  EXPECT_NE(values_in<int>(unseeded, 1), values_in<int>(unseeded, 2));
}

TEST(Parser, NamesTheLineAndTheCause) {
  const std::pair<std::string, std::string> refusals[] = {
      {"arg_in: 0 buffer int[99999999999] repeat 0", "5: 'int[99999999999]' is larger than the limit"},
      {"arg_in: 0 buffer int[3] 1 2", "5: int[3] takes 3 values, but has 2"},
      {"arg_in: 0 buffer int[2] 1 \\\n 2.5", "6: '2.5' is not a value of type int"},
      {"arg_in: 0 float 1,5", "5: '1,5' is not a value of type float; put spaces"},
      {"arg_in: 0 int5 1", "5: 'int5' is not a scalar or vector type"},
      {"arg_in: 1 int 1", "4: this test has argument 1, but not 0"},
      {"arg_in: 0 int 1\narg_in: 0 int 1", "6: argument 0 is given twice"},
      {"arg_in: 0 buffer int[1] 1\narg_out: 0 buffer long[1] 1", "6: the argument has 4 bytes as an input, but 8"},
      {"arg_in: 0 buffer int[1] series 0 1", "5: piglit has no 'series'"},
      {"clrun_arg_in: 0 buffer uchar[1] random 0 256", "5: '256' is beyond the values of type uchar"},
      {"arg_out: 0 buffer int[1] random", "5: expected values cannot be random"},
      {"arg_out: 0 buffer int[1] 1 tolerance 1 ulp", "5: a tolerance in ulp is for floating-point"},
      {"globalsize: 1", "5: unknown key 'globalsize'; nearest: global_size"},
      {"build_options: -w", "5: build_options belongs in [config]"},
      {"dimensions: 2", "4: this test has 2 dimensions, and its global_size"},
      {"!*/\n/*\n[test]", "7: [test] is outside the comment"},
  };
  for (const auto& [lines, refusal] : refusals) EXPECT_THAT(refusal_of(file_with(lines)), StartsWith(refusal));
  EXPECT_THAT(refusal_of("/*!\n[config]\n*/"), StartsWith("2: [config] is outside the comment"));
}

TEST(Npy, ReadsTheHeaderOrNamesTheCure) {
  const auto parse = [](const std::string& dictionary) {
    return parse_npy_header(std::string("\x93NUMPY\1\0", 8) + static_cast<char>(dictionary.size()) + '\0' + dictionary);
  };
  const NpyHeader header = parse("{'descr': '<u2', 'fortran_order': False, 'shape': (3, 4), }");
  EXPECT_EQ(header.scalar->name, "ushort");
  EXPECT_EQ(header.values, 12U);
  EXPECT_THROW(parse("{'descr': '>f4', 'fortran_order': False, 'shape': (3,), }"), std::invalid_argument);
  EXPECT_THROW(parse("{'descr': '<f4', 'fortran_order': True, 'shape': (3, 4), }"), std::invalid_argument);
  EXPECT_THROW(parse("{'descr': '<c16', 'fortran_order': False, 'shape': (), }"), std::invalid_argument);
}

TEST(FileIds, FollowThePathAndTheName) {
  EXPECT_EQ(file_id("./a/../my-tests/x.cl", "/home"), "files/my-tests/x.cl");
  EXPECT_EQ(file_id("/home/x.cl", "/home"), "files/x.cl");
  EXPECT_EQ(file_id("../x.cl", "/home/me"), "files/_/home/x.cl");
  EXPECT_NE(file_id("a b.cl", "/"), file_id("a-b.cl", "/"));
  EXPECT_THAT(test_names({{"adds up"}, {"adds up"}, {"adds up.2"}, {.kernel = "k"}}),
              ElementsAre("adds-up", "adds-up.3", "adds-up.2", "k"));
}

}  // namespace
}  // namespace clrun::files
