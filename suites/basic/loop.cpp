#include "core/opencl/constant.h"
#include "core/testing/test.h"
#include "core/util/host.h"

namespace clrun::basic {
namespace {

void check_completed_in_order(Test& t, cl_event event) {
  t.expect_value("the event's status", CL(clGetEventInfo).get<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS),
                 CL_COMPLETE);
  constexpr NamedConstant moments[] = {CLRUN_NAMED(CL_PROFILING_COMMAND_QUEUED),
                                       CLRUN_NAMED(CL_PROFILING_COMMAND_SUBMIT),
                                       CLRUN_NAMED(CL_PROFILING_COMMAND_START), CLRUN_NAMED(CL_PROFILING_COMMAND_END)};
  for (size_t i = 1; i < std::size(moments); ++i) {
    const auto earlier = CL(clGetEventProfilingInfo).get<cl_ulong>(event, moments[i - 1].value);
    const auto later = CL(clGetEventProfilingInfo).get<cl_ulong>(event, moments[i].value);
    t.expect(earlier <= later, "{} is {} ns, expected at least the {} ns of {}", moments[i].name, later, earlier,
             moments[i - 1].name);
  }
}

CLRUN_TEST("basic/LoopAndDoNothing/empty", api_spec("clGetEventProfilingInfo"), .exclusive = true) {
  const auto queue = t.new_queue(CL_QUEUE_PROFILING_ENABLE);
  const Kernel kernel = t.kernel("basic/loop.cl", "LoopAndDoNothing");
  const auto timed_launch = [&](cl_uint iterations) {
    const auto scope = t.scope("{} iterations", iterations);
    kernel.set_arguments(iterations);
    const double start = monotonic_seconds();
    const Event done = kernel.enqueue(queue, {1});
    CL(clWaitForEvents)(1, done.address());
    const double microseconds = (monotonic_seconds() - start) * 1e6;
    check_completed_in_order(t, done);
    return microseconds;
  };
  for (const cl_uint iterations : {1, 1000, 100'000}) timed_launch(iterations);

  auto times = Test::generate<double>(41, [&](size_t) { return timed_launch(0); });
  std::sort(times.begin(), times.end());
  const auto quartile = [&](size_t which) { return times[times.size() * which / 4]; };
  t.measure({"launch_latency", "us", quartile(2), quartile(3) - quartile(1)});
  t.note(fmt::format("launch latency {:.1f} us, from the enqueue to the end of the wait", quartile(2)));
}

CLRUN_TEST("basic/LoopAndDoNothing/recurrence", c_spec("the-opencl-c-programming-language")) {
  const Kernel kernel = t.kernel("basic/loop.cl", "LoopAndRecur");
  for (const cl_uint iterations : {0, 1, 1000, 100'000}) {
    const auto scope = t.scope("{} iterations", iterations);
    const auto seeds = t.random<cl_uint>(4);
    const auto states = t.buffer(seeds);
    kernel.run({seeds.size()}, iterations, states);
    t.expect_equal("state", states, [&](size_t item) {
      cl_uint state = seeds[item];
      for (cl_uint i = 0; i < iterations; ++i) state = (state ^ (state >> 15)) * 0x2c1b3c6dU + i;
      return state;
    });
  }
}

}  // namespace
}  // namespace clrun::basic
