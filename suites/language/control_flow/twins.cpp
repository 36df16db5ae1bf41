// Branches, loops and calls. Their rules are C99's, which OpenCL C takes over.
#include "suites/language/twin.h"

namespace clrun::language::twins::control_flow {
namespace {

// clang-format off
#include "suites/language/twin_begin.h"
#include "kernels/language/control_flow/branches.cl"
#include "kernels/language/control_flow/loops.cl"
#include "kernels/language/control_flow/calls.cl"
#include "kernels/language/control_flow/limits.cl"
#include "suites/language/twin_end.h"
// clang-format on

constexpr std::string_view anchor = "the-opencl-c-programming-language";

CLRUN_TESTS {
  add_twins(tests, KernelFile("control_flow/branches"), anchor,
            {
                {TWIN(if_chains)},
                {TWIN(short_circuits), .anchor = "operators-logical"},
                {TWIN(guarded_division)},
                {TWIN(dense_switch)},
                {TWIN(table_switch)},
                {TWIN(sparse_switch)},
                {TWIN(wide_switch), .needs = "long"},
                {TWIN(interpreter)},
                {TWIN(goto_cleanup)},
                {TWIN(goto_out_of_loops), .n = {0, 5}},
            });
  add_twins(tests, KernelFile("control_flow/loops"), anchor,
            {
                {TWIN(loop_forms)},
                {TWIN(breaks_and_continues)},
                {TWIN(wrapping_counters)},
                {TWIN(wide_counters), .needs = "long"},
                {TWIN(carried_values)},
                {TWIN(series)},
                {TWIN(invariant_branch), .words = 2, .n = {0, 5}},
                {TWIN(dependent_stores), .words = 16},
                {TWIN(private_table), .groups = {16}, .long_running = true},
                {TWIN(private_grid)},
            });
  add_twins(tests, KernelFile("control_flow/calls"), anchor,
            {
                {TWIN(call_tree)},
                {TWIN(early_returns)},
                {TWIN(narrow_arguments)},
                {TWIN(results_through_pointers)},
                {TWIN(ids_in_callees), .anchor = "work-item-functions"},
                {TWIN(kernel_calls_kernel), .anchor = "kernel-or-kernel"},
            });
  add_twins(tests, KernelFile("control_flow/limits"), anchor,
            {
                {TWIN(long_loop), .n = {100'000}, .groups = {2}, .long_running = true},
                {TWIN(long_nest), .n = {42}, .groups = {2}, .long_running = true},
                {TWIN(long_search), .n = {1 << 17}, .groups = {1}, .long_running = true},
                {TWIN(deep_branches), .groups = {16}},
                {TWIN(deep_loops), .n = {20}, .groups = {16}},
            });
}

}  // namespace
}  // namespace clrun::language::twins::control_flow
