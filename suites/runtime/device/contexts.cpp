// Finding devices, and the contexts, queues and pipes that are made on them.
#include <CL/cl_ext.h>

#include "core/opencl/describe.h"
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"
#include "suites/runtime/support/waiting.h"

namespace clrun::runtime::device {
namespace {

using Devices = std::vector<cl_device_id>;

constexpr NamedConstant device_types[] = {CLRUN_NAMED(CL_DEVICE_TYPE_CPU), CLRUN_NAMED(CL_DEVICE_TYPE_GPU),
                                          CLRUN_NAMED(CL_DEVICE_TYPE_ACCELERATOR)};

Devices find_devices(Test& t, cl_device_type type) {
  cl_uint count = 0;
  const cl_int code = CL(clGetDeviceIDs).status(t.device().platform, type, 0, nullptr, &count);
  if (code == CL_DEVICE_NOT_FOUND) return {};
  if (code != CL_SUCCESS) throw ClError("clGetDeviceIDs", code);
  const auto found = t.host_output<cl_device_id>(count);
  CL(clGetDeviceIDs)(t.device().platform, type, count, found.data(), nullptr);
  return {found.begin(), found.end()};
}

bool holds(const Devices& devices, cl_device_id device) {
  return std::find(devices.begin(), devices.end(), device) != devices.end();
}

void expect_devices(Test& t, std::string_view what, const Devices& actual, const Devices& expected) {
  t.expect(std::is_permutation(actual.begin(), actual.end(), expected.begin(), expected.end()),
           "{} gives {} devices, which are not the {} expected", what, actual.size(), expected.size());
}

void expect_context_devices(Test& t, cl_context context, const Devices& expected) {
  const Info info = info_of(t, context);
  info.expect<cl_uint>(CLRUN_NAMED(CL_CONTEXT_NUM_DEVICES), expected.size());
  expect_devices(t, "CL_CONTEXT_DEVICES", info.list<cl_device_id>(CLRUN_NAMED(CL_CONTEXT_DEVICES)), expected);
}

CLRUN_TEST("runtime/device/types/each", api_spec("clGetDeviceIDs"), .cost = 0.001) {
  const Devices all = find_devices(t, CL_DEVICE_TYPE_ALL);
  const auto of_type = [&](cl_device_type type) {
    Devices matching = all;
    std::erase_if(matching, [&](cl_device_id id) {
      return (CL(clGetDeviceInfo).get<cl_device_type>(id, CL_DEVICE_TYPE) & type) == 0;
    });
    return matching;
  };
  for (const NamedConstant& type : device_types)
    expect_devices(t, type.name, find_devices(t, type.value), of_type(type.value));
  constexpr cl_device_type either = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU;
  expect_devices(t, "CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU", find_devices(t, either), of_type(either));

  // A list with room for one gets one, and the count is still of them all.
  const auto first = t.host_output<cl_device_id>(1);
  cl_uint count = 0;
  CL(clGetDeviceIDs)(t.device().platform, CL_DEVICE_TYPE_ALL, 1, first.data(), &count);
  t.expect_value("num_devices", count, all.size());
  t.expect(holds(all, first[0]), "a list with room for one device holds none of the platform's");
}

CLRUN_TEST("runtime/device/types/default", api_spec("device-types-table"), .cost = 0.001) {
  const Devices found = find_devices(t, CL_DEVICE_TYPE_DEFAULT);
  if (!t.expect(found.size() == 1, "CL_DEVICE_TYPE_DEFAULT gives {} devices, expected 1", found.size())) return;
  t.expect(holds(devices_of(t.device().platform), found[0]), "the default device is none of the platform's");
  const Context context =
      CL(clCreateContextFromType)(platform_properties(t.device()).data(), CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr);
  expect_context_devices(t, context, found);
}

CLRUN_TEST("runtime/device/contexts/from_type", api_spec("clCreateContextFromType"), .cost = 0.1) {
  const auto properties = platform_properties(t.device());
  const auto own_type = t.device().info<cl_device_type>(CL_DEVICE_TYPE) & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT};
  for (const cl_device_type type : {own_type, cl_device_type{CL_DEVICE_TYPE_ALL}}) {
    const auto scope = t.scope("device type {:#x}", type);
    const Context context = CL(clCreateContextFromType)(properties.data(), type, nullptr, nullptr);
    expect_context_devices(t, context, find_devices(t, type));
    info_of(t, context).expect_list(CLRUN_NAMED(CL_CONTEXT_PROPERTIES), properties);
  }
}

CLRUN_TEST("runtime/device/contexts/info", api_spec("context-info-table"), .cost = 0.1) {
  const auto check = [&](const std::vector<cl_context_properties>& properties) {
    const auto scope = t.scope("{} words of properties", properties.size());
    const auto on_error = [](const char*, const void*, size_t, void*) {};
    const Context context =
        CL(clCreateContext)(properties.empty() ? nullptr : properties.data(), 1, &t.device().id, +on_error, &t);
    expect_context_devices(t, context, {t.device().id});
    // Before OpenCL 3.0, no properties could also be given back as an empty list.
    if (!properties.empty() || t.device().version >= Version{3, 0}) {
      info_of(t, context).expect_list(CLRUN_NAMED(CL_CONTEXT_PROPERTIES), properties);
    }
    check_reference_count(t, context.get(), CLRUN_NAMED(CL_CONTEXT_REFERENCE_COUNT), CL(clRetainContext));
  };
  check({});
  auto properties = platform_properties(t.device());
  check(properties);
  if (t.device().version < Version{1, 2}) return;
  properties.insert(properties.begin(), {CL_CONTEXT_INTEROP_USER_SYNC, CL_FALSE});
  try {
    check(properties);
  } catch (const ClError& error) {
    // The text leaves the use of this property to the extensions that share with other APIs.
    if (error.code() != CL_INVALID_PROPERTY && error.code() != CL_INVALID_VALUE) throw;
    t.warn(fmt::format("{} for CL_CONTEXT_INTEROP_USER_SYNC", error.what()));
  }
}

CLRUN_TEST("runtime/device/contexts/repeated_device", api_spec("clCreateContext"), .cost = 0.01) {
  const Context context = make_context(t.device(), {t.device().id, t.device().id});
  const auto count = info_of(t, context).get<cl_uint>(CLRUN_NAMED(CL_CONTEXT_NUM_DEVICES));
  t.expect_or_warn(count == 1, "a context of one device given twice has {} devices; repeats are to be ignored", count);
}

// Each object keeps its context alive, and a second context is not disturbed by the end of the first.
CLRUN_TEST("runtime/device/contexts/lifetime", api_spec("clReleaseContext"), .cost = 0.2) {
  cl_context survivor = t.context();
  for (int round = 0; round < t.by_level(1, 2, 20); ++round) {
    Context context = make_context(t.device());
    const Queue queue = make_queue(context, t.device().id);
    const Memory buffer = make_buffer(context, sizeof round);
    context = {};
    int copy = -1;
    write_bytes(queue, buffer, 0, sizeof round, &round);
    read_bytes(queue, buffer, 0, sizeof copy, &copy);
    t.expect_value("a value in a released context", copy, round);
  }
  check_usable(t, survivor, t.device().id);
}

CLRUN_TEST("runtime/device/contexts/destructors", api_spec("clSetContextDestructorCallback"),
           .requirements = {needs_version(3, 0)}, .cost = 0.01) {
  Context context = make_context(t.device());
  const void* identity = context.get();
  const std::array<CallRecord*, 3> records = {&CallRecord::make(), &CallRecord::make(), &CallRecord::make()};
  for (CallRecord* record : records) {
    const auto on_end = [](cl_context ended, void* data) { static_cast<CallRecord*>(data)->note(ended); };
    CL(clSetContextDestructorCallback)(context, +on_end, record);
  }
  Memory buffer = make_buffer(context, 64);
  context = {};
  let_driver_run();
  t.expect(records.back()->calls == 0, "a destructor callback was called while a buffer still held the context");
  buffer = {};
  for (const CallRecord* record : records) {
    if (!record->expect_one_call(t, "a destructor callback", identity)) return;
  }
  t.expect(records[2]->turn < records[1]->turn && records[1]->turn < records[0]->turn,
           "destructor callbacks were not called in the reverse of the order that they were set in");
}

void expect_queue(Test& t, cl_context context, cl_command_queue queue, cl_command_queue_properties flags,
                  const std::vector<cl_queue_properties>& list) {
  const Info info = info_of(t, queue);
  info.expect<cl_context>(CLRUN_NAMED(CL_QUEUE_CONTEXT), context);
  info.expect<cl_device_id>(CLRUN_NAMED(CL_QUEUE_DEVICE), t.device().id);
  info.expect<cl_command_queue_properties>(CLRUN_NAMED(CL_QUEUE_PROPERTIES), flags);
  if (t.device().version >= Version{3, 0}) {
    const auto given_back = info.list<cl_queue_properties>(CLRUN_NAMED(CL_QUEUE_PROPERTIES_ARRAY));
    // A list that is only its end has no values to give back.
    if (list.size() != 1 || !given_back.empty()) t.expect_equal("CL_QUEUE_PROPERTIES_ARRAY", given_back, list);
  }
  check_reference_count(t, queue, CLRUN_NAMED(CL_QUEUE_REFERENCE_COUNT), CL(clRetainCommandQueue));
}

// Checks a host queue's answers, and that it does work.
void check_host_queue(Test& t, cl_command_queue queue, cl_command_queue_properties flags,
                      const std::vector<cl_queue_properties>& list) {
  const auto scope = t.scope("flags {:#x}, {} words of properties", flags, list.size());
  expect_queue(t, t.context(), queue, flags, list);
  const auto values = t.random<cl_int>(4);
  const auto buffer = t.output<cl_int>(values.size());
  CL(clFinish)(t.queue());
  write_bytes(queue, buffer, 0, buffer.bytes(), values.data());
  t.expect_equal("written", buffer, values);
}

std::vector<cl_command_queue_properties> host_queue_flags(const Device& device) {
  constexpr cl_command_queue_properties profiling = CL_QUEUE_PROFILING_ENABLE;
  constexpr cl_command_queue_properties unordered = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  if (!has_out_of_order_queues(device)) return {0, profiling};
  return {0, profiling, unordered, unordered | profiling};
}

using CreateQueue = decltype(CL(clCreateCommandQueueWithProperties));

void check_property_lists(Test& t, const CreateQueue& create) {
  const auto check = [&](cl_command_queue_properties flags, const std::vector<cl_queue_properties>& list) {
    check_host_queue(t, create(t.context(), t.device().id, list.empty() ? nullptr : list.data()), flags, list);
  };
  check(0, {});
  check(0, {0});
  for (const auto flags : host_queue_flags(t.device())) check(flags, {CL_QUEUE_PROPERTIES, flags, 0});
  // The three levels of each hint have the same bits.
  for (const cl_queue_properties level :
       {CL_QUEUE_PRIORITY_HIGH_KHR, CL_QUEUE_PRIORITY_MED_KHR, CL_QUEUE_PRIORITY_LOW_KHR}) {
    if (t.device().has("cl_khr_priority_hints")) check(0, {CL_QUEUE_PRIORITY_KHR, level, 0});
    if (t.device().has("cl_khr_throttle_hints")) check(0, {CL_QUEUE_THROTTLE_KHR, level, 0});
  }
}

CLRUN_TEST("runtime/device/queues/flags", api_spec("clCreateCommandQueue"), .cost = 0.01) {
  for (const auto flags : host_queue_flags(t.device())) check_host_queue(t, t.new_queue(flags), flags, {});
}

// Each has a write under way before any is waited for.
CLRUN_TEST("runtime/device/queues/many", api_spec("clCreateCommandQueue"), .from_level = Level::standard,
           .cost = 0.02) {
  const auto values = t.random<cl_int>(100);
  std::vector<Queue> queues;
  std::vector<Buffer<cl_int>> buffers;
  for (const cl_int& value : values) {
    cl_command_queue queue = queues.emplace_back(t.new_queue(0));
    cl_mem buffer = buffers.emplace_back(t.output<cl_int>(1));
    CL(clEnqueueWriteBuffer)(queue, buffer, CL_FALSE, 0, sizeof value, &value, 0, nullptr, nullptr);
  }
  for (cl_command_queue queue : queues) CL(clFinish)(queue);
  for (size_t i = 0; i < values.size(); ++i) t.expect_value("what a queue wrote", buffers[i].read()[0], values[i]);
}

CLRUN_TEST("runtime/device/queues/properties", api_spec("clCreateCommandQueueWithProperties"),
           .requirements = {needs_version(2, 0)}, .cost = 0.01) {
  check_property_lists(t, CL(clCreateCommandQueueWithProperties));
}

CLRUN_TEST("runtime/device/queues/properties_khr", api_spec("cl_khr_create_command_queue"),
           .requirements = {needs("cl_khr_create_command_queue")}, .cost = 0.01) {
  check_property_lists(t, CL_EXTENSION(t.device(), clCreateCommandQueueWithPropertiesKHR));
}

// The default queue would stay with the context, so this has its own.
CLRUN_TEST("runtime/device/queues/on_device", api_spec("queue-properties-table"),
           .requirements = {needs("__opencl_c_device_enqueue")}, .cost = 0.01) {
  const Device& device = t.device();
  const Context context = make_context(device);
  constexpr cl_uint least_preferred_size = 16 * 1024;
  const auto create = [&](cl_command_queue_properties flags) {
    flags |= CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    const std::vector<cl_queue_properties> list = {CL_QUEUE_PROPERTIES, flags, CL_QUEUE_SIZE, least_preferred_size, 0};
    Queue queue = CL(clCreateCommandQueueWithProperties)(context, device.id, list.data());
    expect_queue(t, context, queue, flags, list);
    info_of(t, queue).expect<cl_uint>(CLRUN_NAMED(CL_QUEUE_SIZE), least_preferred_size);
    return queue;
  };
  const Queue first = create(CL_QUEUE_ON_DEVICE_DEFAULT);
  if (device.version < Version{2, 1}) return;
  const Queue on_host = make_queue(context, device.id);
  const Info host_queue = info_of(t, on_host);
  host_queue.expect<cl_command_queue>(CLRUN_NAMED(CL_QUEUE_DEVICE_DEFAULT), first);
  const bool is_replaceable = device.version.major == 2 || claims(device, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, {3, 0},
                                                                  CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT);
  if (!is_replaceable || device.info<cl_uint>(CL_DEVICE_MAX_ON_DEVICE_QUEUES) < 2) return;
  const Queue second = create(0);
  CL(clSetDefaultDeviceCommandQueue)(context, device.id, second);
  host_queue.expect<cl_command_queue>(CLRUN_NAMED(CL_QUEUE_DEVICE_DEFAULT), second);
}

CLRUN_TEST("runtime/device/limits/pipe_packet", api_spec("clCreatePipe"), .requirements = {needs("__opencl_c_pipes")},
           .cost = 0.001) {
  for (const cl_uint packet_size : {cl_uint{1}, t.device().info<cl_uint>(CL_DEVICE_PIPE_MAX_PACKET_SIZE)}) {
    const Memory pipe = CL(clCreatePipe)(t.context(), 0, packet_size, 3, nullptr);
    const Info info = pipe_info(t, pipe);
    info.expect<cl_uint>(CLRUN_NAMED(CL_PIPE_PACKET_SIZE), packet_size);
    info.expect<cl_uint>(CLRUN_NAMED(CL_PIPE_MAX_PACKETS), 3);
    if (t.device().version >= Version{3, 0}) info.expect_list<cl_pipe_properties>(CLRUN_NAMED(CL_PIPE_PROPERTIES), {});
    info_of(t, pipe).expect<cl_mem_object_type>(CLRUN_NAMED(CL_MEM_TYPE), CL_MEM_OBJECT_PIPE);
  }
}

}  // namespace
}  // namespace clrun::runtime::device
