// A libFuzzer target for all that reads kernel test files. docs/kernel-files.md says how to run it.
#include <cstdlib>

#include "core/model/selector.h"
#include "suites/files/format/npy.h"
#include "suites/files/format/parser.h"
#include "suites/files/format/tokenizer.h"
#include "suites/files/format/values.h"
#include "suites/files/ids.h"
#include "suites/files/repro/c_source.h"

namespace clrun::files {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void make_values_of(const std::optional<Array>& array) {
  if (!array || array->bytes() > 4096 || std::holds_alternative<StoredValues>(array->values)) return;
  require(memory_of(*array).size() == array->bytes());
}

void read_as(TestFile (*parse)(std::string_view), std::string_view text) {
  try {
    const TestFile file = parse(text);
    for (const std::string& name : test_names(file.tests)) require(is_valid_id(name));
    const std::string source = without_comments(file.program.text);
    is_elementwise(only_what_is_used(source, "k", file.program.build_options));
    parameter_types(source, "k", file.program.build_options);
    for (const KernelTest& test : file.tests) {
      for (const Argument& argument : test.arguments) {
        if (argument.kind != Argument::Kind::null) make_values_of(argument.input);
        make_values_of(argument.expected);
      }
    }
  } catch (const FormatError& error) {
    require(error.line >= 1 && error.line <= last_line_of(text));
  }
}

void read_as_npy(std::string_view bytes) {
  try {
    require(parse_npy_header(bytes).data_offset <= bytes.size());
  } catch (const std::invalid_argument&) {
  }
}

}  // namespace
}  // namespace clrun::files

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  clrun::files::read_as(clrun::files::parse_source_file, text);
  clrun::files::read_as(clrun::files::parse_program_test, text);
  clrun::files::read_as_npy(text);
  return 0;
}
