#include "suites/files/ids.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/testing/random.h"

namespace clrun::files {
namespace {

bool is_letter_or_digit(char letter) {
  return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

// `dash` is the one character that '-' stands for. A name that loses anything else gets a hash of its whole text.
std::string id_part(std::string_view name, char dash) {
  constexpr size_t longest = 100;
  std::string part;
  bool intact = name.size() <= longest && std::any_of(name.begin(), name.end(), is_letter_or_digit);
  for (const char letter : name.substr(0, longest)) {
    if (is_letter_or_digit(letter) || letter == '_' || letter == '.') {
      part += letter;
      continue;
    }
    intact &= letter == dash;
    if (intact || (!part.empty() && part.back() != '-')) part += '-';
  }
  if (intact) return part;
  return fmt::format("{}{}{:08x}", part, part.empty() || part.back() == '-' ? "" : "-", hash_text(name) >> 32);
}

}  // namespace

std::string file_id(const std::filesystem::path& path, const std::filesystem::path& working_folder) {
  const std::filesystem::path whole = (working_folder / path).lexically_normal();
  const std::filesystem::path inside = whole.lexically_relative(working_folder);
  const bool is_outside = *inside.begin() == "..";
  std::string id = is_outside ? "files/_" : "files";
  for (const std::filesystem::path& part : is_outside ? whole.relative_path() : inside) {
    id += "/" + id_part(part.string(), '-');
  }
  return id;
}

std::vector<std::string> test_names(const std::vector<KernelTest>& tests) {
  std::vector<std::string> names;
  names.reserve(tests.size());
  for (const KernelTest& test : tests) names.push_back(id_part(test.name.empty() ? test.kernel : test.name, ' '));
  // The first test of each name keeps it, and the others count on from 2.
  std::set<std::string> taken(names.begin(), names.end());
  std::map<std::string, size_t> uses;
  for (std::string& name : names) {
    size_t& number = uses[name];
    if (++number == 1) continue;
    while (!taken.insert(fmt::format("{}.{}", name, number)).second) ++number;
    name = fmt::format("{}.{}", name, number);
  }
  return names;
}

}  // namespace clrun::files
