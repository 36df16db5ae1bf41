// Invalid calls on platforms, devices, contexts and queues. A null first handle is left out: the loader answers that.
#include <CL/cl_ext.h>

#include "suites/runtime/errors/misuse.h"
#include "suites/runtime/support/partitions.h"

namespace clrun::runtime::errors {
namespace {

void get_platform_info(Misuse& m) { m.expect_info_errors(info_of(m.t, m.device.platform), CL_PLATFORM_VERSION); }

void get_device_info(Misuse& m) { m.expect_info_errors(info_of(m.t, m.id), CL_DEVICE_TYPE); }

void get_device_ids(Misuse& m) {
  const auto get = CL(clGetDeviceIDs);
  cl_platform_id platform = m.device.platform;
  cl_device_id found = nullptr;
  m.given("a type of 0").expect(CL_INVALID_DEVICE_TYPE, get.status(platform, 0, 1, &found, nullptr));
  m.given("an unknown type").expect(CL_INVALID_DEVICE_TYPE, get.status(platform, unknown_flag, 1, &found, nullptr));
  m.given("a list with no room").expect(CL_INVALID_VALUE, get.status(platform, CL_DEVICE_TYPE_ALL, 0, &found, nullptr));
  m.given("no list and no count")
      .expect(CL_INVALID_VALUE, get.status(platform, CL_DEVICE_TYPE_ALL, 1, nullptr, nullptr));
}

void get_timers(Misuse& m) {
  cl_ulong time = 0;
  m.given("no device time").expect(CL_INVALID_VALUE, CL(clGetDeviceAndHostTimer).status(m.id, nullptr, &time));
  m.given("no host time").expect(CL_INVALID_VALUE, CL(clGetDeviceAndHostTimer).status(m.id, &time, nullptr));
  m.given("clGetHostTimer with no time").expect(CL_INVALID_VALUE, CL(clGetHostTimer).status(m.id, nullptr));
}

void create_sub_devices(Misuse& m) {
  const cl_device_partition_property units = m.device.info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  const auto create = [&](const Partition& partition, cl_uint room = 1024) {
    return CL(clCreateSubDevices)
        .status(m.id, partition.empty() ? nullptr : partition.data(), room, static_cast<cl_device_id*>(m.host),
                nullptr);
  };
  constexpr cl_device_partition_property equally = CL_DEVICE_PARTITION_EQUALLY;
  constexpr cl_device_partition_property by_counts = CL_DEVICE_PARTITION_BY_COUNTS;
  constexpr cl_device_partition_property by_affinity = CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN;
  m.given("an unknown scheme").expect(CL_INVALID_VALUE, create({unknown_name, 1, 0}));
  if (m.device.info<cl_bitfield>(CL_DEVICE_PARTITION_AFFINITY_DOMAIN) == 0) {
    m.given("a scheme that is not claimed")
        .expect(CL_INVALID_VALUE, create({by_affinity, CL_DEVICE_AFFINITY_DOMAIN_NUMA, 0}));
  }
  if (can_partition(m.device, equally)) {
    m.given("too little room").expect(CL_INVALID_VALUE, create({equally, 1, 0}, 1));
    m.given("parts of 0 units").expect(CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED, create({equally, 0, 0}));
    m.given("parts larger than the device")
        .expect(CL_INVALID_DEVICE_PARTITION_COUNT, CL_DEVICE_PARTITION_FAILED, create({equally, units + 1, 0}));
  }
  if (can_partition(m.device, by_counts)) {
    m.given("more units than there are").expect(CL_INVALID_DEVICE_PARTITION_COUNT, create({by_counts, units, 1, 0, 0}));
    m.given("a negative count").expect(CL_INVALID_DEVICE_PARTITION_COUNT, create({by_counts, -1, 0, 0}));
  }
  if (!m.tries_nulls()) return;
  m.given("no properties").expect(CL_INVALID_VALUE, create({}));
}

// The rows that both ways to make a context share.
void bad_context_properties(Misuse& m, const std::function<cl_int(const cl_context_properties*)>& create) {
  const auto after_platform = [&](cl_context_properties name, cl_context_properties value) {
    std::vector<cl_context_properties> list = platform_properties(m.device);
    list.insert(list.end() - 1, {name, value});
    return create(list.data());
  };
  m.given("an unknown property").expect(CL_INVALID_PROPERTY, after_platform(unknown_name, 1));
  m.given("a property given twice")
      .expect(CL_INVALID_PROPERTY, after_platform(CL_CONTEXT_PLATFORM, platform_properties(m.device)[1]));
  if (m.since(1, 2))
    m.given("a cl_bool of -1").expect(CL_INVALID_PROPERTY, after_platform(CL_CONTEXT_INTEROP_USER_SYNC, -1));
}

void create_context(Misuse& m) {
  const auto create = CL(clCreateContext);
  const auto properties = platform_properties(m.device);
  const std::array<cl_device_id, 2> with_null = {m.id, nullptr};
  bad_context_properties(
      m, [&](const cl_context_properties* list) { return create.status(list, 1, &m.id, nullptr, nullptr); });
  m.given("a count of 0").expect(CL_INVALID_VALUE, create.status(properties.data(), 0, &m.id, nullptr, nullptr));
  m.given("user data with no callback")
      .expect(CL_INVALID_VALUE, create.status(properties.data(), 1, &m.id, nullptr, m.host));
  if (!m.tries_nulls()) return;
  m.given("a null device")
      .expect(CL_INVALID_DEVICE, create.status(properties.data(), 2, with_null.data(), nullptr, nullptr));
  m.given("no devices").expect(CL_INVALID_VALUE, create.status(properties.data(), 1, nullptr, nullptr, nullptr));
}

void create_context_from_type(Misuse& m) {
  // A context that comes with an error is not released, since it may be half made.
  const auto create = [&](const cl_context_properties* list, cl_device_type type, void* user_data = nullptr) {
    cl_int code = CL_SUCCESS;
    cl_context made = CL(clCreateContextFromType).raw(list, type, nullptr, user_data, &code);
    m.t.expect_or_warn(code == CL_SUCCESS || made == nullptr, "a context came with {}", error_name(code));
    if (code == CL_SUCCESS && made != nullptr) release(made);
    return code;
  };
  const auto properties = platform_properties(m.device);
  bad_context_properties(m, [&](const cl_context_properties* list) { return create(list, CL_DEVICE_TYPE_ALL); });
  m.given("user data with no callback").expect(CL_INVALID_VALUE, create(properties.data(), CL_DEVICE_TYPE_ALL, m.host));
  m.given("a type of 0").expect(CL_INVALID_DEVICE_TYPE, create(properties.data(), 0));
  m.given("an unknown type").expect(CL_INVALID_DEVICE_TYPE, create(properties.data(), unknown_flag));
  cl_uint count = 0;
  if (CL(clGetDeviceIDs).status(m.device.platform, CL_DEVICE_TYPE_ACCELERATOR, 0, nullptr, &count) == CL_SUCCESS)
    return;
  m.given("a type that no device has")
      .expect(CL_DEVICE_NOT_FOUND, create(properties.data(), CL_DEVICE_TYPE_ACCELERATOR));
}

void get_context_info(Misuse& m) { m.expect_info_errors(info_of(m.t, m.context), CL_CONTEXT_DEVICES); }

void set_context_destructor(Misuse& m) {
  m.given("no callback")
      .expect(CL_INVALID_VALUE, CL(clSetContextDestructorCallback).status(m.context, nullptr, nullptr));
}

void create_queue(Misuse& m) {
  const auto create = CL(clCreateCommandQueue);
  if (m.tries_nulls()) m.given("a null device").expect(CL_INVALID_DEVICE, create.status(m.context, nullptr, 0));
  m.given("an unknown flag").expect(CL_INVALID_VALUE, create.status(m.context, m.id, unknown_flag));
  if (has_out_of_order_queues(m.device)) return;
  m.given("a flag that is not claimed")
      .expect(CL_INVALID_QUEUE_PROPERTIES, create.status(m.context, m.id, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
}

// The rows that the core call and the extension's share.
void bad_queue_lists(Misuse& m, const decltype(CL(clCreateCommandQueueWithProperties))& call) {
  const auto create = [&](std::initializer_list<cl_queue_properties> list) {
    return call.status(m.context, m.id, list.begin());
  };
  m.given("an unknown property").expect(CL_INVALID_VALUE, create({unknown_name, 1, 0}));
  m.given("an unknown flag").expect(CL_INVALID_VALUE, create({CL_QUEUE_PROPERTIES, unknown_flag, 0}));
  if (!has_out_of_order_queues(m.device)) {
    m.given("a flag that is not claimed")
        .expect(CL_INVALID_QUEUE_PROPERTIES, create({CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0}));
  }
  if (!m.tries_nulls()) return;
  m.given("a null device").expect(CL_INVALID_DEVICE, call.status(m.context, nullptr, nullptr));
}

bool has_queue_extension(const Device& device) { return device.has("cl_khr_create_command_queue"); }

void create_queue_by_extension(Misuse& m) {
  bad_queue_lists(m, CL_EXTENSION(m.device, clCreateCommandQueueWithPropertiesKHR));
}

void create_queue_with_properties(Misuse& m) {
  bad_queue_lists(m, CL(clCreateCommandQueueWithProperties));
  const auto create = [&](std::initializer_list<cl_queue_properties> list) {
    return CL(clCreateCommandQueueWithProperties).status(m.context, m.id, list.begin());
  };
  constexpr cl_queue_properties flags = CL_QUEUE_PROPERTIES;
  constexpr cl_queue_properties unordered = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  const bool has_device_queues = m.device.has("__opencl_c_device_enqueue");
  // Without device queues, what concerns them is unsupported as well as invalid.
  const cl_int unsupported = has_device_queues ? CL_INVALID_VALUE : CL_INVALID_QUEUE_PROPERTIES;
  m.given("a size for a host queue").expect(CL_INVALID_VALUE, unsupported, create({CL_QUEUE_SIZE, 1024, 0}));
  m.given("an in-order device queue").expect(CL_INVALID_VALUE, unsupported, create({flags, CL_QUEUE_ON_DEVICE, 0}));
  m.given("a default host queue").expect(CL_INVALID_VALUE, unsupported, create({flags, CL_QUEUE_ON_DEVICE_DEFAULT, 0}));
  if (!has_device_queues) {
    m.given("a device queue that is not claimed")
        .expect(CL_INVALID_QUEUE_PROPERTIES, create({flags, CL_QUEUE_ON_DEVICE | unordered, 0}));
    return;
  }
  const cl_queue_properties too_large = m.device.info<cl_uint>(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE) + cl_ulong{1};
  m.given("a size past the limit")
      .expect(CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES,
              create({flags, CL_QUEUE_ON_DEVICE | unordered, CL_QUEUE_SIZE, too_large, 0}));
}

void get_queue_info(Misuse& m) {
  const Info info = info_of(m.t, m.queue);
  m.expect_info_errors(info, CL_QUEUE_CONTEXT);
  if (m.since(2, 0))
    m.given("CL_QUEUE_SIZE of a host queue").expect(CL_INVALID_COMMAND_QUEUE, info.status(CL_QUEUE_SIZE));
}

// Only OpenCL 1.0 has to do this. Any other device may refuse it, but must answer.
void set_queue_property(Misuse& m) {
  m.given("an unknown flag")
      .expect(CL_INVALID_VALUE, CL_INVALID_OPERATION,
              CL(clSetCommandQueueProperty).status(m.queue, unknown_flag, CL_TRUE, nullptr));
}

void set_default_queue(Misuse& m) {
  const bool is_replaceable = m.device.version.major == 2 || claims(m.device, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES,
                                                                    {3, 0}, CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT);
  m.given("a host queue")
      .expect(is_replaceable ? CL_INVALID_COMMAND_QUEUE : CL_INVALID_OPERATION, CL_INVALID_COMMAND_QUEUE,
              CL(clSetDefaultDeviceCommandQueue).status(m.context, m.id, m.queue));
}

constexpr Table platform_tables[] = {
    {"clGetPlatformInfo", get_platform_info},
    {"clGetDeviceInfo", get_device_info},
    {"clGetDeviceIDs", get_device_ids},
    {"clGetDeviceAndHostTimer", get_timers, {2, 1}, has_host_timer, "a host timer"},
    {"clCreateSubDevices", create_sub_devices, {1, 2}},
    {"clCreateContext", create_context, {1, 1}},
    {"clCreateContextFromType", create_context_from_type, {1, 1}},
    {"clGetContextInfo", get_context_info},
    {"clSetContextDestructorCallback", set_context_destructor, {3, 0}},
    {"clCreateCommandQueue", create_queue},
    {"clCreateCommandQueueWithProperties", create_queue_with_properties, {2, 0}},
    {"clCreateCommandQueueWithPropertiesKHR",
     create_queue_by_extension,
     {1, 0},
     has_queue_extension,
     "cl_khr_create_command_queue"},
    {"clGetCommandQueueInfo", get_queue_info},
    {"clSetCommandQueueProperty", set_queue_property},
    {"clSetDefaultDeviceCommandQueue", set_default_queue, {2, 1}},
};

CLRUN_TESTS { add_tables(tests, platform_tables); }

}  // namespace
}  // namespace clrun::runtime::errors
