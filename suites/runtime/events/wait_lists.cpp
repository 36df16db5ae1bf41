// Each kind of command has a true event, and waits for all of its wait list.
#include "suites/runtime/events/commands.h"
#include "suites/runtime/events/gate.h"
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/waiting.h"

namespace clrun::runtime::events {
namespace {

void check_event_info(Test& t, const Command& command) {
  Rig rig(t, command);
  rig.make_ready();
  const Event event = rig.enqueue(t.queue());
  wait_for(event);
  expect_complete(t, "the event after clWaitForEvents", event);
  const Info info = info_of(t, event);
  info.expect<cl_command_queue>(CLRUN_NAMED(CL_EVENT_COMMAND_QUEUE), t.queue());
  if (t.device().version >= Version{1, 1}) info.expect<cl_context>(CLRUN_NAMED(CL_EVENT_CONTEXT), t.context());
  const auto type = info.get<cl_command_type>(CLRUN_NAMED(CL_EVENT_COMMAND_TYPE));
  const bool is_open = command.type.value == CL_COMMAND_SVM_MIGRATE_MEM && t.device().version < Version{3, 0};
  t.expect(type == command.type.value || is_open, "CL_EVENT_COMMAND_TYPE is {:#x}, expected {} ({:#x})", type,
           command.type.name, command.type.value);
  rig.check_result();
}

// The command waits for a user event, and for a write in another queue that a second user event holds. Each of the two
// is the last to be let go once, in each place of the list.
void hold_back(Test& t, Rig& rig, cl_command_queue queue, bool write_is_last) {
  rig.reset();
  Gate last(t.context());
  Gate first(t.context());
  const Event write = rig.prepare(rig.own_queue, {write_is_last ? last : first});
  const Event event = rig.enqueue(queue, {write, write_is_last ? first : last});
  last.push({rig.own_queue, queue});
  expect_held(t, "the command", event, "nothing in its wait list is complete");
  first.open();
  let_driver_run();
  expect_held(t, "the command", event,
              write_is_last ? "a command in its wait list is held" : "a user event in its wait list is not set");
  last.open();
  wait_for(event);
  CL(clFinish)(rig.own_queue);
  rig.check_result();
}

void check_wait_list(Test& t, const Command& command) {
  Rig rig(t, command);
  for (const auto order : queue_orders(t.device())) {
    const auto scope = order_scope(t, order);
    const Queue queue = t.new_queue(order);
    for (const bool write_is_last : {true, false}) hold_back(t, rig, queue, write_is_last);
  }
}

// The same, where only the order of an in-order queue holds the command.
void check_queue_order(Test& t, const Command& command) {
  Rig rig(t, command);
  rig.reset();
  Gate gate(t.context());
  rig.prepare(t.queue(), {gate});
  const Event event = rig.enqueue(t.queue());
  gate.push({t.queue()});
  expect_held(t, "the command", event, "an earlier one in its in-order queue is held");
  gate.open();
  wait_for(event);
  rig.check_result();
}

CLRUN_TESTS {
  for (const Command& command : all_commands()) {
    const auto add = [&](const char* kind, const char* anchor, void (*check)(Test&, const Command&)) {
      const Requirement is_claimed = [&command](const Device& device) { return command.missing(device); };
      tests.add(
          fmt::format("runtime/events/{}/{}", kind, command.name), api_spec(anchor),
          {.requirements = {needs_version(1, 1), is_claimed}, .cost = 0.01, .batch = fmt::format("events {}", kind)},
          [&command, check](Test& t) { check(t, command); });
    };
    add("info", "event-info-table", check_event_info);
    add("wait_list", "event-objects", check_wait_list);
    add("in_order", "execution-model-sync", check_queue_order);
  }
}

CLRUN_TEST("runtime/events/wait_list/long", api_spec("event-objects"), .requirements = {needs_version(1, 1)},
           .cost = 0.02) {
  Rig rig(t, command_called("copy_buffer"));
  const size_t length = t.by_level(70, 300, 3000);
  for (const size_t held : {size_t{0}, length / 2, length - 1}) {
    const auto scope = t.scope("event {} of {}", held, length);
    rig.make_ready();
    std::deque<Gate> gates;
    std::vector<cl_event> list;
    for (size_t i = 0; i < length; ++i) list.push_back(gates.emplace_back(t.context()));
    Event event;
    const cl_int code = rig.command.enqueue(rig, t.queue(), {static_cast<cl_uint>(length), list.data(), event.out()});
    if (code != CL_SUCCESS) throw ClError("clEnqueueCopyBuffer", code);
    // The list is the caller's again.
    std::fill(list.begin(), list.end(), nullptr);
    for (size_t i = 0; i < length; ++i) {
      if (i != held) gates[i].open();
    }
    gates[held].push({t.queue()});
    expect_held(t, "the command", event, "a user event in its wait list is not set");
    gates[held].open();
    wait_for(event);
    rig.check_result();
  }
}

// Events that are complete, repeated, or released by the program as soon as the command is enqueued.
CLRUN_TEST("runtime/events/wait_list/odd_events", api_spec("clReleaseEvent"), .requirements = {needs_version(1, 1)},
           .cost = 0.01) {
  Rig rig(t, command_called("copy_buffer"));
  rig.reset();
  const Event complete = rig.prepare(rig.own_queue);
  wait_for(complete);

  rig.reset();
  Gate gate(t.context());
  Event write = rig.prepare(rig.own_queue, {gate, gate});
  const Event event = rig.enqueue(t.queue(), {complete, write, complete, write});
  write = {};
  gate.push({rig.own_queue, t.queue()});
  expect_held(t, "the command", event, "a released event in its wait list is held");
  gate.open();
  wait_for(event);
  rig.check_result();
}

}  // namespace
}  // namespace clrun::runtime::events
