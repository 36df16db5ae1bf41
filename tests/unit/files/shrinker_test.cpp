#include "suites/files/repro/shrinker.h"

#include <gmock/gmock.h>

#include "suites/files/repro/c_source.h"
#include "tests/unit/files/support.h"

namespace clrun::files {
namespace {

using ItemResult = int (*)(const std::vector<int>& input, size_t item);

// A device that runs `result` for each item, and gives 0 in place of 1400.
std::optional<TestFile> shrunk(const std::string& expected, ItemResult result) {
  const Observe observe = [&](const TestFile& file) {
    const KernelTest& test = file.tests[0];
    const Argument& out = test.arguments[0];
    std::vector<int> values = values_in<int>(out.input ? *out.input : *out.expected);
    const std::vector<int> input = values_in<int>(*test.arguments[1].input);
    for (size_t i = 0; i < test.range.global[0]; ++i) values[i] = result(input, i) == 1400 ? 0 : result(input, i);
    return Outputs{bytes_of(values), {}};
  };
  const TestFile file = parse_source_file(file_with("global_size: 1000\nclrun_arg_out: 0 buffer int[1000] " + expected +
                                                    "\nclrun_arg_in: 1 buffer int[1000] series 0 1"));
  return with_fewer_items(file, *observe(file), observe);
}

TEST(Shrinker, KeepsOnlyTheWrongItem) {
  const auto part = shrunk("series 0 2", [](const std::vector<int>& input, size_t i) { return 2 * input[i]; });
  EXPECT_THAT(values_in<int>(*part.value().tests[0].arguments[0].expected), testing::ElementsAre(1400));
  EXPECT_THAT(values_in<int>(*part.value().tests[0].arguments[1].input), testing::ElementsAre(700));
}

TEST(Shrinker, DoesNotMoveAnItemThatUsesItsId) {
  const auto part = shrunk("series 0 2", [](const std::vector<int>& input, size_t i) -> int { return input[i] + i; });
  EXPECT_EQ(part.value().tests[0].range.global[0], 701U);
}

TEST(Shrinker, LeavesALaunchWhoseItemsReadEachOthersInputs) {
  EXPECT_FALSE(shrunk("series 1998 -2", [](const std::vector<int>& input, size_t i) {
    return 2 * input[std::min(999 - i, input.size() - 1)];
  }));
}

TEST(Shrinker, WritesAnInfinityAsBitsForPiglit) {
  KernelTest test = parse_source_file(file_with("arg_out: 0 buffer float[1] inf tolerance 4 ulp")).tests[0];
  expose_special_values(test, {bytes_of(std::array{1.0F})});
  EXPECT_EQ(test.arguments[0].expected->type.name(), "uint");
  EXPECT_THAT(values_in<uint32_t>(*test.arguments[0].expected), testing::ElementsAre(0x7f800000U));
}

TEST(CSource, KeepsWhatTheKernelUses) {
  const std::string used =
      "#define TWICE(x) \\\n (2 * x)\ntypedef struct { int a; } Box;\nint f(Box b) { return TWICE(b.a); }\n";
  const std::string kernel = "kernel __attribute__((vec_type_hint(int))) void k(global T* out, uint n) { f(n); }\n";
  const std::string source = without_comments("#define OTHER 1 // }\nconstant int table[] = {1, 2};\n" + used +
                                              "/* k */ kernel void other() { OTHER; }\n" + kernel);
  EXPECT_EQ(only_what_is_used(source, "k", ""), used + kernel);
  EXPECT_THAT(parameter_types(source, "k", "-DT=half4"),
              testing::ElementsAre(ElementType::named("half4"), ElementType::named("uint")));
  EXPECT_THAT(parameter_types("++k) float[] x", "k", ""), testing::IsEmpty());
}

TEST(CSource, TellsAPlainlyElementwiseKernel) {
  const auto with_body = [](const std::string& body) {
    return "kernel void k() { size_t i = get_global_id(0); " + body + " }";
  };
  EXPECT_TRUE(is_elementwise(with_body("if (i < n) c[i] = a[i] * b[i];")));
  EXPECT_FALSE(is_elementwise(with_body("c[i] = a[i + 1];")));
  EXPECT_FALSE(is_elementwise(with_body("c[i] = *(a + i);")));
  EXPECT_FALSE(is_elementwise(with_body("c[i] = get_global_size(0);")));
}

}  // namespace
}  // namespace clrun::files
