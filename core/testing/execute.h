#pragma once

#include "core/model/result.h"
#include "core/testing/session.h"

namespace clrun {

// One attempt at one test.
struct Outcome {
  Result result;
  bool in_shared_step = false;  // it went wrong in work for the whole batch
  bool out_of_resources = false;
  bool starved = false;   // of resources, and the fault is not the device's even if it happens again
  bool poisoned = false;  // the worker cannot be trusted with another test
};

// What the test needs and the device does not claim; empty when it can run.
std::string missing_for(const TestCase& test_case, const Device& device);

Outcome execute(const TestCase& test_case, Session& session, Batch& batch);

// The least that a working device can do. It tells a device that is gone from one that has a few bad tests.
const TestCase& health_check();

}  // namespace clrun
