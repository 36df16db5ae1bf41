// Scalar code as real projects write it.
#include "suites/language/twin.h"

namespace clrun::language::twins::idioms {
namespace {

// clang-format off
#include "suites/language/twin_begin.h"
#include "kernels/language/idioms/rewrites.cl"
#include "kernels/language/idioms/hashes.cl"
#include "suites/language/twin_end.h"
// clang-format on

CLRUN_TESTS {
  add_twins(tests, KernelFile("idioms/rewrites"), "operators",
            {
                {TWIN(rotations), .words = 6},
                {TWIN(wide_rotations), .words = 6, .needs = "long"},
                {TWIN(funnel_shifts), .words = 3},
                {TWIN(byte_swaps), .words = 3},
                {TWIN(bit_reversal)},
                {TWIN(bit_counts), .words = 5},
                {TWIN(extremes), .words = 7},
                {TWIN(saturation), .words = 5},
                {TWIN(overflow_checks), .words = 4, .needs = "long"},
                {TWIN(constant_divisors), .words = 8},
                {TWIN(wide_constant_divisors), .words = 8, .needs = "long"},
                {TWIN(bit_fields), .words = 6},
                {TWIN(fills_and_copies), .words = 16},
                {TWIN(restrict_helpers), .words = 8, .anchor = "restrictions"},
                {TWIN(restrict_between_barriers), .anchor = "restrictions"},
            });
  add_twins(tests, KernelFile("idioms/hashes"), "operators",
            {
                {TWIN(fnv1a)},
                {TWIN(crc32)},
                {TWIN(murmur3)},
                {TWIN(sha1), .words = 5, .groups = {8}},
                {TWIN(philox), .words = 2, .needs = "long"},
                {TWIN(carry_chains), .words = 10},
                {TWIN(long_multiplication), .words = 8, .needs = "long"},
                {TWIN(long_division), .words = 5, .needs = "long"},
                {TWIN(modular_power), .needs = "long"},
            });
}

}  // namespace
}  // namespace clrun::language::twins::idioms
