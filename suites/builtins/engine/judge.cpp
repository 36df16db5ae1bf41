#include "suites/builtins/engine/judge.h"

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cstring>

#include "core/testing/memory.h"

namespace clrun::builtins {
namespace {

constexpr uint64_t enough_wrong_values = 1000;

struct GradeSummary {
  double highest;
  size_t undefined;
};

GradeSummary summarise(const Grades& grades) {
  return vectorised([&grades] {
    // As integers, grades keep their order, and a loop over them can be vectorised.
    auto highest = std::bit_cast<int64_t>(grade_undefined);
    size_t undefined = 0;
    for (const double grade : grades) {
      const auto bits = std::bit_cast<int64_t>(grade);
      highest = bits > highest ? bits : highest;
      undefined += static_cast<uint64_t>(bits) >> 63;
    }
    return GradeSummary{std::bit_cast<double>(highest), undefined};
  });
}

bool same_block(std::span<const Column> columns, const Arrays& first, const Arrays& second) {
  for (size_t i = 0; i < columns.size(); ++i) {
    if (first[i] != second[i] && std::memcmp(first[i], second[i], columns[i].block_bytes()) != 0) return false;
  }
  return true;
}

// What a GPU has delivered is in no cache.
void prefetch(std::span<const Column> columns, const Arrays& block) {
  constexpr size_t cache_line = 64;
  for (size_t i = 0; i < columns.size(); ++i) {
    for (size_t at = 0; at < columns[i].block_bytes(); at += cache_line) __builtin_prefetch(block[i] + at, 0, 2);
  }
}

void keep_worse(std::optional<JudgedCase>& worst, const JudgedCase& candidate) {
  if (!worst || candidate.verdict.error_ulp > worst->verdict.error_ulp) worst = candidate;
}

class BlockJudge {
 public:
  BlockJudge(const Problem& problem, double worst_so_far)
      : problem_(problem),
        signature_(problem.signature()),
        uncertainty_(problem.oracle->grade_uncertainty()),
        hopes_for_exact_(!uncertainty_ || worst_so_far >= 0.5),
        grades_(problem.calls.size()) {
    findings_.calls.resize(problem.calls.size());
  }

  void judge(uint64_t block, const Arrays& operands, std::span<const Arrays> results) {
    // Widths mostly agree, so each distinct set of results is judged once, for all the calls that gave it.
    distinct_.clear();
    callers_.clear();
    for (size_t call = 0; call < results.size(); ++call) {
      const auto is_same = [&](const Arrays& seen) { return same_block(signature_.results, seen, results[call]); };
      const size_t set = std::find_if(distinct_.begin(), distinct_.end(), is_same) - distinct_.begin();
      if (set == distinct_.size()) {
        distinct_.push_back(results[call]);
        callers_.push_back(0);
      }
      callers_[set] |= uint64_t{1} << call;
    }
    if (!passes_as_exact(operands)) {
      problem_.oracle->screen(operands, distinct_, std::span(grades_).first(distinct_.size()));
      for (size_t set = 0; set < distinct_.size(); ++set) settle(block, operands, set);
    }
    ++findings_.blocks;
  }

  // Has the oracle decide the case with the highest grade so far. That measures its error, and checks the fast path.
  void audit() {
    if (!suspect_) return;
    suspect_->verdict = problem_.oracle->decide(suspect_->operands, suspect_->results);
    record(*suspect_, suspect_callers_);
    suspect_.reset();
  }

  // When grades are too coarse to single out the worst case, more cases are audited.
  bool wants_audit() const { return uncertainty_.value_or(0) > 0.01 && findings_.blocks % 4 == 0; }

  Findings& findings() { return findings_; }

 private:
  // Neighbouring blocks are alike, so this is tried until it fails once. The first is left out, to be audited.
  bool passes_as_exact(const Arrays& operands) {
    if (!hopes_for_exact_ || findings_.blocks == 0 || distinct_.size() > 1) return false;
    const std::optional<size_t> checked = problem_.oracle->count_if_exact(operands, distinct_[0]);
    if (checked) for_callers(callers_[0], [&](Tally& tally) { tally.checked += *checked; });
    return hopes_for_exact_ = checked.has_value();
  }

