#include "core/runner/watchdog.h"

#include <gtest/gtest.h>

namespace clrun {
namespace {

// In the watchdog's own time, with a limit of 30 s.
int seconds_until_timeout(bool worker_computes) {
  Watchdog watchdog(activity(), 30);
  watchdog.tick(0, false);
  int seconds = 1;
  while (!watchdog.tick(1, worker_computes)) ++seconds;
  return seconds;
}

TEST(Watchdog, GivesACallThatMayCompileTenTimesTheLimit) {
  forget_launches();
  {
    const WatchedCall call("clFinish");
    EXPECT_EQ(seconds_until_timeout(true), 30);
  }
  const WatchedCall call("clBuildProgram");
  EXPECT_NEAR(seconds_until_timeout(false), 300, 1);
}

TEST(Watchdog, TakesAWaitAfterALaunchForACompileOnlyWhileTheWorkerComputes) {
  { const WatchedCall launch("clEnqueueNDRangeKernel"); }
  const WatchedCall wait("clFinish");
  EXPECT_NEAR(seconds_until_timeout(true), 300, 1);
  EXPECT_EQ(seconds_until_timeout(false), 30);
}

TEST(Watchdog, EndsAWorkerThatStallsOutsideAnyCall) { EXPECT_EQ(seconds_until_timeout(false), 300); }

}  // namespace
}  // namespace clrun
