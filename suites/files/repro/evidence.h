#pragma once

#include <string>

// What a recording worker leaves in its folder for `clrun repro`. Any of it may be absent.
namespace clrun::files {

constexpr size_t most_cases = 4;

// Its calls, up to the first thing that was wrong.
inline std::string calls_path(const std::string& folder) { return folder + "/calls.txt"; }

// Launches with their expected values, the best first.
inline std::string case_path(const std::string& folder, size_t number) {
  return folder + "/case-" + std::to_string(number) + ".cl";
}

// The last build, kernel or launch, with no expected values: for a refusal, a crash or a stray write.
inline std::string last_step_path(const std::string& folder) { return folder + "/last-step.cl"; }

}  // namespace clrun::files
