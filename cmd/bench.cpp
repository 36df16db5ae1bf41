#include <fmt/core.h>

#include <algorithm>

#include "cmd/command.h"
#include "cmd/flags.h"
#include "cmd/test_run.h"
#include "core/model/selector.h"
#include "core/util/errors.h"
#include "core/util/text.h"
#include "suites/bench/figure.h"

namespace clrun {
namespace {

struct BenchFlags {
  RunOptions options;
  std::vector<std::string> names;
  std::vector<std::string> floors;
  std::vector<std::string> ceilings;
};

std::vector<std::string> figure_names() {
  std::vector<std::string> names;
  for (const bench::Figure& figure : bench::figures()) names.push_back(figure.name);
  return names;
}

std::vector<const bench::Figure*> figures_named(const std::string& name) {
  std::vector<const bench::Figure*> found;
  for (const bench::Figure& figure : bench::figures()) {
    if (selects(name, figure.name) || selects(name, id_of(figure))) found.push_back(&figure);
  }
  if (!found.empty()) return found;
  throw UsageError(
      fmt::format("no figure is called '{}'; nearest: {}", name, join(nearest(name, figure_names()), ", ")));
}

void add_limits(const std::vector<std::string>& texts, bool are_floors, std::vector<FigureLimit>& limits) {
  const std::string_view flag = are_floors ? "--min" : "--max";
  for (const std::string& text : texts) {
    const size_t equals = std::min(text.find('='), text.size() - 1);
    const std::optional<double> value = number_above_zero(text.substr(equals + 1));
    if (!value) throw UsageError(fmt::format("{} takes NAME=VALUE, with a number above 0, not '{}'", flag, text));
    for (const bench::Figure* figure : figures_named(text.substr(0, equals))) {
      if (is_rate(figure->unit) != are_floors) {
        throw UsageError(fmt::format("{} is in {}, so its limit is set with {}", figure->name, figure->unit,
                                     are_floors ? "--max" : "--min"));
      }
      limits.push_back({id_of(*figure), *value, fmt::format("{} {}={}", flag, figure->name, *value)});
    }
  }
}

int run_benchmarks(const BenchFlags& flags) {
  RunOptions options = flags.options;
  add_limits(flags.floors, true, options.limits);
  add_limits(flags.ceilings, false, options.limits);
  Selection& selection = options.selection;
  for (const std::string& name : flags.names.empty() ? figure_names() : flags.names) {
    for (const bench::Figure* figure : figures_named(name)) selection.selectors.push_back(id_of(*figure));
  }
  // A limit is never met by leaving its figure out.
  for (const FigureLimit& limit : options.limits) selection.selectors.push_back(limit.id);
  // Devices share the host's memory and its cores, so they take turns.
  options.settings.jobs = 1;
  return run_tests(options, select_tests(registry(), selection));
}

Action define_bench(CLI::App& flags) {
  auto given = std::make_shared<BenchFlags>();
  flags.add_option("FIGURE", given->names, "A figure's name or a glob (default: all of them)")->type_name("");
  add_run_flags(flags, given->options);
  add_repeatable(flags, "--min", given->floors, "Exit 1 if a rate is lower, as in global-read=3000; repeatable")
      ->type_name("NAME=VALUE");
  add_repeatable(flags, "--max", given->ceilings, "Exit 1 if a time is longer, as in launch-start=20; repeatable")
      ->type_name("NAME=VALUE");
  flags.footer([] {
    std::string text = "Figures:\n";
    for (const bench::Figure& figure : bench::figures()) text += fmt::format("  {:<20}{}\n", figure.name, figure.unit);
    return text + R"(
Examples:
  clrun bench --all-devices
  clrun bench -d gpu 'global-*' --min global-read=3000)";
  });
  return [given] { return run_benchmarks(*given); };
}

[[maybe_unused]] const bool bench_added = add_command(
    {8, "bench", "Measure bandwidth, latency and arithmetic rates, with every result checked", define_bench});

}  // namespace
}  // namespace clrun
