// Event callbacks, and what becomes of commands that wait for an error.
#include "suites/runtime/events/commands.h"
#include "suites/runtime/events/gate.h"
#include "suites/runtime/support/waiting.h"

namespace clrun::runtime::events {
namespace {

const std::string callbacks_spec = api_spec("clSetEventCallback");
constexpr cl_int planted_error = -1234;

const CallRecord& watch(cl_event event, cl_int status) {
  CallRecord& record = CallRecord::make();
  const auto note = [](cl_event given, cl_int given_status, void* data) {
    static_cast<CallRecord*>(data)->note(given, given_status);
  };
  CL(clSetEventCallback)(event, status, +note, &record);
  return record;
}

// Gives whether it was called.
bool expect_callback(Test& t, const CallRecord& record, cl_event event, cl_int status) {
  if (!record.expect_one_call(t, fmt::format("the {} callback", status_name(status)), event)) return false;
  t.expect(record.status == status, "the {} callback was given {}", status_name(status), status_name(record.status));
  return true;
}

void check_every_command(Test& t, cl_int status) {
  for (const Command& command : all_commands()) {
    if (!command.missing(t.device()).empty()) continue;
    const auto scope = t.scope("{}", command.type.name);
    Rig rig(t, command);
    rig.make_ready();
    Gate gate(t.context());
    const Event event = rig.enqueue(t.queue(), {gate});
    const std::array records = {&watch(event, status), &watch(event, status)};
    gate.push({t.queue()});
    t.expect(status == CL_SUBMITTED || records[0]->calls == 0, "the {} callback was called while the command was held",
             status_name(status));
    gate.open();
    wait_for(event);
    rig.unmap_result();
    for (const CallRecord* record : records) {
      if (!expect_callback(t, *record, event, status)) return;
    }
  }
}

// An event that is past a status is still owed its callback.
void check_late_callback(Test& t, cl_int status) {
  Rig rig(t, command_called("copy_buffer"));
  rig.make_ready();
  const Event event = rig.enqueue(t.queue());
  wait_for(event);
  expect_callback(t, watch(event, status), event, status);
}

CLRUN_TESTS {
  for (const NamedConstant stage :
       {NamedConstant{CL_SUBMITTED, "submitted"}, {CL_RUNNING, "running"}, {CL_COMPLETE, "complete"}}) {
    // OpenCL 1.1 has callbacks for CL_COMPLETE only.
    const TestOptions options{.requirements = {needs_version(1, stage.value == CL_COMPLETE ? 1 : 2)}, .cost = 0.03};
    tests.add(fmt::format("runtime/events/callbacks/{}", stage.name), callbacks_spec, options,
              [stage](Test& t) { check_every_command(t, stage.value); });
    tests.add(fmt::format("runtime/events/callbacks/already_{}", stage.name), callbacks_spec, options,
              [stage](Test& t) { check_late_callback(t, stage.value); });
  }
}

CLRUN_TEST("runtime/events/callbacks/user_event", callbacks_spec, .requirements = {needs_version(1, 1)}, .cost = 0.01) {
  Gate gate(t.context());
  const CallRecord& record = watch(gate, CL_COMPLETE);
  let_driver_run();
  t.expect(record.calls == 0, "the callback of a user event was called before the event was set");
  gate.open();
  expect_callback(t, record, gate, CL_COMPLETE);
}

CLRUN_TEST("runtime/events/callbacks/released_event", callbacks_spec, .requirements = {needs_version(1, 1)},
           .cost = 0.01) {
  Rig rig(t, command_called("copy_buffer"));
  rig.make_ready();
  Gate gate(t.context());
  Event event = rig.enqueue(t.queue(), {gate});
  cl_event released = event;
  const CallRecord& record = watch(event, CL_COMPLETE);
  event = {};
  gate.open();
  CL(clFinish)(t.queue());
  expect_callback(t, record, released, CL_COMPLETE);
  rig.check_result();
}

// Each link is a write that the callback of the one before enqueues. The last sets a user event.
struct Chain {
  static constexpr cl_uint length = 8;

  static void CL_CALLBACK add_link(cl_event previous, cl_int /*status*/, void* data) {
    auto& chain = *static_cast<Chain*>(data);
    try {
      chain.continue_after(previous);
    } catch (const ClError& error) {
      chain.error = error.what();
      chain.end.note(nullptr);
    }
  }

  void continue_after(cl_event previous) {
    CL(clGetEventInfo).get<cl_context>(previous, CL_EVENT_CONTEXT);
    if (links == length) {
      CL(clSetUserEventStatus)(last, CL_COMPLETE);
      end.note(nullptr);
      return;
    }
    const cl_uint link = links++;
    Event& event = writes[link];
    CL(clEnqueueWriteBuffer)
    (queue, buffer, CL_FALSE, link * sizeof(cl_uint), sizeof(cl_uint), &values[link], 0, nullptr, event.out());
    CL(clSetEventCallback)(event, CL_COMPLETE, add_link, this);
    CL(clFlush)(queue);
  }

