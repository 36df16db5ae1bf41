#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/testing/registry.h"

namespace clrun {

struct Selection {
  std::vector<std::string> selectors;  // none means every test
  std::vector<std::string> excluded;
  std::optional<Level> level;  // none means every test of every level, with those that run only when named
  bool soaks = false;          // without it, a soak runs only when a selector asks for nothing else
};

// Sorted by id. Throws UsageError, with the nearest names, for a selector that matches nothing.
std::vector<const TestCase*> select_tests(const Registry& tests, const Selection& selection);

// Tests that one worker takes together.
struct PlannedBatch {
  std::vector<std::string> ids;
  double cost = 0;
  bool exclusive = false;
  bool on_all_devices_at_once = false;
  bool own_process = false;
};

// Those that need their own process first, and those that need their device to themselves last. Between them, the
// dearest first, so that the workers finish together.
std::vector<PlannedBatch> plan_batches(const std::vector<const TestCase*>& tests);

}  // namespace clrun
