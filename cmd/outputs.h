#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/model/report.h"
#include "core/report/console.h"

namespace clrun {

// The files that a command writes.
class Outputs {
 public:
  // Nothing happens for a flag that was not given.
  void add(std::string flag, const std::optional<std::string>& path, std::function<std::string()> make);

  // Throws UsageError for an output that cannot be written, or that is an input or another output.
  void require_usable(const std::vector<std::string>& inputs) const;

  // Standard error, when an output has taken standard output.
  FILE* stream_for_people() const;

  // Goes on after a file that cannot be written, and gives a finding for each such.
  std::vector<Finding> write();

  void print_written(Console& console) const;

 private:
  struct Output {
    std::string flag;
    std::string path;
    std::function<std::string()> make;
    bool written = false;
  };

  std::vector<Output> outputs_;
};

// What `run` and `report` do with a report.
struct ReportOptions {
  std::optional<std::string> json;
  std::optional<std::string> junit;
  std::optional<std::string> html;
  std::optional<std::string> baseline;
  bool strict = false;

  // All but --json, whose default differs.
  void add_flags(CLI::App& flags);

  // They read `report` when they are written.
  Outputs outputs_of(const Report& report) const;
};

// Writes the outputs, and only then prints, which can block. Returns whether all were written.
bool deliver(Report& report, Outputs& outputs, Console& console, bool every_failure);

}  // namespace clrun
