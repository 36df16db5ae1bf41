#include "suites/files/format/parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/util/text.h"
#include "suites/files/format/keys.h"

namespace clrun::files {
namespace {

Range range_of(const Section& test) {
  const Launch& launch = test.launch;
  const auto sizes_above_zero = [&](const Triple& sizes, std::string_view key) {
    if (std::count(sizes.begin(), sizes.begin() + launch.dimensions, 0) == 0)
      return first_sizes(sizes.data(), launch.dimensions);
    throw FormatError(test.line, fmt::format("this test has {}, and its {} needs a size above 0 for each",
                                             counted(launch.dimensions, "dimension"), key));
  };
  return {sizes_above_zero(launch.global, "global_size"),
          launch.local == Triple{} ? Sizes() : sizes_above_zero(launch.local, "local_size"),
          launch.offset == Triple{} ? Sizes() : first_sizes(launch.offset.data(), launch.dimensions)};
}

KernelTest finish_test(Section&& section) {
  if (section.launch.kernel.empty())
    throw FormatError(section.line, "neither this test nor [config] has a kernel_name");
  KernelTest test{section.name, section.line, section.launch.kernel, range_of(section), section.launch.expect_failure};
  for (auto& [index, argument] : section.arguments) {
    if (index != test.arguments.size()) {
      throw FormatError(section.line,
                        fmt::format("this test has argument {}, but not {}", index, test.arguments.size()));
    }
    test.arguments.push_back(std::move(argument));
  }
  return test;
}

class Parser {
 public:
  Parser(std::string_view text, size_t first_line) : tokenizer_(text, first_line), first_line_(first_line) {}

  TestFile parse() {
    while (std::optional<Entry> entry = tokenizer_.next()) {
      if (!entry->is_section) {
        read_key(*entry);
      } else if (entry->name == "program source" || entry->name == "program binary") {
        read_program(*entry);
        break;
      } else {
        begin_section(*entry);
      }
    }
    if (!config_) throw FormatError(first_line_, "there is no [config] section");
    end_test();
    file_.name = config_->name;
    if (file_.tests.empty()) file_.program.kernel = config_->launch.kernel;
    const Program& program = file_.program;
    if (program.least_language && program.most_language && *program.least_language > *program.most_language) {
      throw FormatError(config_->line, "clc_version_min is above clc_version_max");
    }
    return std::move(file_);
  }

  // 0 when there is no [program ...] section.
  size_t program_line() const { return program_line_; }

 private:
  void begin_section(const Entry& entry) {
    if (entry.name == "config") {
      if (config_) throw FormatError(entry.line, "there can be only one [config] section");
      config_ = Section{entry.line};
    } else if (entry.name == "test") {
      if (!config_) throw FormatError(entry.line, "a [config] section must come before the first [test]");
      if (file_.program.expect_build_failure) throw FormatError(entry.line, "with expect_build_fail no test can run");
      end_test();
      test_ = Section{.line = entry.line, .launch = config_->launch};
    } else {
      throw FormatError(entry.line, fmt::format("unknown section {}; there are [config], [test], [program source] and "
                                                "[program binary]",
                                                in_quotes(entry.name)));
    }
  }

  void end_test() {
    if (test_) file_.tests.push_back(finish_test(std::move(*test_)));
  }

  void read_key(Entry& entry) {
    const Key& key = find_key(entry);
    if (!config_) throw FormatError(entry.line, fmt::format("{} comes before any section", key.name));
    if (key.place == (test_ ? Place::config : Place::test)) {
      throw FormatError(entry.line, fmt::format("{} belongs in {}", key.name, test_ ? "[config]" : "a [test]"));
    }
    Section& section = test_ ? *test_ : *config_;
    if (key.place != Place::test && !section.given.emplace(key.name).second) {
      throw FormatError(entry.line, fmt::format("{} is given twice in this section", key.name));
    }
    key.read(file_, section, entry.value);
    entry.value.require_end();
  }

  void read_program(const Entry& entry) {
    if (file_.program_file) throw FormatError(entry.line, "the program is given twice");
    if (trim(tokenizer_.rest()).empty()) throw FormatError(entry.line, "the program is empty");
    program_line_ = entry.line;
    file_.program.is_binary = entry.name == "program binary";
    // Empty lines make the compiler's line numbers those of the file.
    file_.program.text.assign(file_.program.is_binary ? 0 : entry.line, '\n');
    file_.program.text += tokenizer_.rest();
  }

  Tokenizer tokenizer_;
  size_t first_line_;
  size_t program_line_ = 0;
  TestFile file_;
  std::optional<Section> config_;
  std::optional<Section> test_;
};

}  // namespace

TestFile parse_source_file(std::string_view text) {
  constexpr std::string_view opening = "/*!";
  constexpr std::string_view closing = "!*/";
  constexpr size_t absent = std::string_view::npos;
  const auto line_at = [&](size_t position) { return last_line_of(text.substr(0, position)); };
  if (trim(text).empty()) throw FormatError(1, "the file is empty");
  if (const size_t zero = text.find('\0'); zero != absent) {
    throw FormatError(line_at(zero), "a zero byte; this is not UTF-8 text");
  }

  // Doxygen's comments open the same way, so the closing mark decides.
  const size_t first_opening = text.find(opening);
  const size_t end = first_opening == absent ? absent : text.find(closing, first_opening + opening.size());
  const auto refuse_stray_tests = [&](size_t from, size_t to) {
    const std::string_view outside = text.substr(from, to - from);
    for (const std::string_view section : {"[config]", "[test]"}) {
      for (size_t at = outside.find(section); at != absent; at = outside.find(section, at + 1)) {
        const size_t before = outside.substr(0, at).find_last_not_of(" \t");
        if (before != absent && !contains("\r\n!", outside.substr(before, 1))) continue;
        throw FormatError(line_at(from + at), fmt::format("{} is outside the comment that holds the tests, which opens "
                                                          "with /*! and closes with !*/",
                                                          section));
      }
    }
  };
  if (end == absent) {
    refuse_stray_tests(0, text.size());
    return {.program = {.text = std::string(text)}};
  }

  const size_t begin = text.rfind(opening, end - opening.size()) + opening.size();
  Parser parser(text.substr(begin, end - begin), line_at(begin));
  TestFile file = parser.parse();
  if (file.program_file || parser.program_line() != 0) {
    throw FormatError(file.program_file ? file.program_file->line : parser.program_line(),
                      "a .cl file is its own program; only a .program_test file names another");
  }
  refuse_stray_tests(end, text.size());
  // The driver need not read megabytes of values. The line numbers stay.
  file.program.text = text.substr(0, begin - opening.size());
  file.program.text.append(line_at(end) - line_at(begin), '\n');
  file.program.text += " ";
  file.program.text += text.substr(end + closing.size());
  return file;
}

TestFile parse_program_test(std::string_view text) {
  Parser parser(text, 1);
  TestFile file = parser.parse();
  if (!file.program_file && parser.program_line() == 0) {
    throw FormatError(1, "there is no program; add program_source_file or a [program source] section");
  }
  return file;
}

}  // namespace clrun::files
