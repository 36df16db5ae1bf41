#include "core/runner/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/model/selector.h"
#include "core/util/errors.h"
#include "core/util/text.h"

namespace clrun {
namespace {

using Tests = std::vector<const TestCase*>;

std::vector<std::string> ids_and_prefixes(const Registry& tests) {
  std::set<std::string> names;
  for (const auto& [id, test] : tests.tests()) {
    names.insert(id);
    for (size_t end = id.find('/'); end != std::string::npos; end = id.find('/', end + 1)) {
      names.insert(id.substr(0, end));
    }
  }
  return {names.begin(), names.end()};
}

Tests matching(const Registry& tests, const std::string& selector) {
  Tests found;
  for (const auto& [id, test] : tests.tests()) {
    if (selects(selector, id)) found.push_back(&test);
  }
  if (found.empty()) {
    if (const TestCase* unlisted = tests.find(selector)) return {unlisted};
    throw UsageError(
        fmt::format("no test matches '{}'; nearest: {}. 'clrun list' prints every id, and 'clrun --help' every command",
                    selector, join(nearest(selector, ids_and_prefixes(tests)), ", ")));
  }
  return found;
}

// A selector that asks only for tests of a higher level gets them.
Tests within_level(Tests found, std::string_view selector, const Selection& selection) {
  std::erase_if(found, [&](const TestCase* test) {
    return test->options.only_when_named && !selector.starts_with(suite_of(test->id));
  });
  Tests kept = found;
  std::erase_if(kept, [&](const TestCase* test) {
    return test->options.from_level > *selection.level || (test->options.soak && !selection.soaks);
  });
  return kept.empty() ? found : kept;
}

}  // namespace

Tests select_tests(const Registry& tests, const Selection& selection) {
  std::map<std::string_view, const TestCase*> chosen;
  for (const std::string& selector :
       selection.selectors.empty() ? std::vector<std::string>{"*"} : selection.selectors) {
    Tests found = matching(tests, selector);
    if (selection.level) found = within_level(std::move(found), selector, selection);
    for (const TestCase* test : found) chosen[test->id] = test;
  }
  for (const std::string& selector : selection.excluded) {
    for (const TestCase* test : matching(tests, selector)) chosen.erase(test->id);
  }
  if (chosen.empty()) {
    throw UsageError(selection.excluded.empty()
                         ? "the tests that match run only when a selector starts with the name of their suite"
                         : "--exclude leaves no test");
  }
  Tests sorted;
  for (const auto& [id, test] : chosen) sorted.push_back(test);
  return sorted;
}

std::vector<PlannedBatch> plan_batches(const Tests& tests) {
  std::vector<PlannedBatch> batches;
  std::map<std::string_view, size_t> named;
  for (const TestCase* test : tests) {
    const TestOptions& options = test->options;
    const size_t index =
        options.batch.empty() ? batches.size() : named.try_emplace(options.batch, batches.size()).first->second;
    if (index == batches.size()) batches.emplace_back();
    PlannedBatch& batch = batches[index];
    batch.ids.push_back(test->id);
    batch.cost += options.cost;
    batch.exclusive |= options.exclusive || options.soak;
    batch.on_all_devices_at_once |= options.on_all_devices_at_once;
    batch.own_process |= options.own_process;
  }
  // A batch that needs its own process costs one more start in the middle of a run than at either end.
  const auto place = [](const PlannedBatch& batch) {
    return std::tuple(batch.on_all_devices_at_once, batch.exclusive, batch.own_process == batch.exclusive, -batch.cost);
  };
  std::stable_sort(batches.begin(), batches.end(),
                   [&](const PlannedBatch& a, const PlannedBatch& b) { return place(a) < place(b); });
  return batches;
}

}  // namespace clrun
