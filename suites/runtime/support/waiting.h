#pragma once

#include <atomic>
#include <functional>

#include "core/testing/test.h"

namespace clrun::runtime {

// Who has work left before something can happen.
enum class Worker { host, device };

// Polls until it has happened. Gives up at the time limit, or sooner when nothing more can happen: the work is for
// the driver's threads, and they have slept for a second. Load on the machine does not count as sleep.
bool eventually(const Test& t, Worker worker, const std::function<bool()>& happened);

// Gives the driver a moment to do what it must not do yet. No correct driver depends on how long that is.
void let_driver_run();

// What a callback saw.
struct CallRecord {
  // It is never freed, since a faulty driver may call late or twice.
  static CallRecord& make();

  void note(const void* given_object, cl_int given_status = CL_SUCCESS);

  // Waits for the call, and checks that there was one, with `expected_object`.
  bool expect_one_call(Test& t, std::string_view what, const void* expected_object) const;

  std::atomic<int> calls;
  std::atomic<const void*> object;
  std::atomic<cl_int> status;
  std::atomic<unsigned> turn;  // among the calls to all records
};

}  // namespace clrun::runtime
