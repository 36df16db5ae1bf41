// Invalid launches, events and wait lists.
#include <map>

#include "core/util/text.h"
#include "suites/runtime/errors/misuse.h"
#include "suites/runtime/events/commands.h"
#include "suites/runtime/events/gate.h"

namespace clrun::runtime::errors {
namespace {

void launch_kernel(Misuse& m) {
  const auto call = CL(clEnqueueNDRangeKernel);
  cl_kernel simple = m.kernel("takes_none");
  const auto launch = [&](cl_kernel kernel, const Range& range) {
    return call.status(m.queue, kernel, range.global.dimensions(), range.offset.data_or_null(),
                       range.global.data_or_null(), range.local.data_or_null(), 0, nullptr, nullptr);
  };
  const std::vector<size_t> ones(m.device.max_item_sizes.size() + 1, 1);
  const size_t too_long = m.device.max_item_sizes.at(0) + 1;
  const size_t longest = std::min(m.device.max_item_sizes.at(0), m.device.max_group_size);
  const size_t too_many_rows = m.device.max_group_size / longest + 1;
  const Queue foreign_queue = make_queue(m.other_context(), m.id);
  m.given("0 dimensions")
      .expect(CL_INVALID_WORK_DIMENSION,
              call.status(m.queue, simple, 0, nullptr, ones.data(), nullptr, 0, nullptr, nullptr));
  m.given("too many dimensions")
      .expect(CL_INVALID_WORK_DIMENSION,
              call.status(m.queue, simple, ones.size(), nullptr, ones.data(), nullptr, 0, nullptr, nullptr));
  // OpenCL C 1.x has uniform groups only.
  m.given("a local size that does not divide").expect(CL_INVALID_WORK_GROUP_SIZE, launch(simple, {3, 2}));
  m.given("a local height that does not divide").expect(CL_INVALID_WORK_GROUP_SIZE, launch(simple, {{1, 3}, {1, 2}}));
  m.given("a local depth that does not divide")
      .expect(CL_INVALID_WORK_GROUP_SIZE, launch(simple, {{1, 1, 3}, {1, 1, 2}}));
  if (has_non_uniform_groups(m.device)) {
    const std::string options = m.device.newest_language_option() + " -cl-uniform-work-group-size";
    const Kernel uniform = m.t.kernel("runtime/errors.cl", "takes_none", options);
    m.given("a remainder after -cl-uniform-work-group-size")
        .expect(CL_INVALID_WORK_GROUP_SIZE, launch(uniform, {3, 2}));
  }
  m.given("a group longer than a dimension")
      .expect(CL_INVALID_WORK_ITEM_SIZE, CL_INVALID_WORK_GROUP_SIZE, launch(simple, {too_long, too_long}));
  m.given("a group of too many items")
      .expect(CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE,
              launch(simple, {{longest, too_many_rows}, {longest, too_many_rows}}));
  m.given("a group other than the required")
      .expect(CL_INVALID_WORK_GROUP_SIZE, launch(m.kernel("needs_pairs"), {2, 1}));
  m.given("an offset that overflows").expect(CL_INVALID_GLOBAL_OFFSET, launch(simple, {2, 1, SIZE_MAX}));
  if (!m.since(2, 1)) m.given("a global size of 0").expect(CL_INVALID_GLOBAL_WORK_SIZE, launch(simple, {0}));
  if (m.since(3, 1)) m.given("a local size of 0").expect(CL_INVALID_WORK_GROUP_SIZE, launch(simple, {1, 0}));
  m.given("arguments that are not set").expect(CL_INVALID_KERNEL_ARGS, launch(m.kernel("takes_all"), {1, 1}));
  m.given("a queue of another context")
      .expect(CL_INVALID_CONTEXT,
              call.status(foreign_queue, simple, 1, nullptr, ones.data(), ones.data(), 0, nullptr, nullptr));
  CL(clFinish).status(foreign_queue);
  if (!m.tries_nulls()) return;
  m.given("a null kernel").expect(CL_INVALID_KERNEL, launch(nullptr, {1}));
}

void launch_task(Misuse& m) {
  m.given("a kernel that requires more items")
      .expect(CL_INVALID_WORK_GROUP_SIZE,
              CL(clEnqueueTask).status(m.queue, m.kernel("needs_pairs"), 0, nullptr, nullptr));
}

void launch_natively(Misuse& m) {
  const auto launch = [&](void(CL_CALLBACK * function)(void*), void* arguments, size_t size, cl_uint buffers = 0) {
    return CL(clEnqueueNativeKernel)
        .status(m.queue, function, arguments, size, buffers, nullptr, nullptr, 0, nullptr, nullptr);
  };
  const auto nothing = [](void*) {};
  if (!has_native_kernels(m.device)) {
    m.given("a device that does not claim them").expect(CL_INVALID_OPERATION, launch(nothing, nullptr, 0));
    return;
  }
  m.given("arguments of 0 bytes").expect(CL_INVALID_VALUE, launch(nothing, m.host, 0));
  if (!m.tries_nulls()) return;
  m.given("a size with no arguments").expect(CL_INVALID_VALUE, launch(nothing, nullptr, 8));
  m.given("a count with no buffers").expect(CL_INVALID_VALUE, launch(nothing, m.host, 8, 1));
  m.given("no function").expect(CL_INVALID_VALUE, launch(nullptr, nullptr, 0));
}

void set_user_event(Misuse& m) {
  const auto set = CL(clSetUserEventStatus);
  events::Gate unset(m.context);
  events::Gate set_once(m.context);
  set_once.open();
  m.given("CL_RUNNING").expect(CL_INVALID_VALUE, set.status(unset, CL_RUNNING));
  m.given("a second time").expect(CL_INVALID_OPERATION, set.status(set_once, CL_COMPLETE));
  m.given("a command's event").expect(CL_INVALID_EVENT, set.status(m.finished_command(), CL_COMPLETE));
}

void wait_for_events(Misuse& m) {
  const auto wait = [](std::initializer_list<cl_event> list) {
    return CL(clWaitForEvents).status(list.size(), list.begin());
  };
  m.given("events of two contexts").expect(CL_INVALID_CONTEXT, wait({m.finished_command(), m.foreign_event()}));
  if (!m.tries_nulls()) return;
  m.given("a null event").expect(CL_INVALID_EVENT, wait({m.finished_command(), nullptr}));
}

void get_event_info(Misuse& m) { m.expect_info_errors(info_of(m.t, m.finished_command()), CL_EVENT_COMMAND_TYPE); }

void set_event_callback(Misuse& m) {
  const auto set = CL(clSetEventCallback);
  const auto nothing = [](cl_event, cl_int, void*) {};
  m.given("CL_QUEUED").expect(CL_INVALID_VALUE, set.status(m.finished_command(), CL_QUEUED, +nothing, nullptr));
  m.given("no callback").expect(CL_INVALID_VALUE, set.status(m.finished_command(), CL_COMPLETE, nullptr, nullptr));
}

void get_profiling_info(Misuse& m) {
  constexpr cl_int unavailable = CL_PROFILING_INFO_NOT_AVAILABLE;
  const auto ask = [&](cl_event event) { return profiling_info(m.t, event).status(CL_PROFILING_COMMAND_END); };
  m.given("a queue without profiling").expect(unavailable, ask(m.finished_command()));
  const Queue queue = m.t.new_queue(CL_QUEUE_PROFILING_ENABLE);
  events::Gate gate(m.context);
  Event held;
  CL(clEnqueueWriteBuffer)(queue, m.buffer(), CL_FALSE, 0, Misuse::size, m.host, 1, gate.address(), held.out());
  m.given("a command that is not complete").expect(unavailable, ask(held));
  gate.open();
  CL(clFinish)(queue);
  m.given("a user event").expect(unavailable, ask(gate));
  m.expect_info_errors(profiling_info(m.t, held), CL_PROFILING_COMMAND_END);
}

void enqueue_marker(Misuse& m) {
  m.given("no event").expect(CL_INVALID_VALUE, CL(clEnqueueMarker).status(m.queue, nullptr));
}

// Gives one bad wait list to every kind of command, and names those that answer wrongly together.
void check_wait_list(Misuse& m, cl_int expected, cl_uint count, const cl_event* list) {
  std::map<std::string, std::vector<std::string>> wrong;
  for (const events::Command& command : events::all_commands()) {
    if (!command.missing(m.device).empty()) continue;
    const auto scope = m.t.scope("{}", command.type.name);
    events::Rig rig(m.t, command);
    rig.make_ready();
    cl_event event = nullptr;
    const cl_int code = command.enqueue(rig, m.queue, {count, list, &event});
    const Event accepted(code == CL_SUCCESS ? event : nullptr);
    m.finish();
    if (code != expected) wrong[error_name(code)].emplace_back(command.name);
    if (code != CL_SUCCESS && event != nullptr) wrong["an event beside the error"].emplace_back(command.name);
    // Whichever way it went, nothing is left mapped.
    const bool is_unmap = command.from == events::Place::mapping;
    if (is_unmap && code != CL_SUCCESS) {
      if (command.enqueue(rig, m.queue, {}) != CL_SUCCESS)
        wrong["a mapping lost beside the error"].emplace_back(command.name);
      m.finish();
    }
    if (!is_unmap && code == CL_SUCCESS) rig.unmap_result();
  }
  std::vector<std::string> answers;
  answers.reserve(wrong.size());
  for (const auto& [answer, names] : wrong) answers.push_back(fmt::format("{} from {}", answer, join(names, ", ")));
  m.t.expect_or_warn(answers.empty(), "{}; expected {}", join(answers, "; "), error_name(expected));
}

constexpr Table execution_tables[] = {
    {"clEnqueueNDRangeKernel", launch_kernel, {1, 1}},
    {"clEnqueueTask", launch_task},
    {"clEnqueueNativeKernel", launch_natively},
    {"clSetUserEventStatus", set_user_event, {1, 1}},
    {"clWaitForEvents", wait_for_events, {1, 1}},
    {"clGetEventInfo", get_event_info},
    {"clSetEventCallback", set_event_callback, {1, 1}},
    {"clGetEventProfilingInfo", get_profiling_info, {1, 1}},
    {"clEnqueueMarker", enqueue_marker},
};

CLRUN_TESTS {
  add_tables(tests, execution_tables);
  const auto add = [&](const std::string& name, Level level, void (*rows)(Misuse&)) {
    add_error_test(tests, "wait_list/" + name, api_spec("event-objects"), {needs_version(1, 1)}, rows, level);
  };
  add("count_without_list", Level::standard,
      [](Misuse& m) { check_wait_list(m, CL_INVALID_EVENT_WAIT_LIST, 1, nullptr); });
  add("list_without_count", Level::quick,
      [](Misuse& m) { check_wait_list(m, CL_INVALID_EVENT_WAIT_LIST, 0, std::array{m.finished_command()}.data()); });
  add("null_event", Level::standard,
      [](Misuse& m) { check_wait_list(m, CL_INVALID_EVENT_WAIT_LIST, 1, std::array{cl_event{}}.data()); });
  add("other_context", Level::quick,
      [](Misuse& m) { check_wait_list(m, CL_INVALID_CONTEXT, 1, std::array{m.foreign_event()}.data()); });
}

}  // namespace
}  // namespace clrun::runtime::errors
