#include "suites/files/format/keys.h"

#include <fmt/core.h>

#include "core/util/text.h"
#include "suites/files/format/argument_parser.h"
#include "suites/files/format/pattern.h"

namespace clrun::files {
namespace {

Triple parse_triple(Words& words) {
  Triple sizes{};
  if (words.take_if("NULL")) return sizes;
  for (size_t i = 0; i < sizes.size() && (i == 0 || !words.done()); ++i) {
    sizes[i] = parse_count(words, "a size", SIZE_MAX);
  }
  return sizes;
}

size_t parse_dimensions(Words& words) {
  const std::string_view word = words.take("the number of dimensions");
  if (word != "1" && word != "2" && word != "3")
    words.refuse("dimensions is " + in_quotes(word) + ", expected 1, 2 or 3");
  return word.front() - '0';
}

Version parse_language(Words& words) {
  const std::string_view word = words.take("the version");
  if (word.size() != 2 || word.find_first_not_of("0123456789") != std::string_view::npos || word.front() == '0') {
    words.refuse(in_quotes(word) + " is not a version; write 12 for OpenCL C 1.2");
  }
  return {static_cast<unsigned>(word[0] - '0'), static_cast<unsigned>(word[1] - '0')};
}

std::string parse_pattern(Words& words) {
  std::string text = words.take_rest();
  try {
    const Pattern valid(text);
  } catch (const std::invalid_argument& error) {
    words.refuse(fmt::format("{} is not a usable regular expression: {}", in_quotes(text), error.what()));
  }
  return text;
}

std::string parse_names(Words& words) {
  std::vector<std::string> names;
  while (!words.done()) names.emplace_back(words.take("a name"));
  return join(names, " ");
}

void parse_program_file(TestFile& file, Words& words, bool is_binary) {
  if (file.program_file) words.refuse("the program is given twice");
  std::string path = words.peek().starts_with('"') ? std::string(words.take("the file's name")) : words.take_rest();
  if (path.empty()) words.refuse("the file's name is missing");
  file.program_file = {std::move(path), words.line()};
  file.program.is_binary = is_binary;
}

void parse_argument_into(Section& test, Words& words, Direction direction, Dialect dialect) {
  constexpr size_t last_index = 4095;
  const size_t index = parse_count(words, "the argument's index", last_index);
  const size_t line = words.line();
  Argument parsed = parse_argument(words, direction, dialect);
  if (!test.arguments.contains(index)) {
    test.arguments[index] = std::move(parsed);
    return;
  }
  Argument& earlier = test.arguments[index];
  const bool is_input = direction == Direction::in;
  if (is_input ? !earlier.expected || earlier.input : earlier.expected.has_value()) {
    throw FormatError(line, fmt::format("argument {} is given twice", index));
  }
  if (earlier.kind != Argument::Kind::buffer || parsed.kind != Argument::Kind::buffer) {
    throw FormatError(line, fmt::format("argument {} is an input and an output, which only a buffer can be", index));
  }
  if (is_input) {
    earlier.input = std::move(parsed.input);
  } else {
    earlier.expected = std::move(parsed.expected);
    earlier.tolerance = parsed.tolerance;
  }
  require_same_size(earlier);
}

#define READ(statement) \
  []([[maybe_unused]] TestFile& file, [[maybe_unused]] Section& section, Words& words) { statement; }

constexpr Key keys[] = {
    {"name", Place::both, READ(section.name = words.take_rest())},
    {"kernel_name", Place::both, READ(section.launch.kernel = words.take_if("NULL") ? "" : parse_names(words))},
    {"expect_test_fail", Place::both, READ(section.launch.expect_failure = parse_truth(words, "expect_test_fail"))},
    {"dimensions", Place::both, READ(section.launch.dimensions = parse_dimensions(words))},
    {"global_size", Place::both, READ(section.launch.global = parse_triple(words))},
    {"local_size", Place::both, READ(section.launch.local = parse_triple(words))},
    {"global_offset", Place::both, READ(section.launch.offset = parse_triple(words))},
    {"arg_in", Place::test, READ(parse_argument_into(section, words, Direction::in, Dialect::piglit))},
    {"arg_out", Place::test, READ(parse_argument_into(section, words, Direction::out, Dialect::piglit))},
    {"clrun_arg_in", Place::test, READ(parse_argument_into(section, words, Direction::in, Dialect::clrun))},
    {"clrun_arg_out", Place::test, READ(parse_argument_into(section, words, Direction::out, Dialect::clrun))},
    {"clc_version_min", Place::config, READ(file.program.least_language = parse_language(words))},
    {"clc_version_max", Place::config, READ(file.program.most_language = parse_language(words))},
    {"platform_regex", Place::config, READ(file.program.platform_pattern = parse_pattern(words))},
    {"device_regex", Place::config, READ(file.program.device_pattern = parse_pattern(words))},
    {"require_platform_extensions", Place::config, READ(file.program.platform_extensions = parse_names(words))},
    {"require_device_extensions", Place::config, READ(file.program.device_extensions = parse_names(words))},
    {"need_image_support", Place::config, READ(file.program.needs_images = parse_truth(words, "need_image_support"))},
    {"build_options", Place::config, READ(file.program.build_options = words.take_rest())},
    {"expect_build_fail", Place::config,
     READ(file.program.expect_build_failure = parse_truth(words, "expect_build_fail"))},
    {"program_source_file", Place::config, READ(parse_program_file(file, words, false))},
    {"program_binary_file", Place::config, READ(parse_program_file(file, words, true))},
};

#undef READ

}  // namespace

const Key& find_key(const Entry& entry) {
  for (const Key& key : keys) {
    if (key.name == entry.name) return key;
  }
  std::vector<std::string> names;
  for (const Key& key : keys) names.emplace_back(key.name);
  constexpr size_t longest_compared = 64;
  throw FormatError(entry.line, fmt::format("unknown key {}; nearest: {}", in_quotes(entry.name),
                                            join(nearest(entry.name.substr(0, longest_compared), names), ", ")));
}

}  // namespace clrun::files
