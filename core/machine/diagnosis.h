#pragma once

#include <string>
#include <vector>

#include "core/machine/machine.h"
#include "core/model/report.h"

namespace clrun {

// What the user asked to have tested, which decides whether a missing device leaves the run without a verdict.
struct Wanted {
  bool all_devices = false;
  std::vector<std::string> patterns;  // of --device
  bool every_problem = false;         // also what does not stand in the way of a run
};

// The cause and the cure of everything that keeps a device from being tested or used.
std::vector<Finding> diagnose(const Machine& machine, const Wanted& wanted);

}  // namespace clrun
