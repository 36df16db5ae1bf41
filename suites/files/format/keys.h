#pragma once

#include <array>
#include <map>
#include <set>

#include "suites/files/format/test_file.h"
#include "suites/files/format/tokenizer.h"

// The keys of a section: where each may stand, and how its value is read.
namespace clrun::files {

using Triple = std::array<size_t, 3>;

// What a [test] inherits from [config], and can override.
struct Launch {
  std::string kernel;
  bool expect_failure = false;
  size_t dimensions = 1;
  Triple global{1, 0, 0};
  Triple local{};
  Triple offset{};
};

// The section being read.
struct Section {
  size_t line = 0;
  std::string name;
  Launch launch;
  std::map<size_t, Argument> arguments;
  std::set<std::string> given;
};

enum class Place { config, test, both };

struct Key {
  std::string_view name;
  Place place;
  void (*read)(TestFile& file, Section& section, Words& words);
};

// Throws FormatError, which names the nearest keys.
const Key& find_key(const Entry& entry);

}  // namespace clrun::files
