#pragma once

#include <CLI/CLI.hpp>
#include <string>

namespace clrun {

// The man page, made from the same definitions as --help.
std::string manual_page(const CLI::App& program);

}  // namespace clrun
