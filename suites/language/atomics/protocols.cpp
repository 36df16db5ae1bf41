// What programs build from atomics: counters, retry loops, elections and hand-overs.
#include <numeric>

#include "suites/language/groups/team.h"
#include "suites/language/kernel_file.h"
#include "suites/language/launch.h"

namespace clrun::language::atomics {
namespace {

Range busy_range(const Kernel& kernel) { return repeated(kernel.largest_group(64), 16); }

void check_counting(Test& t, const Kernel& kernel) {
  const Range range = busy_range(kernel);
  const cl_uint rounds = t.by_level(64, 1024, 16384);
  const auto totals = t.buffer(std::vector<cl_uint>(3));
  kernel.run(range, totals, rounds);
  const cl_uint items = range.global[0];
  t.expect_equal("totals", totals, std::vector{items * rounds, rounds * (rounds - 1) / 2 * items, 3 * items * rounds});
}

void check_retry_loop(Test& t, const Kernel& kernel) {
  const Range range = busy_range(kernel);
  const cl_uint rounds = t.by_level(4, 16, 64);
  const auto sum = t.buffer(std::vector<cl_float>(1));
  kernel.run(range, sum, rounds);
  t.expect_equal("sum", sum, [&](size_t) { return range.global[0] * rounds; });
}

void check_flags(Test& t, const Kernel& kernel) {
  constexpr size_t elections = 4;
  const Range range = busy_range(kernel);
  const size_t groups = range.global[0] / range.local[0];
  const auto out = t.output<cl_uint>(range.global[0] * elections);
  kernel.run(range, out, t.buffer(std::vector<cl_int>(groups)));
  const std::span<const cl_uint> won = out.read();
  std::vector<size_t> winners(groups * elections);
  for (size_t i = 0; i < won.size(); ++i) winners[i / elections / range.local[0] * elections + i % elections] += won[i];
  for (size_t i = 0; i < winners.size(); ++i) {
    t.expect(winners[i] == 1, "{} items of a group found a {} flag clear, expected 1", winners[i],
             i % 2 == 0 ? "global" : "local");
  }
}

void check_last_one_sums(Test& t, const Kernel& kernel, bool across_groups) {
  const Range range = repeated(kernel.largest_group(64), t.by_level(64, 512, 4096));
  const cl_uint team_size = range.local[0] * (across_groups ? 8 : 1);
  const auto in = t.random<cl_uint>(range.global[0]);
  const auto sums = t.output<cl_uint>(in.size() / team_size);
  kernel.run(range, sums, t.buffer(std::vector<cl_uint>(sums.size())), t.output<cl_uint>(in.size()), t.input(in),
             team_size);
  t.expect_equal("sums", sums, [&](size_t team) {
    return std::accumulate(in.begin() + team * team_size, in.begin() + (team + 1) * team_size, cl_uint{0});
  });
}

void check_store_order(Test& t, const Kernel& kernel) {
  const Range range = repeated(kernel.largest_group(64), t.by_level(64, 512, 4096));
  const auto out = t.output<cl_uint>(range.global[0]);
  kernel.run(range, out, t.buffer(std::vector<cl_uint>(out.size())));
  const std::span<const cl_uint> seen = out.read();
  for (size_t i = 0, partner = seen.size() / 2; partner < seen.size(); ++i, ++partner) {
    t.expect((seen[i] | seen[partner]) == 1, "items {} and {} saw {} and {} in each other's flag, expected a 1", i,
             partner, seen[i], seen[partner]);
  }
}

void check_sub_group_tickets(Test& t, const Kernel& kernel) {
  const Range range = busy_range(kernel);
  const auto out = t.output<cl_uint>(2 * range.global[0]);
  kernel.run(range, out, t.buffer(std::vector<cl_uint>(range.global[0])));
  const std::span<const cl_uint> records = out.read();
  std::map<cl_uint, std::vector<cl_uint>> tickets;
  for (size_t i = 0; i < records.size(); i += 2) tickets[records[i]].push_back(records[i + 1]);
  for (auto& [counter, taken] : tickets) {
    const auto scope = t.scope("counter {}", counter);
    std::sort(taken.begin(), taken.end());
    t.expect_equal("a sub-group's sorted tickets", taken, [](size_t i) { return i; });
  }
}

// Every device with these atomics has acquire and release fences within a group.
void add_hand_over(Registry& tests, const KernelFile& file, const std::string& scope, bool with_fences) {
  const auto fence = [&](std::string_view order) {
    if (!with_fences) return std::string();
    return fmt::format("atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_{}, memory_scope_{});", order, scope);
  };
  const bool across_groups = scope == "device";
  std::vector<Requirement> requirements = needs_features(std::string(across_groups ? "atomic_scope_device " : "") +
                                                         (with_fences ? "" : "atomic_order_acq_rel"));
  file.add(tests, {.name = fmt::format("{}/{}", with_fences ? "fences" : "acquire_release", scope),
                   .anchor = with_fences ? "fences" : "order-and-consistency",
                   .requirements = std::move(requirements),
                   .body = [=](Test& t, const Kernel& kernel) { check_last_one_sums(t, kernel, across_groups); },
                   .section = "last_one_sums",
                   .fields = fixed({{"RELEASE", fence("release")},
                                    {"ACQUIRE", fence("acquire")},
                                    {"ORDER", with_fences ? "memory_order_relaxed" : "memory_order_acq_rel"},
                                    {"SCOPE", "memory_scope_" + scope}})});
}

CLRUN_TESTS {
  const KernelFile legacy("atomics/protocols", Dialect::default_1_x, "atomics");
  legacy.add(tests, {"counting", "atomic-legacy", {needs_language(1, 1)}, check_counting});
  legacy.add(tests, {"retry_loop", "atomic-legacy", {needs_language(1, 1)}, check_retry_loop});
  const KernelFile c11("atomics/protocols", Dialect::newest, "atomics");
  c11.add(tests, {"flags", "atomic_flag", {needs_language(2, 0)}, check_flags});
  c11.add(tests, {"store_order", "order-and-consistency", needs_features("atomic_order_seq_cst atomic_scope_device"),
                  check_store_order});
  c11.add(tests, {.name = "sub_group_scope",
                  .anchor = "memory-scope",
                  .requirements = {needs_language(2, 0), groups::lacks_sub_groups},
                  .body = check_sub_group_tickets,
                  .from_level = Level::standard});
  for (const std::string scope : {"work_group", "device"}) {
    add_hand_over(tests, c11, scope, true);
    add_hand_over(tests, c11, scope, false);
  }
}

}  // namespace
}  // namespace clrun::language::atomics
