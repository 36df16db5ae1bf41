// A device's times are held between readings of the host's clock, so a slow machine only widens what is allowed.
#include <fmt/ranges.h>

#include <chrono>

#include "core/util/host.h"
#include "suites/runtime/events/commands.h"
#include "suites/runtime/events/gate.h"
#include "suites/runtime/support/info.h"

namespace clrun::runtime::events {
namespace {

const std::string profiling_spec = api_spec("event-profiling-info-table");
constexpr auto measured_pause = std::chrono::milliseconds(40);

constexpr NamedConstant stages[] = {CLRUN_NAMED(CL_PROFILING_COMMAND_QUEUED), CLRUN_NAMED(CL_PROFILING_COMMAND_SUBMIT),
                                    CLRUN_NAMED(CL_PROFILING_COMMAND_START), CLRUN_NAMED(CL_PROFILING_COMMAND_END),
                                    CLRUN_NAMED(CL_PROFILING_COMMAND_COMPLETE)};

double host_nanoseconds() { return monotonic_seconds() * 1e9; }

double between(cl_ulong earlier, cl_ulong later) { return static_cast<double>(static_cast<cl_long>(later - earlier)); }

cl_ulong time_of(cl_event event, cl_profiling_info stage) {
  return CL(clGetEventProfilingInfo).get<cl_ulong>(event, stage);
}

// Two clocks may differ by 5 %, by two ticks, and by the 2 ms that a driver may lose in relating them.
void expect_span(Test& t, std::string_view what, double span, double least, double most) {
  const double slack = 2e6 + 2.0 * static_cast<double>(t.device().info<size_t>(CL_DEVICE_PROFILING_TIMER_RESOLUTION));
  t.expect(span >= 0.95 * least - slack && span <= 1.05 * most + slack,
           "{} is {:.0f} ns, but by the host's clock it is from {:.0f} to {:.0f} ns", what, span, least, most);
}

void check_times(Test& t, const Command& command) {
  if (command.type.value == CL_COMMAND_SVM_FREE && t.device().version < Version{3, 0}) Test::skip("OpenCL 3.0");
  Rig rig(t, command);
  rig.make_ready();
  const Queue queue = t.new_queue(CL_QUEUE_PROFILING_ENABLE);
  const double before = host_nanoseconds();
  const Event event = rig.enqueue(queue);
  wait_for(event);
  const double elapsed = host_nanoseconds() - before;
  const Info info = profiling_info(t, event);
  std::vector<cl_ulong> times;
  for (size_t i = 0; i < (t.device().version >= Version{2, 0} ? 5 : 4); ++i) {
    times.push_back(info.get<cl_ulong>(stages[i]));
    if (i == 0) continue;
    t.expect(times[i] >= times[i - 1], "{} is {}, before the {} of {}", stages[i].name, times[i], times[i - 1],
             stages[i - 1].name);
  }
  {
    const auto scope = t.scope("its times are {}", fmt::join(times, ", "));
    expect_span(t, "the time from queued to ended", between(times.front(), times.back()), 0, elapsed);
    // Times that were never taken are in order too, so they are held to those of another command.
    Event next;
    CL(clEnqueueWriteBuffer)(queue, rig.spare, CL_FALSE, 0, Rig::size, rig.old_bytes.data(), 0, nullptr, next.out());
    wait_for(next);
    expect_span(t, "the time from its end to the end of the next command",
                between(times.back(), time_of(next, CL_PROFILING_COMMAND_END)), 0, host_nanoseconds() - before);
  }
  rig.check_result();
}

CLRUN_TESTS {
  for (const Command& command : all_commands()) {
    const Requirement is_claimed = [&command](const Device& device) { return command.missing(device); };
    tests.add(fmt::format("runtime/events/profiling/{}", command.name), profiling_spec,
              {.requirements = {is_claimed}, .cost = 0.002, .batch = "events profiling"},
              [&command](Test& t) { check_times(t, command); });
  }
}

// Something that happened at an unknown time between two readings of the host's clock.
template <class Reading>
struct Timed {
  template <class Read>
  explicit Timed(Read read) : before(host_nanoseconds()), reading(read()), after(host_nanoseconds()) {}

