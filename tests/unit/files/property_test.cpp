// The seed is fixed, so that a failure repeats. RC_PARAMS can set another.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>
#include <set>

#include "core/model/selector.h"
#include "core/testing/random.h"
#include "suites/files/format/writer.h"
#include "suites/files/ids.h"
#include "tests/unit/files/support.h"

namespace clrun::files {
namespace {

template <class Property>
bool holds(Property property) {
  setenv("RC_PARAMS", "seed=1 max_success=500", 0);
  return rc::check(property);
}

Array any_array(Random& random, size_t length) {
  constexpr std::array scalars{"char", "uchar", "short", "ushort", "int",   "uint",
                               "long", "ulong", "half",  "float",  "double"};
  constexpr std::array widths{"", "2", "3", "4", "8", "16"};
  const ElementType type = *ElementType::named(std::string(random.pick(scalars)) + random.pick(widths));
  const ScalarType& scalar = *type.scalar;
  Bytes memory(length * type.size());
  for (size_t offset = 0; offset < memory.size(); offset += scalar.size) {
    scalar.store(random.bits(), &memory[offset]);
    if (scalar.is_floating() && std::isnan(scalar.to_double(scalar.load(&memory[offset]))))
      scalar.store(0, &memory[offset]);
  }
  return array_of(type, memory);
}

TestFile any_file(uint64_t seed) {
  Random random(seed);
  KernelTest test{.name = "a test", .kernel = "k", .range = {{random.between(1U, 99U), 2}}};
  test.arguments.push_back({Argument::Kind::value, any_array(random, 1)});
  test.arguments.push_back({.input = any_array(random, random.between(1, 9))});
  test.arguments.push_back({.expected = any_array(random, random.between(1, 9)), .tolerance = {.absolute = 2}});
  return {.name = "a file", .program = {.text = "kernel void k() {}", .build_options = "-DA=1"}, .tests = {test}};
}

std::string replaced(const std::string& text, char letter, const std::string& replacement) {
  std::string changed;
  for (const char old : text) changed += old == letter ? replacement : std::string(1, old);
  return changed;
}

TEST(FileProperties, WrittenValuesComeBackBitForBit) {
  EXPECT_TRUE(holds([](uint64_t seed) {
    const TestFile file = any_file(seed);
    const std::vector<Argument>& written = file.tests[0].arguments;
    const std::vector<Argument> read = parse_source_file(source_file_text(file)).tests.at(0).arguments;
    return memory_of(*read.at(0).input) == memory_of(*written[0].input) &&
           memory_of(*read.at(1).input) == memory_of(*written[1].input) &&
           memory_of(*read.at(2).expected) == memory_of(*written[2].expected);
  }));
}

TEST(FileProperties, TheWayAFileIsSavedChangesNothing) {
  EXPECT_TRUE(holds([](uint64_t seed) {
    const std::string clean = source_file_text(any_file(seed));
    const std::string line_end = Random(seed).pick(std::array{"\r\n", "\r", " \t\n", " # déjà vu\n"});
    TestFile read = parse_source_file(replaced(replaced(clean, '\n', line_end), ':', " :\t"));
    read.program.text = "kernel void k() {}";
    return source_file_text(read) == clean;
  }));
}

TEST(FileProperties, ADamagedFileIsReadOrRefusedAtOneOfItsLines) {
  EXPECT_TRUE(holds([](uint64_t seed, const std::string& noise) {
    std::string text = source_file_text(any_file(seed));
    Random random(seed);
    text.replace(random.below(text.size()), random.below(20), noise.substr(0, 4));
    try {
      return !parse_source_file(text).program.text.empty();
    } catch (const FormatError& error) {
      return error.line >= 1 && error.line <= last_line_of(text);
    }
  }));
}

TEST(FileProperties, IdsAreValidDistinctAndIndependentOfOtherNames) {
  EXPECT_TRUE(holds([](const std::string& name, const std::string& other) {
    const std::vector<std::string> ids = test_names({{other, 0, "k"}, {name, 0, "k"}, {name, 0, "k"}});
    const bool is_stable = name == other || name.empty() || ids[1] == test_names({{name, 0, "k"}})[0];
    return is_stable && std::set(ids.begin(), ids.end()).size() == 3 &&
           is_valid_id(file_id(name + ".cl", "/home") + "/" + ids[2]);
  }));
}

}  // namespace
}  // namespace clrun::files
