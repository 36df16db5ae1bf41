// How long it takes to launch a kernel and to build one.
#include <random>

#include "suites/bench/figure.h"

namespace clrun::bench {
namespace {

constexpr cl_uint launches = 2000;

// Calls `launch` with a kernel that adds to a total, which shows whether every launch ran.
std::vector<double> time_launches(Test& t, const std::function<double(const Kernel&)>& launch) {
  const Kernel kernel = t.kernel("bench/latency.cl", "add", "-DNONCE=0");
  const auto total = t.buffer(std::array<cl_uint, 1>{});
  std::vector<double> microseconds;
  for (cl_uint term = 1; term <= launches; ++term) {
    kernel.set_arguments(total, term);
    microseconds.push_back(launch(kernel));
  }
  t.expect_value("the total", total.read()[0], launches * (launches + 1) / 2);
  return microseconds;
}

std::vector<double> round_trips(Test& t) {
  return time_launches(
      t, [&](const Kernel& kernel) { return 1e6 * seconds_for(t, [&] { kernel.enqueue(t.queue(), {1}); }); });
}

std::vector<double> waits_to_start(Test& t) {
  const auto queue = t.new_queue(CL_QUEUE_PROFILING_ENABLE);
  std::vector<double> microseconds = time_launches(t, [&](const Kernel& kernel) {
    const Event done = kernel.enqueue(queue, {1});
    CL(clFinish)(queue);
    const auto time_of = [&](cl_profiling_info step) { return CL(clGetEventProfilingInfo).get<cl_ulong>(done, step); };
    return static_cast<cl_long>(time_of(CL_PROFILING_COMMAND_START) - time_of(CL_PROFILING_COMMAND_QUEUED)) / 1e3;
  });
  constexpr double least_credible = 0.01;
  if (median_of("", "", microseconds).value > least_credible) return microseconds;
  t.warn("by the device's clock, launches start within 10 ns of being queued, so there is no figure");
  return {};
}

// To the end of the first launch, since some drivers compile only then.
std::vector<double> build_times(Test& t) {
  constexpr size_t builds = 4;
  std::random_device unrepeatable;
  std::vector<double> milliseconds;
  while (milliseconds.size() < builds) {
    const cl_uint nonce = unrepeatable();
    const auto total = t.buffer(std::array<cl_uint, 1>{});
    milliseconds.push_back(1e3 * seconds_for(t, [&] {
                             const auto program =
                                 t.build(kernel_source("bench/latency.cl"), fmt::format("-DNONCE={}u", nonce));
                             t.kernel(program, "add").run({1}, total, cl_uint{1});
                           }));
    t.expect_value("the total", total.read()[0], nonce + 1);
  }
  // The first also starts the compiler.
  return {milliseconds.begin() + 1, milliseconds.end()};
}

CLRUN_FIGURES {
  return {{"launch-start", "us", api_spec("clGetEventProfilingInfo"), {}, waits_to_start},
          {"launch-round-trip", "us", api_spec("clEnqueueNDRangeKernel"), {}, round_trips},
          {"build", "ms", api_spec("clBuildProgram"), {}, build_times}};
}

}  // namespace
}  // namespace clrun::bench
