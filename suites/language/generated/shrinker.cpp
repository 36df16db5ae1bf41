#include "suites/language/generated/shrinker.h"

#include <algorithm>
#include <set>

#include "suites/language/generated/printer.h"
#include "suites/language/generated/validity.h"

namespace clrun::language::generated {
namespace {

using Action = Edit::Action;

// How much there is to read. A line counts for more than what is on it.
size_t bulk_of(Program& program) {
  constexpr size_t per_statement = 6;
  size_t bulk = per_statement * positions_in(program).size();
  std::set<size_t> named;
  visit_nodes(program, [&](const Stmt&, const Expr& node) {
    bulk += node.op == Op::literal ? 1 : 2;
    if (node.op == Op::variable && named.insert(node.subject).second) bulk += per_statement;
    if (node.op == Op::call) bulk += 4 * per_statement;
  });
  return bulk;
}

// Every question costs a compilation on the device, and nothing else costs much. So the shrinker weighs all the edits
// that it could make, and asks first about those that take most away.
class Shrinker {
 public:
  Shrinker(Program program, const StillWrong& still_wrong) : best_(std::move(program)), still_wrong_(still_wrong) {}

  Program run() {
    using enum Edit::Action;
    const std::vector<Action> on_statements{cut_run, cut, keep_first, keep_last, inline_call};
    const std::vector<Action> on_values{first_part, second_part, one, own_id, zero, substitute};
    sweep(on_statements);
    sweep(on_values);
    for (size_t site = 0; site < smaller_groups.size() && best_.launch.items() > 4; ++site) {
      if (attempt({relaunch, site})) break;
    }
    // What had to stay may be free to go now that other things have gone.
    while (sweep(on_statements) && sweep(on_values)) {
    }
    return std::move(best_);
  }

 private:
  struct Candidate {
    Action action;
    size_t label;
    size_t bulk_after;
  };

  // None unless it is well-formed and clearly simpler.
  std::optional<Program> edited(const Edit& edit) {
    constexpr size_t least_gain = 3;
    Program program = best_;
    if (!apply(edit, program) || !is_well_formed(program)) return std::nullopt;
    if (edit.action != Action::relaunch && bulk_of(program) + least_gain > bulk_of(best_)) return std::nullopt;
    return program;
  }

  std::vector<Candidate> ranked(const std::vector<Action>& actions) {
    std::vector<Candidate> candidates;
    for (const Action action : actions) {
      const std::vector<size_t*> labels = labels_of_sites(action, best_);
      for (size_t site = 0; site < labels.size(); ++site) *labels[site] = site + 1;
      for (size_t site = 0; site < labels.size(); site += action == Action::cut_run ? longest_run : 1) {
        if (auto program = edited({action, site})) candidates.push_back({action, site + 1, bulk_of(*program)});
      }
    }
    std::stable_sort(candidates.begin(), candidates.end(),
                     [](const Candidate& a, const Candidate& b) { return a.bulk_after < b.bulk_after; });
    return candidates;
  }

  // Tries each edit once, and says whether any was kept.
  bool sweep(const std::vector<Action>& actions) {
    if (stopped_) return false;
    bool progressed = false;
    for (const Candidate& candidate : ranked(actions)) {
      const std::vector<size_t*> labels = labels_of_sites(candidate.action, best_);
      const auto site =
          std::find_if(labels.begin(), labels.end(), [&](const size_t* label) { return *label == candidate.label; });
      progressed |= attempt({candidate.action, static_cast<size_t>(site - labels.begin())});
    }
    return progressed;
  }

  bool attempt(const Edit& edit) {
    std::optional<Program> program = stopped_ ? std::nullopt : edited(edit);
    if (!program) return false;
    const std::string launch = std::to_string(program->launch.items());
    if (!seen_.insert(print(*program, "k").source + launch).second || !is_valid(*program)) return false;
    edits_.push_back(edit);
    const std::optional<bool> answer = still_wrong_(edits_, *program);
    stopped_ = !answer;
    if (answer == true) {
      best_ = std::move(*program);
    } else {
      edits_.pop_back();
    }
    return answer == true;
  }

  Program best_;
  const StillWrong& still_wrong_;
  std::vector<Edit> edits_;
  std::set<std::string> seen_;
  bool stopped_ = false;
};

}  // namespace

Program shrink(Program program, const StillWrong& still_wrong) {
  return Shrinker(std::move(program), still_wrong).run();
}

}  // namespace clrun::language::generated
