#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/device.h"
#include "core/model/result.h"

// Turns the evidence that a recording worker left into the text of the files that `clrun repro` writes.
namespace clrun::files {

struct Draft {
  std::string text;  // of a .cl file
  bool is_last_step = false;
};

// The best first.
std::vector<Draft> drafts_in(const std::string& folder, const Result& failure);

// Whether the draft's result is the failure itself, and not some new way of going wrong.
bool shows_failure(const Draft& draft, const Result& of_draft, const Result& failure);

// Comment lines that say what went wrong where.
std::string failure_header(const Result& failure, const DeviceInfo& device);

// Comment lines for a draft: how to run it, and what it gave.
std::string draft_header(const Draft& draft, const Result& of_draft, bool reproduces);

// Comment lines for a launch whose right results are not known; nothing if the draft is no such launch.
std::optional<std::string> unchecked_launch_header(const Draft& draft, const Result& of_draft);

// The end of the log of calls.
std::string calls_in(const std::string& folder);

}  // namespace clrun::files
