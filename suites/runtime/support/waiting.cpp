#include "suites/runtime/support/waiting.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <thread>

#include "core/util/host.h"

namespace clrun::runtime {
namespace {

constexpr double shortest_pause = 50e-6;
constexpr double longest_pause = 0.02;
constexpr double longest_sleep_of_driver = 1;

void pause_for(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

}  // namespace

bool eventually(const Test& t, Worker worker, const std::function<bool()>& happened) {
  const bool work_is_in_threads =
      worker == Worker::host || t.device().info<cl_device_type>(CL_DEVICE_TYPE) == CL_DEVICE_TYPE_CPU;
  // Pauses are added up, where a clock would also count the time for which this process was stopped.
  double waited = 0;
  double slept = 0;
  for (double pause = shortest_pause; !happened(); pause = std::min(2 * pause, longest_pause)) {
    if (slept > longest_sleep_of_driver || waited > t.settings().timeout_seconds) return false;
    pause_for(pause);
    waited += pause;
    if (work_is_in_threads && pause == longest_pause && other_threads_are_asleep()) slept += pause;
  }
  return true;
}

void let_driver_run() {
  constexpr int most_pauses = 5;
  for (int i = 0; i < most_pauses; ++i) {
    pause_for(0.0005);
    if (other_threads_are_asleep()) return;
  }
}

CallRecord& CallRecord::make() {
  static auto* const all = new std::deque<CallRecord>;
  return all->emplace_back();
}

void CallRecord::note(const void* given_object, cl_int given_status) {
  static std::atomic<unsigned> turns;
  object = given_object;
  status = given_status;
  turn = ++turns;
  ++calls;
}

bool CallRecord::expect_one_call(Test& t, std::string_view what, const void* expected_object) const {
  return t.expect(eventually(t, Worker::host, [&] { return calls > 0; }), "{} was never called", what) &&
         t.expect(calls == 1, "{} was called {} times", what, calls.load()) &&
         t.expect(object == expected_object, "{} was given another object", what);
}

}  // namespace clrun::runtime
