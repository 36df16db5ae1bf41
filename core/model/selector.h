#pragma once

#include <span>
#include <string>
#include <string_view>

namespace clrun {

// A path of letters, digits, '_', '.' and '-'.
bool is_valid_id(std::string_view id);

// "builtins" for "builtins/math/sin/float".
std::string_view suite_of(std::string_view id);

// "builtins/math" for the same.
std::string_view family_of(std::string_view id);

// The selector is the id, a prefix of it that ends at a '/', or a glob that matches either.
bool selects(std::string_view selector, const std::string& id);
bool any_selects(std::span<const std::string> selectors, const std::string& id);
bool is_glob(std::string_view selector);

// False for the suites that a run with no selector leaves out.
bool runs_by_default(std::string_view suite);

// Whether its tests give figures of a device's speed.
bool measures_health(std::string_view suite);

}  // namespace clrun
