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

bool selects(std::string_view selector, const std::string& id) {
  if (selector.ends_with('/')) selector.remove_suffix(1);
  if (selector.find_first_of("*?[") != std::string_view::npos) {
    return fnmatch(std::string(selector).c_str(), id.c_str(), FNM_LEADING_DIR) == 0;
  }
  return id.starts_with(selector) && (id.size() == selector.size() || id[selector.size()] == '/');
}

}  // namespace clrun
