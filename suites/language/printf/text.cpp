// Characters, strings, pointers, and printf as a function.
#include "core/util/text.h"
#include "suites/language/kernel_file.h"
#include "suites/language/launch.h"
#include "suites/language/printf/capture.h"

namespace clrun::language::printing {
namespace {

// A statement, in which *counter is 7, and what it prints.
using Statements = std::vector<std::pair<std::string, std::string>>;

const Statements& text_statements() {
  static const Statements all = {
      {R"(printf("plain text\n"))", "plain text\n"},
      {R"(printf("no newline"))", "no newline"},
      {R"(printf("100%% \t\"\\\101\x42\n"))", "100% \t\"\\AB\n"},
      {R"(printf("%%d%%%d%%\n", *counter))", "%d%7%\n"},
      {R"(printf("[%c|%3c|%-3c]\n", 'a', 'A' + *counter, 'z'))", "[a|  H|z  ]\n"},
      {R"(printf("[%c]\n", 256 + 'A' + *counter))", "[H]\n"},
      {R"(printf("[%s|%s]\n", "text", ""))", "[text|]\n"},
      {R"(printf("[%6s|%-6s|%2s]\n", "text", "text", "text"))", "[  text|text  |text]\n"},
      {R"(printf("[%.2s|%5.1s|%.9s]\n", "text", "text", "text"))", "[te|    t|text]\n"},
      {R"(printf("[%.0s]\n", "text"))", "[]\n"},
      {R"(printf("%s\n", "%d %s %%"))", "%d %s %%\n"},
      {fmt::format(R"(printf("%s|{0}\n", "{0}"))", std::string(200, 'x')),
       fmt::format("{0}|{0}\n", std::string(200, 'x'))},
  };
  return all;
}

const Statements& call_statements() {
  static const Statements all = {
      {R"(printf("%c %hd %.1f %s %v2hhd %u\n", 'a', (short)-3, 2.5f, "s", (char2)(1, -2), (uint)*counter))",
       "a -3 2.5 s 1,-2 7\n"},
      {R"(printf("%v3hld %d %.1v3hlf %hhd\n", (int3)(1, 2, 3), *counter, (float3)(4.0f, 5.0f, 6.0f), (char)8))",
       "1,2,3 7 4.0,5.0,6.0 8\n"},
      {R"(printf("%d%d%d%d%d%d%d%d%d%d%d%d\n", 1, 2, 3, 4, 5, 6, *counter, 8, 9, 10, 11, 12))", "123456789101112\n"},
      {R"(int more = 0; printf("%d\n", *counter, ++more); printf("%d\n", more))", "7\n1\n"},
      {R"(for (int i = 5; i < *counter; ++i) printf("%d,", i); printf("end\n"))", "5,6,end\n"},
      {R"(printf("%d\n", printf("some text ")))", "some text 0\n"},
  };
  return all;
}

const Statements& size_statements() {
  static const Statements all = {
      {R"(printf("%zu %#zx %4zo\n", (size_t)*counter, (size_t)255, sizeof(int2)))", "7 0xff   10\n"},
      {R"(printf("%td %+ti\n", counter - (counter + 1), (ptrdiff_t)*counter))", "-1 +7\n"},
  };
  return all;
}

void check_statements(Test& t, const Kernel& kernel, const Statements& statements) {
  const auto counter = t.buffer(std::vector<cl_int>{7});
  Capture capture;
  std::vector<std::string> outputs;
  for (cl_uint i = 0; i < statements.size(); ++i) outputs.push_back(capture.output_of(kernel.run({1, 1}, counter, i)));
  if (!capture.heard_anything(t)) return;
  for (size_t i = 0; i < statements.size(); ++i) {
    const auto& [statement, expected] = statements[i];
    t.expect(outputs[i] == expected, "{} printed {}, expected {}", statement, shown_output(outputs[i]),
             shown_output(expected));
  }
}

// How a pointer looks is up to the implementation, but two different ones cannot look the same.
void check_pointers(Test& t, const Kernel& kernel) {
  Capture capture;
  const std::string output = capture.output_of(kernel.run({1, 1}, t.output<cl_int>(2)));
  const std::vector<std::string> lines = split(output, '\n');
  if (!capture.heard_anything(t) || !t.expect(lines.size() == 8, "8 pointers printed {}", shown_output(output))) return;
  for (size_t i = 0; i < lines.size(); i += 2) {
    t.expect_or_warn(lines[i] != lines[i + 1], "two different pointers both printed {}", shown_output(lines[i]));
  }
}

// The items' output may be mixed in any way, so only its letters can be compared.
void check_many_items(Test& t, const Kernel& kernel) {
  const Range range = repeated(kernel.largest_group(16), 3);
  const auto results = t.output<cl_int>(range.global[0]);
  Capture capture;
  std::string output = capture.output_of(kernel.run(range, results));
  t.expect_equal("printf's result", results, [](size_t id) { return id % 3 != 0 ? 0 : poison<cl_int>(); });
  if (!capture.heard_anything(t)) return;
  std::string expected;
  for (size_t id = 0; id < results.size(); ++id) expected += id % 3 != 0 ? fmt::format("{};", id * id) : "";
  t.expect(std::is_permutation(output.begin(), output.end(), expected.begin(), expected.end()),
           "the items printed {}, expected {} in some order", shown_output(output), shown_output(expected));
}

void add_statements(Registry& tests, const std::string& name, const Statements& (*statements)(), Version language) {
  const auto fields = [=](const Test&, Random) {
    std::string cases;
    for (size_t i = 0; i < statements().size(); ++i) {
      cases += fmt::format("    case {}: {{ {}; }} break;\n", i, statements()[i].first);
    }
    return Fields{{"CASES", cases}};
  };
  KernelFile("printf", language > Version{1, 2} ? Dialect::newest : Dialect::default_1_x)
      .add(tests, {.name = name,
                   .anchor = "printf",
                   .requirements = {needs_language(language.major, language.minor)},
                   .body = [=](Test& t, const Kernel& kernel) { check_statements(t, kernel, statements()); },
                   .section = "statements",
                   .fields = fields});
}

CLRUN_TESTS {
  add_statements(tests, "text", text_statements, {1, 2});
  add_statements(tests, "calls", call_statements, {1, 2});
  add_statements(tests, "sizes", size_statements, {3, 1});
  KernelFile("printf").add(tests, {"pointers", "printf-format-string", {needs_language(1, 2)}, check_pointers});
  KernelFile("printf").add(tests,
                           {"many_items", "printf-output-synchronization", {needs_language(1, 2)}, check_many_items});
}

}  // namespace
}  // namespace clrun::language::printing
