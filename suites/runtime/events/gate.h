#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "core/testing/test.h"

namespace clrun::runtime::events {

cl_int status_of(cl_event event);
std::string status_name(cl_int status);
void wait_for(cl_event event);

// A user event that holds commands back. Nothing but events may be released while it is shut, so declare it after the
// objects that its commands use.
class Gate {
 public:
  explicit Gate(cl_context context) : event_(CL(clCreateUserEvent)(context)) {}
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;
  ~Gate();

  operator cl_event() const { return event_; }
  const cl_event* address() const { return event_.address(); }

  // Flushes the queues, and gives the driver a moment to run what it can. The specification does not say that clFlush
  // returns while a command is held, so another thread calls it.
  void push(std::vector<cl_command_queue> queues);

  // A negative status terminates what is held.
  void open(cl_int status = CL_COMPLETE);

  // In place of `push` and `open`: another thread opens it after a moment, in which this one can block on it.
  void open_soon(cl_int status = CL_COMPLETE);
  bool is_open() const { return is_open_; }

 private:
  Event event_;
  std::atomic<bool> is_open_ = false;
  std::thread helper_;
};

// The command must not have started. `why` ends the sentence "... although".
void expect_held(Test& t, std::string_view what, cl_event event, std::string_view why);
void expect_complete(Test& t, std::string_view what, cl_event event);

// In order, and out of order if the device has that.
std::vector<cl_command_queue_properties> queue_orders(const Device& device);
Checks::Scope order_scope(Test& t, cl_command_queue_properties order);

}  // namespace clrun::runtime::events
