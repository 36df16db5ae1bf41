#pragma once

#include <CLI/CLI.hpp>

#include "core/machine/diagnosis.h"
#include "core/model/settings.h"
#include "core/runner/plan.h"

// Flags that more than one subcommand takes.
namespace clrun {

// Selectors, --exclude and --level.
void add_selection_flags(CLI::App& flags, Selection& selection);

// Reads the kernel test files that the selection names, then selects. Throws UsageError.
std::vector<const TestCase*> selected_tests(Selection selection);

// --all-devices and --device.
void add_device_flags(CLI::App& flags, Wanted& wanted);

void add_timeout_flag(CLI::App& flags, RunSettings& settings);

// Accepts a whole number in decimal, so that 010 is ten and -1 is refused.
CLI::Validator whole_number(uint64_t least, uint64_t most);
CLI::Validator seconds_above_zero();
std::optional<double> number_above_zero(const std::string& text);

// A flag that can be given many times, with one value each, so that it does not swallow the selectors after it.
CLI::Option* add_repeatable(CLI::App& flags, const std::string& name, std::vector<std::string>& values,
                            const std::string& help);

}  // namespace clrun
