#include "suites/language/generated/specimen.h"

#include <fmt/core.h>

#include <charconv>

#include "core/testing/random.h"
#include "core/util/text.h"
#include "suites/language/generated/generator.h"
#include "suites/language/generated/validity.h"

namespace clrun::language::generated {

std::optional<Specimen> Specimen::named(const std::string& id) {
  const std::vector<std::string> parts = split(id, '/');
  if (parts.size() < 4) return std::nullopt;
  const std::optional<std::vector<Edit>> edits = parse_edits(parts.size() > 4 ? parts[4] : "");
  if (!edits) return std::nullopt;
  uint64_t number = 0;
  std::from_chars(parts[3].data(), parts[3].data() + parts[3].size(), number);
  for (const Theme& theme : themes()) {
    if (Specimen specimen{&theme, number, *edits}; specimen.id() == id) return specimen;
  }
  return std::nullopt;
}

std::string Specimen::id() const {
  return fmt::format("language/generated/{}/{:03}{}{}", theme->name, number, edits.empty() ? "" : "/", spell(edits));
}

std::string Specimen::kernel_name() const { return fmt::format("{}_{}", theme->name, number); }

Program Specimen::program(uint64_t seed) const {
  Program whole = generate(*theme, hash_text(kernel_name(), mix_bits(seed)));
  if (edits.empty()) return whole;
  Program edited = whole;
  for (const Edit& edit : edits) {
    if (!apply(edit, edited) || !is_well_formed(edited)) return whole;
  }
  return is_valid(edited) ? edited : whole;
}

}  // namespace clrun::language::generated