  double before;
  Reading reading;
  double after;
};

template <class Reading>
void expect_rate(Test& t, std::string_view what, double span, const Timed<Reading>& first,
                 const Timed<Reading>& second) {
  expect_span(t, what, span, second.before - first.after, second.after - first.before);
}

CLRUN_TEST("runtime/events/clock/rate", profiling_spec, .cost = 0.05) {
  Rig rig(t, command_called("copy_buffer"));
  rig.make_ready();
  const Queue queue = t.new_queue(CL_QUEUE_PROFILING_ENABLE);
  const auto run = [&] {
    Event event = rig.enqueue(queue);
    wait_for(event);
    return event;
  };
  const Timed<Event> first(run);
  std::this_thread::sleep_for(measured_pause);
  const Timed<Event> second(run);
  for (const NamedConstant& stage : std::span(stages).first(4)) {
    const double span = between(time_of(first.reading, stage.value), time_of(second.reading, stage.value));
    expect_rate(t, fmt::format("the time between two commands' {}", stage.name), span, first, second);
  }
}

// The time for which a command is held is not time for which it runs.
CLRUN_TEST("runtime/events/clock/held_command", profiling_spec, .requirements = {needs_version(1, 1)}, .cost = 0.05) {
  Rig rig(t, command_called("copy_buffer"));
  rig.make_ready();
  const Queue queue = t.new_queue(CL_QUEUE_PROFILING_ENABLE);
  Gate gate(t.context());
  const Timed<Event> enqueued([&] { return rig.enqueue(queue, {gate}); });
  gate.push({queue});
  std::this_thread::sleep_for(measured_pause);
  const double opened = host_nanoseconds();
  gate.open();
  cl_event event = enqueued.reading;
  wait_for(event);
  const double ended = host_nanoseconds();
  const cl_ulong start = time_of(event, CL_PROFILING_COMMAND_START);
  expect_span(t, "the time from queued to started", between(time_of(event, CL_PROFILING_COMMAND_QUEUED), start),
              opened - enqueued.after, ended - enqueued.before);
  expect_span(t, "the time from started to ended", between(start, time_of(event, CL_PROFILING_COMMAND_END)), 0,
              ended - opened);
}

// A device may begin one command while the last one drains, as long as no program can tell but by these times.
CLRUN_TEST("runtime/events/clock/in_order", profiling_spec, .cost = 0.01) {
  Rig rig(t, command_called("copy_buffer"));
  rig.make_ready();
  const Queue queue = t.new_queue(CL_QUEUE_PROFILING_ENABLE);
  std::array<Event, 8> events;
  for (Event& event : events) event = rig.enqueue(queue);
  CL(clFinish)(queue);
  double overlap = 0;
  for (size_t i = 1; i < events.size(); ++i) {
    overlap = std::max(overlap, between(time_of(events[i], CL_PROFILING_COMMAND_START),
                                        time_of(events[i - 1], CL_PROFILING_COMMAND_END)));
  }
  t.expect_or_warn(overlap <= 0, "a command of an in-order queue started {:.0f} ns before the last one ended", overlap);
}

struct Clocks {
  cl_ulong device = 0;
  cl_ulong host = 0;
};

CLRUN_TEST("runtime/events/clock/timers", api_spec("clGetDeviceAndHostTimer"),
           .requirements = {needs_claim(has_host_timer, "a host timer")}, .cost = 0.05) {
  const auto read_clocks = [&] {
    Clocks clocks;
    CL(clGetDeviceAndHostTimer)(t.device().id, &clocks.device, &clocks.host);
    return clocks;
  };
  Rig rig(t, command_called("copy_buffer"));
  rig.make_ready();
  const Queue queue = t.new_queue(CL_QUEUE_PROFILING_ENABLE);
  const Timed<Clocks> first(read_clocks);
  const Event event = rig.enqueue(queue);
  wait_for(event);
  cl_ulong host_between = 0;
  CL(clGetHostTimer)(t.device().id, &host_between);
  const double middle = host_nanoseconds();
  std::this_thread::sleep_for(measured_pause);
  const Timed<Clocks> second(read_clocks);
  expect_rate(t, "the advance of the device timer", between(first.reading.device, second.reading.device), first,
              second);
  expect_rate(t, "the advance of the host timer", between(first.reading.host, second.reading.host), first, second);
  // These share their time bases.
  expect_span(t, "the time from clGetDeviceAndHostTimer to clGetHostTimer", between(first.reading.host, host_between),
              0, middle - first.before);
  expect_span(t, "the time from clGetDeviceAndHostTimer to a command's end",
              between(first.reading.device, time_of(event, CL_PROFILING_COMMAND_END)), 0, middle - first.before);
}

}  // namespace
}  // namespace clrun::runtime::events
