// Barriers, and the values and control flow around them.
#include "suites/language/twin.h"

namespace clrun::language::twins::barriers {
namespace {

// clang-format off
#include "suites/language/twin_begin.h"
#include "kernels/language/barriers/live_values.cl"
#include "kernels/language/barriers/guards.cl"
#include "kernels/language/barriers/placement.cl"
#include "suites/language/twin_end.h"
// clang-format on

constexpr std::string_view anchor = "synchronization-functions";

CLRUN_TESTS {
  add_twins(tests, KernelFile("barriers/live_values"), anchor,
            {
                {TWIN(swapped_with_mirror)},
                {TWIN(shifted_in_place)},
                {TWIN(source_overwritten)},
                {TWIN(global_source_overwritten)},
                {TWIN(gathered_by_data)},
                {TWIN(private_array)},
                {TWIN(private_struct)},
                {TWIN(pointer_to_private)},
                {TWIN(pointer_into_private_array)},
                {TWIN(swapped_local_pointers), .n = {0, 4, 5}},
                {TWIN(conditions)},
                {TWIN(uniform_then_varying)},
                {TWIN(transposed_in_place), .groups = {{8, 8}}},
            });
}

// A guard that lets no item through, the first only, some, and all.
CLRUN_TESTS {
  const std::vector<cl_uint> guards = {0, 1, 5, 64};
  add_twins(tests, KernelFile("barriers/guards"), anchor,
            {
                {TWIN(guarded_store), .n = guards},
                {TWIN(bounds_check_first), .n = guards},
                {TWIN(bounds_check_inside_guard), .n = guards},
                {TWIN(bounds_check_in_else)},
                {TWIN(bounds_check_in_loop)},
                {TWIN(return_after_last_barrier), .n = guards},
                {TWIN(whole_group_returns)},
                {TWIN(one_item_leads), .n = {0, 5}},
                {TWIN(divergent_switch)},
                {TWIN(divergent_search)},
                {TWIN(goto_before_barrier), .n = guards},
                {TWIN(guards_on_each_axis), .n = {0, 1}, .groups = {{4, 3, 2}}},
                // Some compilers make an endless loop of it, which would cost a quick run ten minutes.
                {TWIN(bounds_check_in_3d), .n = {0, 1}, .groups = {{4, 3, 2}}, .from_level = Level::standard},
                {TWIN(shared_out_loops), .words = 2},
            });
}

CLRUN_TESTS {
  const std::vector<cl_uint> trips = {0, 1, 5};
  add_twins(tests, KernelFile("barriers/placement"), anchor,
            {
                {TWIN(counted_loop), .n = trips},
                {TWIN(nested_loops), .n = trips},
                {TWIN(loop_until_agreed)},
                {TWIN(break_and_continue), .n = trips},
                {TWIN(divergent_continue), .n = trips},
                {TWIN(one_branch)},
                {TWIN(both_branches), .n = trips},
                {TWIN(switch_cases)},
                {TWIN(uniform_only_at_run_time)},
                {TWIN(unreached_in_guard), .n = {1, 3}},
                {TWIN(unreached_in_divergent_loop)},
                {TWIN(unreached_in_empty_loop)},
                {TWIN(nested_calls), .n = {0, 5}},
                {TWIN(goto_loop), .n = trips},
                {TWIN(local_and_global_fences), .n = {2}},
                {TWIN(memory_fences), .anchor = "legacy-mem-fence-functions"},
            });
}

}  // namespace
}  // namespace clrun::language::twins::barriers
