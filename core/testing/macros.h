#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/opencl/device.h"

// The macros that a compiler must define, given what its device claims.
namespace clrun {

constexpr Version language_versions[] = {{1, 0}, {1, 1}, {1, 2}, {2, 0}, {3, 0}, {3, 1}};

// Whether -cl-std may name this version of OpenCL C, and the version without that option.
bool lists_language(const Device& device, Version language);
Version default_language(const Device& device);

struct PredefinedMacro {
  std::string name;
  std::optional<cl_int> value;  // none when it must not be defined
};

// Those with one right value in this version of OpenCL C.
std::vector<PredefinedMacro> version_macros(const Device& device, Version language);

// Otherwise __OPENCL_VERSION__ need only be more than 200.
bool has_exact_version_macro(const Device& device);

// Those of a program that is built without options.
std::vector<PredefinedMacro> device_macros(const Device& device);

// The common extensions and features that have a macro if and only if they are claimed, and `more` of them, in order.
// `more` has names without their prefix, with spaces between.
std::vector<std::string> extension_macros(std::string_view more = "");
std::vector<std::string> feature_macros(std::string_view more = "");

}  // namespace clrun
