#include "suites/runtime/events/gate.h"

#include <chrono>

#include "suites/runtime/support/objects.h"
#include "suites/runtime/support/waiting.h"

namespace clrun::runtime::events {

cl_int status_of(cl_event event) { return CL(clGetEventInfo).get<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS); }

std::string status_name(cl_int status) {
  switch (status) {
    case CL_QUEUED: return "CL_QUEUED";
    case CL_SUBMITTED: return "CL_SUBMITTED";
    case CL_RUNNING: return "CL_RUNNING";
    case CL_COMPLETE: return "CL_COMPLETE";
    default: return error_name(status);
  }
}

void wait_for(cl_event event) { CL(clWaitForEvents)(1, &event); }

Gate::~Gate() {
  if (!is_open_.exchange(true)) CL(clSetUserEventStatus).status(event_, CL_COMPLETE);
  if (helper_.joinable()) helper_.join();
}

void Gate::push(std::vector<cl_command_queue> queues) {
  helper_ = std::thread([queues = std::move(queues)] {
    for (cl_command_queue queue : queues) CL(clFlush).status(queue);
  });
  let_driver_run();
}

void Gate::open(cl_int status) {
  is_open_ = true;
  CL(clSetUserEventStatus)(event_, status);
  if (helper_.joinable()) helper_.join();
}

void Gate::open_soon(cl_int status) {
  helper_ = std::thread([this, status] {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    let_driver_run();
    if (!is_open_.exchange(true)) CL(clSetUserEventStatus).status(event_, status);
  });
}

void expect_held(Test& t, std::string_view what, cl_event event, std::string_view why) {
  const cl_int status = status_of(event);
  // A driver has some freedom in how it shows the states before the last.
  if (t.expect(status > CL_COMPLETE, "{} is {} although {}", what, status_name(status), why)) {
    t.expect_or_warn(status != CL_RUNNING, "{} is CL_RUNNING although {}", what, why);
  }
}

void expect_complete(Test& t, std::string_view what, cl_event event) {
  const cl_int status = status_of(event);
  t.expect(status == CL_COMPLETE, "{} is {}, expected CL_COMPLETE", what, status_name(status));
}

std::vector<cl_command_queue_properties> queue_orders(const Device& device) {
  if (!has_out_of_order_queues(device)) return {0};
  return {0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};
}

Checks::Scope order_scope(Test& t, cl_command_queue_properties order) {
  return t.scope("{} queue", order == 0 ? "in-order" : "out-of-order");
}

}  // namespace clrun::runtime::events
