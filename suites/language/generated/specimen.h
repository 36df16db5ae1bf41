#pragma once

#include "suites/language/generated/edits.h"
#include "suites/language/generated/themes.h"

namespace clrun::language::generated {

// What an id names: language/generated/THEME/NUMBER, with /EDITS after it for a kernel that was shrunk.
struct Specimen {
  const Theme* theme;
  uint64_t number;
  std::vector<Edit> edits;

  static std::optional<Specimen> named(const std::string& id);
  std::string id() const;
  std::string kernel_name() const;

  // Edits that were found for another seed may not leave a valid kernel, and are then left out.
  Program program(uint64_t seed) const;
};

}  // namespace clrun::language::generated
