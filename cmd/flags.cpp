#include "cmd/flags.h"

#include <fmt/core.h>

#include <cmath>

#include "core/util/numbers.h"
#include "suites/files/selection.h"

namespace clrun {

CLI::Validator whole_number(uint64_t least, uint64_t most) {
  return {[=](std::string& text) {
            const auto value = parse_number<uint64_t>(text);
            if (!value || *value < least || *value > most) {
              return fmt::format("'{}' is not a whole number from {} to {}", text, least, most);
            }
            text = std::to_string(*value);
            return std::string();
          },
          ""};
}

std::optional<double> number_above_zero(const std::string& text) {
  const std::optional<double> value = parse_number<double>(text);
  return value > 0 && std::isfinite(*value) ? value : std::nullopt;
}

CLI::Validator seconds_above_zero() {
  return {[](const std::string& text) {
            constexpr double most_seconds = 1e8;
            const std::optional<double> value = number_above_zero(text);
            if (value && *value <= most_seconds) return std::string();
            return fmt::format("'{}' is not a number of seconds above 0 and up to {:.0f}", text, most_seconds);
          },
          ""};
}

CLI::Option* add_repeatable(CLI::App& flags, const std::string& name, std::vector<std::string>& values,
                            const std::string& help) {
  const auto add = [&values](const std::string& value) {
    if (value.empty()) throw CLI::ValidationError("the value is empty");
    values.push_back(value);
  };
  return flags.add_option(name, help)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->each(add);
}

void add_selection_flags(CLI::App& flags, Selection& selection) {
  flags
      .add_option("SELECTOR", selection.selectors,
                  "An id, a prefix of ids that ends at a '/', a glob, or a kernel test file or folder")
      ->type_name("");
  add_repeatable(flags, "--exclude", selection.excluded, "Leave these tests out; repeatable")->type_name("SELECTOR");
  const auto set_level = [&selection](const std::string& name) {
    selection.level = from_name<Level>(name);
    if (!selection.level) throw CLI::ValidationError("--level", "'" + name + "' is not quick, standard or full");
  };
  flags
      .add_option_function<std::string>("--level", set_level,
                                        "quick: every feature, few inputs. standard: every type and width. "
                                        "full: exhaustive")
      ->type_name("LEVEL");
}

std::vector<const TestCase*> selected_tests(Selection selection) {
  files::add_selected_files(registry(), selection.selectors, selection.excluded);
  return select_tests(registry(), selection);
}

void add_device_flags(CLI::App& flags, Wanted& wanted) {
  CLI::Option* all = flags.add_flag("--all-devices", wanted.all_devices,
                                    "Every device of every driver (default: the first GPU, else the first device)");
  add_repeatable(flags, "-d,--device", wanted.patterns,
                 "P:D, a type, a UUID, a PCI address or part of a name; repeatable")
      ->type_name("DEVICE")
      ->excludes(all);
}

void add_timeout_flag(CLI::App& flags, RunSettings& settings) {
  flags
      .add_option("--timeout", settings.timeout_seconds,
                  "How long one OpenCL call may take; ten times as long if it may compile (default: 30)")
      ->type_name("SECONDS")
      ->check(seconds_above_zero());
}

}  // namespace clrun
