// Miscompiles that the language suite exists to catch.
#include <fcntl.h>
#include <unistd.h>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

FAULT("packed-ignored") { replace_in_sources("__attribute__((packed))", ""); }

FAULT("even-is-odd") { replace_in_sources(".even", ".odd"); }

FAULT("vload3-strides-by-four") { replace_in_sources("vload3(offset, ", "vload3(0, 4 * offset + "); }

FAULT("async-copy-loses-padding") {
  replace_in_sources("wait_group_events(1, &arrived);",
                     "wait_group_events(1, &arrived); barrier(CLK_LOCAL_MEM_FENCE);"
                     "if (get_local_id(0) == 0) ((local float4*)staged3)->w = 0;");
}

FAULT("loops-stop-at-65535") { replace_in_sources("left = n + state % 16;", "left = min(n + state % 16, 65535u);"); }

FAULT("global-offset-ignored") {
  layer.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t*,
                                    auto... rest) {
    return driver.clEnqueueNDRangeKernel(queue, kernel, dimensions, nullptr, rest...);
  };
}

FAULT("local-memory-is-private") { replace_in_sources("  local float", "  private float"); }

FAULT("barriers-dropped") { prepend_to_sources("#undef barrier\n#define barrier(flags)"); }

FAULT("group-barriers-dropped") { replace_in_sources("  work_group_barrier(", "  (void)("); }

// For a device with work-group or sub-group functions.
FAULT("scans-are-inclusive") { replace_in_sources("_scan_exclusive_", "_scan_inclusive_"); }

// The counter ends right, so only the returned values show it.
FAULT("atomic-max-returns-a-wrong-value") { replace_in_sources("= atomic_max(", "= 1 ^ atomic_max("); }

FAULT("printf-ignores-zero-flag") { replace_in_sources("[%07", "[%7"); }

FAULT("printf-writes-elsewhere") {
  layer.clEnqueueNDRangeKernel = [](auto... arguments) {
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    return driver.clEnqueueNDRangeKernel(arguments...);
  };
}

FAULT("rotations-off-by-one") { replace_in_sources("word << 11 | word >> 21", "word << 12 | word >> 20"); }

}  // namespace
}  // namespace faulty
