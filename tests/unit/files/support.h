#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "suites/files/format/parser.h"
#include "suites/files/format/tokenizer.h"
#include "suites/files/format/values.h"

namespace clrun::files {

// A .cl file whose one [test] starts on line 4, so that `lines` start on line 5.
inline std::string file_with(const std::string& lines) {
  return "/*!\n[config]\nkernel_name: k\n[test]\n" + lines + "\n!*/\nkernel void k() {}\n";
}

inline Argument first_argument(const std::string& lines) {
  return parse_source_file(file_with(lines)).tests.at(0).arguments.at(0);
}

template <class T>
std::vector<T> values_in(const Array& array, uint64_t seed = 0) {
  const Bytes memory = memory_of(array, seed);
  std::vector<T> values(memory.size() / sizeof(T));
  std::memcpy(values.data(), memory.data(), memory.size());
  return values;
}

// "line: cause"
inline std::string refusal_of(const std::string& text) {
  try {
    parse_source_file(text);
    return "accepted";
  } catch (const FormatError& error) {
    return std::to_string(error.line) + ": " + error.what();
  }
}

}  // namespace clrun::files
