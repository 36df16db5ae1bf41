#pragma once

#include <string>
#include <string_view>

namespace clrun {

// A path of letters, digits, '_', '.' and '-'.
bool is_valid_id(std::string_view id);

// "builtins" for "builtins/math/sin/float".
std::string_view suite_of(std::string_view id);

// The selector is the id, a prefix of it that ends at a '/', or a glob that matches either.
bool selects(std::string_view selector, const std::string& id);

}  // namespace clrun
