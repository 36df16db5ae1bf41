// Markers, barriers, user events, and the calls that flush and wait.
#include "suites/runtime/events/commands.h"
#include "suites/runtime/events/gate.h"
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/waiting.h"

namespace clrun::runtime::events {
namespace {

const std::string markers_spec = api_spec("markers-barriers-waiting-for-events");

// A way to make a later command wait for an earlier one.
struct Fence {
  std::string_view name;
  Version since;
  bool blocks_queue;  // otherwise the later command has to wait for the fence's event
  bool takes_event;   // so that the earlier command can be in another queue
  void (*enqueue)(cl_command_queue queue, cl_event earlier, cl_event* done);
};

constexpr Fence fences[] = {
    {"marker/all",
     {1, 2},
     false,
     false,
     [](cl_command_queue queue, cl_event, cl_event* done) {
       CL(clEnqueueMarkerWithWaitList)(queue, 0, nullptr, done);
     }},
    {"marker/list",
     {1, 2},
     false,
     true,
     [](cl_command_queue queue, cl_event earlier, cl_event* done) {
       CL(clEnqueueMarkerWithWaitList)(queue, 1, &earlier, done);
     }},
    {"marker/deprecated",
     {1, 1},
     false,
     false,
     [](cl_command_queue queue, cl_event, cl_event* done) {
       CL(clEnqueueMarker)
       (queue, done);
     }},
    {"barrier/all",
     {1, 2},
     true,
     false,
     [](cl_command_queue queue, cl_event, cl_event* done) {
       CL(clEnqueueBarrierWithWaitList)(queue, 0, nullptr, done);
     }},
    {"barrier/list",
     {1, 2},
     true,
     true,
     [](cl_command_queue queue, cl_event earlier, cl_event* done) {
       CL(clEnqueueBarrierWithWaitList)(queue, 1, &earlier, done);
     }},
    {"barrier/deprecated",
     {1, 1},
     true,
     false,
     [](cl_command_queue queue, cl_event, cl_event*) {
       CL(clEnqueueBarrier)
       (queue);
     }},
    {"barrier/wait_for_events",
     {1, 1},
     true,
     true,
     [](cl_command_queue queue, cl_event earlier, cl_event*) {
       CL(clEnqueueWaitForEvents)
       (queue, 1, &earlier);
     }},
};

void check_fence(Test& t, const Fence& fence) {
  Rig rig(t, command_called("copy_buffer"));
  for (const auto order : queue_orders(t.device())) {
    const auto scope = order_scope(t, order);
    const Queue queue = t.new_queue(order);
    rig.reset();
    Gate gate(t.context());
    const Event earlier = rig.prepare(fence.takes_event ? rig.own_queue : queue, {gate});
    // So that a fence that waits for the last command alone is not enough.
    Event between;
    CL(clEnqueueWriteBuffer)(queue, rig.spare, CL_FALSE, 0, Rig::size, rig.old_bytes.data(), 0, nullptr, between.out());
    Event event;
    fence.enqueue(queue, earlier, event.out());
    const Event later = fence.blocks_queue ? rig.enqueue(queue) : rig.enqueue(queue, {event});
    gate.push({rig.own_queue, queue});
    if (event != nullptr) expect_held(t, "its event", event, "a command that it waits for is held");
    expect_held(t, "a later command", later, "one before it is held");
    gate.open();
    for (cl_event each : {earlier.get(), between.get(), later.get()}) wait_for(each);
    rig.check_result();
  }
}

CLRUN_TESTS {
  for (const Fence& fence : fences) {
    tests.add(fmt::format("runtime/events/{}", fence.name), markers_spec,
              {.requirements = {needs_version(fence.since.major, fence.since.minor)}, .cost = 0.01},
              [&fence](Test& t) { check_fence(t, fence); });
  }
}

// Whatever a completed command waited for must be seen to be complete too. A driver that updates its events late shows
// that only now and then, hence the rounds.
CLRUN_TEST("runtime/events/marker/earlier_status", markers_spec,
           .requirements = {needs_version(1, 2), needs_claim(has_compiler, "a compiler")}, .cost = 0.05) {
  Rig rig(t, command_called("kernel"));
  rig.make_ready();
  for (int round = 0; round < t.by_level(50, 200, 2000) && !t.failed(); ++round) {
    std::array<Event, 8> earlier;
    for (Event& event : earlier) event = rig.enqueue(t.queue());
    Event marker;
    CL(clEnqueueMarkerWithWaitList)(t.queue(), 0, nullptr, marker.out());
    wait_for(marker);
    for (size_t i = earlier.size(); i-- > 0;) expect_complete(t, "a command before a completed marker", earlier[i]);
  }
  CL(clFinish)(t.queue());
}

CLRUN_TEST("runtime/events/user/info", api_spec("clCreateUserEvent"), .requirements = {needs_version(1, 1)},
           .cost = 0.001) {
  Gate gate(t.context());
  const Info info = info_of(t, cl_event{gate});
  info.expect<cl_int>(CLRUN_NAMED(CL_EVENT_COMMAND_EXECUTION_STATUS), CL_SUBMITTED);
  info.expect<cl_command_type>(CLRUN_NAMED(CL_EVENT_COMMAND_TYPE), CL_COMMAND_USER);
  info.expect<cl_command_queue>(CLRUN_NAMED(CL_EVENT_COMMAND_QUEUE), nullptr);
  info.expect<cl_context>(CLRUN_NAMED(CL_EVENT_CONTEXT), t.context());
  check_reference_count(t, cl_event{gate}, CLRUN_NAMED(CL_EVENT_REFERENCE_COUNT), CL(clRetainEvent));
  gate.open();
  wait_for(gate);
  expect_complete(t, "a user event that was set", gate);
}

// A call that must not return before the command that it is given has ended.
struct BlockingCall {
  std::string_view name;
  const char* anchor;
  void (*block)(Rig& rig, cl_command_queue queue, cl_event held);
};

constexpr BlockingCall blocking_calls[] = {
    {"finish", "clFinish",
     [](Rig&, cl_command_queue queue, cl_event) {
       CL(clFinish)
       (queue);
     }},
    {"finish_after_flush", "clFinish",
     [](Rig&, cl_command_queue queue, cl_event) {
       CL(clFlush)(queue);
       CL(clFinish)(queue);
     }},
    {"wait_for_events", "clWaitForEvents",
     [](Rig& rig, cl_command_queue, cl_event held) {
       Gate done(rig.context);
       done.open();
       const std::array<cl_event, 3> list = {done, held, done};
       CL(clWaitForEvents)(list.size(), list.data());
     }},
    {"read", "clEnqueueReadBuffer",
     [](Rig& rig, cl_command_queue queue, cl_event held) {
       CL(clEnqueueReadBuffer)
       (queue, rig.source.memory, CL_TRUE, 0, Rig::size, rig.host_target.data(), 1, &held, nullptr);
     }},
    {"map", "clEnqueueMapBuffer",
     [](Rig& rig, cl_command_queue queue, cl_event held) {
       void* mapped =
           CL(clEnqueueMapBuffer)(queue, rig.source.memory, CL_TRUE, CL_MAP_READ, 0, Rig::size, 1, &held, nullptr);
       CL(clEnqueueUnmapMemObject)(queue, rig.source.memory, mapped, 0, nullptr, nullptr);
     }},
};

void check_blocking(Test& t, const BlockingCall& call) {
  Rig rig(t, command_called("read_buffer"));
  for (const auto order : queue_orders(t.device())) {
    const auto scope = order_scope(t, order);
    const Queue queue = t.new_queue(order);
    rig.reset();
    Gate gate(t.context());
    const Event held = rig.prepare(queue, {gate});
    gate.open_soon();
    call.block(rig, queue, held);
    if (t.expect(gate.is_open(), "the call returned while its command was held")) {
      expect_complete(t, "the command after the call", held);
    }
    wait_for(held);
    CL(clFinish)(queue);
  }
}

CLRUN_TESTS {
  for (const BlockingCall& call : blocking_calls) {
    tests.add(fmt::format("runtime/events/blocking/{}", call.name), api_spec(call.anchor),
              {.requirements = {needs_version(1, 1)}, .cost = 0.01}, [&call](Test& t) { check_blocking(t, call); });
  }
}

// Polling is no way to flush, so the command must end by itself.
void check_flush(Test& t, void (*flush)(Queue& queue)) {
  for (const char* name : {"copy_buffer", "read_buffer", "kernel"}) {
    const Command& command = command_called(name);
    if (!command.missing(t.device()).empty()) continue;
    const auto scope = t.scope("{}", command.type.name);
    Rig rig(t, command);
    // A driver may compile at the first launch, in another process, which would look like sleep.
    rig.make_ready();
    wait_for(rig.enqueue(rig.own_queue));
    rig.make_ready();
    Queue queue = t.new_queue(0);
    const Event event = rig.enqueue(queue);
    flush(queue);
    if (!eventually(t, Worker::device, [&] { return status_of(event) <= CL_COMPLETE; })) {
      // The command may yet run, so its process has to end.
      throw std::runtime_error("a flushed command stays " + status_name(status_of(event)));
    }
    wait_for(event);
    rig.check_result();
  }
}

CLRUN_TEST("runtime/events/flush/explicit", api_spec("clFlush"), .cost = 0.02) {
  check_flush(t, [](Queue& queue) { CL(clFlush)(queue); });
}

CLRUN_TEST("runtime/events/flush/on_release", api_spec("clReleaseCommandQueue"), .cost = 0.02) {
  check_flush(t, [](Queue& queue) { queue = {}; });
}

// Releasing a queue must flush it although a command in another queue still depends on it.
CLRUN_TEST("runtime/events/flush/on_release_with_dependent", api_spec("clReleaseCommandQueue"), .cost = 0.01) {
  Rig rig(t, command_called("copy_buffer"));
  rig.reset();
  Queue queue = t.new_queue(0);
  const Event event = rig.enqueue(t.queue(), {rig.prepare(queue)});
  queue = {};
  wait_for(event);
  rig.check_result();
}

}  // namespace
}  // namespace clrun::runtime::events