  void settle(uint64_t block, const Arrays& operands, size_t set) {
    Grades& grades = grades_[set];
    const size_t cases = std::min<uint64_t>(block_size, problem_.inputs.cases() - block * block_size);
    std::fill(grades.begin() + cases, grades.end(), grade_undefined);
    const auto case_at = [&](size_t i) {
      return JudgedCase{
          block * block_size + i, {signature_.operands, operands, i}, {signature_.results, distinct_[set], i}};
    };
    GradeSummary summary = summarise(grades);
    size_t checked = block_size - summary.undefined;
    if (summary.highest == grade_doubtful) {
      for (size_t i = 0; i < cases; ++i) {
        if (grades[i] != grade_doubtful) continue;
        JudgedCase judged = case_at(i);
        judged.verdict = problem_.oracle->decide(judged.operands, judged.results);
        checked -= judged.verdict.kind == Verdict::undefined ? 1 : 0;
        record(judged, callers_[set]);
        grades[i] = grade_undefined;
      }
      summary = summarise(grades);
    }
    if (uncertainty_ && summary.highest >= 0 && (!suspect_ || summary.highest > suspect_grade_)) {
      suspect_ = case_at(std::find(grades.begin(), grades.end(), summary.highest) - grades.begin());
      suspect_grade_ = summary.highest;
      suspect_callers_ = callers_[set];
    }
    for_callers(callers_[set], [&](Tally& tally) { tally.checked += checked; });
    if (block == 0 && checked > 0) require_something_stored(cases, set);
  }

  // Where accuracy is the device's choice, poison is within the limit. No function of floats gives it for all of the
  // varied cases that a problem starts with.
  void require_something_stored(size_t cases, size_t set) {
    const Column& column = signature_.results[0];
    const std::span bytes(distinct_[set][0], cases * column.case_bytes());
    const bool was_judged_wrong = findings_.calls[std::countr_zero(callers_[set])].wrong > 0;
    if (!column.type->is_floating() || was_judged_wrong) return;
    if (std::ranges::all_of(bytes, [](std::byte each) { return each == std::byte{poison_byte}; })) {
      findings_.trouble = "the kernel stored no result";
    }
  }

  void record(const JudgedCase& judged, uint64_t callers) {
    if (judged.verdict.kind == Verdict::undefined) return;
    if (uncertainty_) keep_worse(findings_.worst, judged);
    if (judged.verdict.kind == Verdict::right) return;
    for_callers(callers, [&](Tally& tally) {
      if (tally.wrong++ == 0) tally.first_wrong = judged;
    });
  }

  template <class Update>
  void for_callers(uint64_t callers, Update update) {
    for (; callers != 0; callers &= callers - 1) update(findings_.calls[std::countr_zero(callers)]);
  }

  const Problem& problem_;
  const Signature& signature_;
  std::optional<double> uncertainty_;
  bool hopes_for_exact_;  // only where a correctly rounded result cannot be the worst
  std::vector<Arrays> distinct_;
  std::vector<uint64_t> callers_;  // for each distinct set, a bit for each call
  std::vector<Grades> grades_;
  std::optional<JudgedCase> suspect_;
  double suspect_grade_ = 0;
  uint64_t suspect_callers_ = 0;
  Findings findings_;
};

}  // namespace

void Findings::merge(const Findings& later) {
  calls.resize(later.calls.size());
  for (size_t i = 0; i < calls.size(); ++i) {
    calls[i].checked += later.calls[i].checked;
    calls[i].wrong += later.calls[i].wrong;
    if (!calls[i].first_wrong) calls[i].first_wrong = later.calls[i].first_wrong;
  }
  if (later.worst) keep_worse(worst, *later.worst);
  blocks += later.blocks;
  if (trouble.empty()) trouble = later.trouble;
}

bool Findings::has_seen_enough() const {
  return !trouble.empty() ||
         std::ranges::any_of(calls, [](const Tally& tally) { return tally.wrong >= enough_wrong_values; });
}

Findings judge_blocks(const Problem& problem, uint64_t first_block, size_t blocks,
                      const std::optional<Arrays>& operands, std::span<const Arrays> results, double worst_so_far) {
  // A driver may have left this thread flushing denormals.
  std::fesetenv(FE_DFL_ENV);
  const Signature& signature = problem.signature();
  const BlockStorage remade(signature.operands);
  std::vector<Arrays> block_results(results.size());
  BlockJudge judge(problem, worst_so_far);
  for (size_t i = 0; i < blocks && !judge.findings().has_seen_enough(); ++i) {
    if (!operands) problem.inputs.generate(first_block + i, remade.arrays());
    for (size_t call = 0; call < results.size(); ++call) {
      block_results[call] = advanced(results[call], signature.results, i);
    }
    if (i + 1 < blocks) prefetch(signature.results, advanced(results[0], signature.results, i + 1));
    judge.judge(first_block + i, operands ? advanced(*operands, signature.operands, i) : remade.arrays(),
                block_results);
    if (judge.wants_audit()) judge.audit();
  }
  judge.audit();
  return std::move(judge.findings());
}

}  // namespace clrun::builtins
