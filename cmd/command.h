#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string>
#include <vector>

namespace clrun {

// Runs once the flags are parsed, and returns the exit code.
using Action = std::function<int()>;

struct Command {
  int rank;  // its place in --help
  std::string name;
  std::string summary;
  Action (*define)(CLI::App& flags);
};

// Each file of cmd/ adds its subcommand with this.
bool add_command(Command command);

}  // namespace clrun
