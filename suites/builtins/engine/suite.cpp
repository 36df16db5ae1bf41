#include "suites/builtins/engine/suite.h"

#include <cmath>

#include "core/util/text.h"
#include "suites/builtins/engine/pipeline.h"
#include "suites/builtins/engine/program.h"

namespace clrun::builtins {
namespace {

std::map<std::string, Plan>& added_plans() {
  static std::map<std::string, Plan> all;
  return all;
}

// The problems of some tests, and what was found.
struct Solved {
  std::vector<Problem> problems;
  std::vector<const std::string*> owners;  // the id of each problem's test
  std::vector<Findings> findings;
};

Solved solve_tests(Test& t, std::span<const TestCase* const> members) {
  Solved solved;
  const Claims claims = Claims::of(t.device());
  for (const TestCase* member : members) {
    Setting setting{claims, t.level(), t.rng_of(*member)};
    plans().at(member->id)(setting, solved.problems);
    solved.owners.resize(solved.problems.size(), &member->id);
  }
  solved.findings = solve(t, solved.problems);
  return solved;
}

std::string show_call(const Problem& problem, const Values& operands) {
  std::vector<std::string> shown;
  size_t next = 0;
  for (const auto& [type, lanes] : problem.signature().operands) {
    std::vector<std::string> values;
    for (size_t lane = 0; lane < lanes; ++lane) values.push_back(type->show(operands[next++]));
    shown.push_back(lanes == 1 ? values[0] : "[" + join(values, ", ") + "]");
  }
  return fill_expression(problem.expression, shown, 1);
}

std::string describe(const Problem& problem, const JudgedCase& failure) {
  const std::vector<Column>& results = problem.signature().results;
  const Verdict& verdict = failure.verdict;
  const Type& type = *value_types(results)[verdict.value];
  const std::string part = results[0].lanes > 1 ? fmt::format("component {} of ", verdict.value)
                           : verdict.value > 0  ? "the second result of "
                                                : "";
  std::string message = fmt::format("{}{} is {}, expected {}", part, show_call(problem, failure.operands),
                                    type.show(failure.results[verdict.value]), type.show(verdict.expected));
  if (verdict.limit_ulp == 0 || !std::isfinite(verdict.error_ulp)) return message;
  if (verdict.absolute_limit > 0) {
    return fmt::format("{}: off by {:.6g}, and the limit is {:.6g}", message,
                       verdict.error_ulp / verdict.limit_ulp * verdict.absolute_limit, verdict.absolute_limit);
  }
  return fmt::format("{}: off by {:.6g} ULP, and the limit is {:.6g}", message, verdict.error_ulp, verdict.limit_ulp);
}

bool holds_poison(const Problem& problem, const JudgedCase& failure) {
  const Type& type = *value_types(problem.signature().results)[failure.verdict.value];
  return failure.results[failure.verdict.value] == (poison<Bits>() & type.mask());
}

void report(Test& t, const Problem& problem, const Findings& findings) {
  if (!findings.trouble.empty()) t.fail(findings.trouble);
  for (size_t i = 0; i < findings.calls.size(); ++i) {
    const Call& call = problem.calls[i];
    const Tally& tally = findings.calls[i];
    if (tally.first_wrong && problem.only_warns) return t.warn(describe(problem, *tally.first_wrong));
    if (!tally.first_wrong) {
      t.record(tally.checked, {});
      continue;
    }
    std::vector<std::string> details;
    if (call.width > 1 && problem.signature().operands[0].lanes == 1) {
      details.push_back(fmt::format("lane {}", tally.first_wrong->index % call.cases_per_item % call.width));
    }
    if (!call.remark.empty()) details.push_back(call.remark);
    if (holds_poison(problem, *tally.first_wrong)) details.emplace_back("it looks as if nothing was stored");
    if (findings.blocks < problem.inputs.blocks()) details.emplace_back("stopped early");
    const auto width = t.width_scope(call.width);
    const auto record = [&] { t.record(tally.checked, {tally.wrong, describe(problem, *tally.first_wrong)}); };
    if (details.empty()) {
      record();
    } else {
      const auto scope = t.scope("{}", join(details, "; "));
      record();
    }
    t.offer_case([&] { return failing_case(problem, call, *tally.first_wrong); });
  }
  if (findings.worst) {
    const Verdict& verdict = findings.worst->verdict;
    t.report_accuracy({verdict.error_ulp,
                       std::isfinite(verdict.limit_ulp) ? std::optional(verdict.limit_ulp) : std::nullopt,
                       show_call(problem, findings.worst->operands)});
  }
}

void run_test(Test& t) {
  const auto report_own = [&](const Solved& solved) {
    for (size_t i = 0; i < solved.problems.size(); ++i) {
      if (*solved.owners[i] == t.id()) report(t, solved.problems[i], solved.findings[i]);
    }
  };
  // At `full` running outweighs compiling, and a kernel with one function in it runs best.
  if (t.level() == Level::full) return report_own(solve_tests(t, std::array{&registry().at(t.id())}));
  report_own(t.shared("builtins", [&] { return solve_tests(t, t.batch()); }));
}

}  // namespace

void Family::add(const Entry& entry, Plan plan) {
  std::string id = fmt::format("builtins/{}/{}/{}", name_, entry.function, entry.type.name);
  added_plans()[id] = std::move(plan);
  TestOptions options{.from_level = entry.is_quick ? Level::quick : Level::standard,
                      .requirements = {needs(entry.type.name)},
                      .cost = cost_ * (&entry.type == &double_type ? 1.5 : 1)};
  if (entry.requirement) options.requirements.push_back(entry.requirement);
  const std::string_view sort = entry.type.is_floating() ? entry.type.name : "integer";
  const std::string kind = entry.is_slow ? id : fmt::format("{} {}", entry.is_quick, sort);
  kinds_[kind].push_back({std::move(id), c_spec(entry.anchor), std::move(options)});
}

void Family::register_in(Registry& tests) {
  for (auto& [kind, members] : kinds_) {
    // Neighbours are alike in what they cost and in how they fail, so they go to different batches.
    const size_t batches = (members.size() + batch_size_ - 1) / batch_size_;
    for (size_t i = 0; i < members.size(); ++i) {
      TestCase& member = members[i];
      member.options.batch = "with " + members[i % batches].id;
      tests.add(member.id, std::move(member.spec), std::move(member.options), run_test);
    }
  }
}

const std::map<std::string, Plan>& plans() { return added_plans(); }

}  // namespace clrun::builtins
