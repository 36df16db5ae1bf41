#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

namespace clrun {

enum class CallKind : uint32_t {
  none,
  plain,
  compiles,      // may take ten times the limit
  after_launch,  // some drivers compile at launch: time in which the process computes counts a tenth
};

// Which OpenCL calls a worker is in. It lives in memory shared with the main process, which can so time each call,
// and name the one that crashed, at no cost to the worker.
struct Activity {
  struct Call {
    std::atomic<CallKind> kind;
    std::atomic<uint64_t> serial;
    std::array<char, 48> name;
  };
  std::array<Call, 64> calls;
  std::atomic<uint64_t> calls_begun;
  std::atomic<bool> in_shared_step;  // doing work for a whole batch, so the running test may be innocent
  std::array<char, 160> scope;       // the running test's innermost scope
};

Activity& activity();
void publish_activity_in(Activity& shared);

// Says what the test is doing, for the message of a crash or a timeout.
void publish_scope(std::string_view text);

// Puts the time limit on whatever enters the driver during its life.
class WatchedCall {
 public:
  explicit WatchedCall(std::string_view name);
  WatchedCall(const WatchedCall&) = delete;
  WatchedCall& operator=(const WatchedCall&) = delete;
  ~WatchedCall();

 private:
  Activity::Call* slot_ = nullptr;
};

// A new test does not inherit the patience that the last one's launches earned.
void forget_launches();

}  // namespace clrun