  cl_command_queue queue;
  cl_mem buffer;
  cl_event last;
  std::vector<cl_uint> values;
  std::array<Event, length> writes = {};  // held, since a callback may not ask about a released event
  cl_uint links = 0;
  std::string error;
  CallRecord end;
};

// A callback may make any call that does not block.
CLRUN_TEST("runtime/events/callbacks/calls_inside", callbacks_spec, .requirements = {needs_version(1, 1)},
           .cost = 0.01) {
  const auto written = t.output<cl_uint>(Chain::length);
  const Event last = CL(clCreateUserEvent)(t.context());
  // Never freed, as a CallRecord is not.
  Chain& chain = *new Chain{t.queue(), written, last, t.random<cl_uint>(Chain::length)};
  Gate first(t.context());
  CL(clSetEventCallback)(first, CL_COMPLETE, Chain::add_link, &chain);
  first.open();
  if (!eventually(t, Worker::device, [&] { return chain.end.calls > 0; })) {
    throw std::runtime_error("a chain of callbacks that enqueue commands never ended");
  }
  if (!t.expect(chain.error.empty(), "in a callback, {}", chain.error)) return;
  wait_for(last);
  t.expect_equal("written", written, chain.values);
  chain.writes = {};
}

// After an error a context may be of no more use, so each case has its own, in a process that only these tests share.
struct Doomed {
  Doomed(Test& t, const char* command_name)
      : context(make_context(t.device())),
        rig(t, command_called(command_name), context),
        queue(make_queue(context, t.device().id)) {
    rig.make_ready();
  }

  Context context;
  Rig rig;
  Queue queue;
};

void expect_terminated(Test& t, std::string_view what, cl_event event) {
  eventually(t, Worker::host, [&] { return status_of(event) <= CL_COMPLETE; });
  const cl_int status = status_of(event);
  if (status > CL_COMPLETE)
    throw std::runtime_error(fmt::format("{} stays {} after an error in its wait list", what, status_name(status)));
  t.expect(status < 0, "{} is CL_COMPLETE after an error in its wait list, expected an error", what);
}

void check_termination(Test& t, const char* command_name) {
  Doomed doomed(t, command_name);
  Gate gate(doomed.context);
  const Event event = doomed.rig.enqueue(doomed.queue, {gate});
  gate.push({doomed.queue});
  gate.open(planted_error);
  t.expect(status_of(gate) == planted_error, "a user event that was set to {} is {}", planted_error,
           status_name(status_of(gate)));
  expect_terminated(t, "the command", event);
  t.expect(doomed.rig.host_target == doomed.rig.poison_bytes, "the command ran, after an error in its wait list");
  const cl_int code = CL(clWaitForEvents).status(1, event.address());
  t.expect_or_warn(code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "clWaitForEvents of the command returned {}",
                   error_name(code));
}

// The specification terminates the commands that wait on the user event, and leaves the context to the driver after
// that. So what happens further down a chain, or to a later command, is a warning at most.
void check_later_commands(Test& t) {
  Doomed doomed(t, "read_buffer");
  Gate gate(doomed.context);
  const Event second = doomed.rig.enqueue(doomed.queue, {doomed.rig.prepare(doomed.queue, {gate})});
  gate.open(planted_error);
  CL(clWaitForEvents).status(1, second.address());
  t.expect_or_warn(doomed.rig.host_target == doomed.rig.poison_bytes,
                   "a command ran although one in its wait list was terminated");
}

void check_blocking_read(Test& t) {
  Doomed doomed(t, "read_buffer");
  Gate gate(doomed.context);
  gate.open_soon(planted_error);
  const cl_int code = CL(clEnqueueReadBuffer)
                          .status(doomed.queue, doomed.rig.source.memory, CL_TRUE, 0, Rig::size,
                                  doomed.rig.host_target.data(), 1, gate.address(), nullptr);
  t.expect_or_warn(code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                   "a blocking read that waits for an error returned {}", error_name(code));
}

void expect_error_callback(Test& t, const CallRecord& record, cl_event event) {
  if (!record.expect_one_call(t, "the CL_COMPLETE callback of an event that ended in an error", event)) return;
  t.expect(record.status < 0, "the callback was given {}, expected an error", status_name(record.status));
}

void check_user_event_callback(Test& t) {
  const Context context = make_context(t.device());
  Gate gate(context);
  const CallRecord& record = watch(gate, CL_COMPLETE);
  gate.open(planted_error);
  expect_error_callback(t, record, gate);
}

void check_command_callback(Test& t) {
  Doomed doomed(t, "copy_buffer");
  Gate gate(doomed.context);
  const Event event = doomed.rig.enqueue(doomed.queue, {gate});
  const CallRecord& record = watch(event, CL_COMPLETE);
  gate.open(planted_error);
  CL(clFinish).status(doomed.queue);
  expect_error_callback(t, record, event);
}

CLRUN_TESTS {
  const std::string prefix = "runtime/events/termination/";
  const std::string spec = api_spec("clSetUserEventStatus");
  const TestOptions options{
      .requirements = {needs_version(1, 1)}, .cost = 0.1, .batch = "termination", .own_process = true};
  for (const char* name : {"read_buffer", "kernel", "marker"}) {
    TestOptions own = options;
    own.from_level = name == std::string_view("read_buffer") ? Level::quick : Level::standard;
    own.requirements.emplace_back([name](const Device& device) { return command_called(name).missing(device); });
    tests.add(prefix + name, spec, own, [name](Test& t) { check_termination(t, name); });
  }
  tests.add(prefix + "later_commands", spec, options, check_later_commands);
  tests.add(prefix + "blocking_read", api_spec("clEnqueueReadBuffer"), options, check_blocking_read);
  tests.add(prefix + "user_event_callback", callbacks_spec, options, check_user_event_callback);
  tests.add(prefix + "command_callback", callbacks_spec, options, check_command_callback);
}

}  // namespace
}  // namespace clrun::runtime::events
