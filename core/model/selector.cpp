#include "core/model/selector.h"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>

namespace clrun {

bool is_valid_id(std::string_view id) {
  const auto allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-' || letter == '/';
  };
  return !id.empty() && id.front() != '/' && id.back() != '/' && id.find("//") == std::string_view::npos &&
         std::all_of(id.begin(), id.end(), allowed);
}

std::string_view suite_of(std::string_view id) { return id.substr(0, id.find('/')); }

std::string_view family_of(std::string_view id) { return id.substr(0, id.find('/', id.find('/') + 1)); }

bool selects(std::string_view selector, const std::string& id) {
  if (selector.ends_with('/')) selector.remove_suffix(1);
  if (is_glob(selector)) {
    return fnmatch(std::string(selector).c_str(), id.c_str(), FNM_LEADING_DIR) == 0;
  }
  return id.starts_with(selector) && (id.size() == selector.size() || id[selector.size()] == '/');
}

bool any_selects(std::span<const std::string> selectors, const std::string& id) {
  return std::any_of(selectors.begin(), selectors.end(),
                     [&](const std::string& selector) { return selects(selector, id); });
}

bool is_glob(std::string_view selector) { return selector.find_first_of("*?[") != std::string_view::npos; }

bool measures_health(std::string_view suite) { return suite == "stress" || suite == "bench"; }

bool runs_by_default(std::string_view suite) { return suite != "files" && !measures_health(suite); }

}  // namespace clrun
