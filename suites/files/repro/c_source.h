#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "suites/files/format/element_type.h"

// Reads OpenCL C by its tokens, without preprocessing it. Macros can fool it, so a program that it cuts must be run.
namespace clrun::files {

std::string without_comments(std::string_view source);

// With the text of each #include that one of `folders` holds.
std::string with_includes(std::string_view source, const std::vector<std::string>& folders);

// Without the functions, macros and declarations that the kernel does not use. `source` has no comments.
std::string only_what_is_used(std::string_view source, const std::string& kernel, std::string_view build_options);

// The type of each parameter, or of what it points to, where that is a scalar or a vector.
std::vector<std::optional<ElementType>> parameter_types(std::string_view source, const std::string& kernel,
                                                        std::string_view build_options);

// Whether work-item i plainly touches element i of each buffer and no other, whatever the size of the launch.
bool is_elementwise(std::string_view source);

// The extensions that it enables by a pragma.
std::vector<std::string> enabled_extensions(std::string_view source);

}  // namespace clrun::files
