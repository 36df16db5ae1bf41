#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"
#include "suites/runtime/support/partitions.h"

namespace clrun::runtime::device {
namespace {

const std::string partitioning = api_spec("clCreateSubDevices");

// A driver may hand compute units over for good, so no other test runs after these in their process.
TestOptions partitioned(cl_device_partition_property scheme, double cost) {
  return {.requirements = {needs_partition(scheme)}, .cost = cost, .batch = "sub-devices", .own_process = true};
}

// Gives its compute units.
cl_uint check_sub_device(Test& t, cl_device_id id, cl_device_id parent, const Partition& partition) {
  const Info info = info_of(t, id);
  info.expect<cl_device_id>(CLRUN_NAMED(CL_DEVICE_PARENT_DEVICE), parent);
  info.expect<cl_platform_id>(CLRUN_NAMED(CL_DEVICE_PLATFORM), t.device().platform);
  auto given_back = info.list<cl_device_partition_property>(CLRUN_NAMED(CL_DEVICE_PARTITION_TYPE));
  // The 0 that ends a list of counts may end the properties too.
  if (partition[0] == CL_DEVICE_PARTITION_BY_COUNTS && given_back.size() + 1 == partition.size())
    given_back.push_back(0);
  t.expect_equal("CL_DEVICE_PARTITION_TYPE", given_back, partition);
  for (const NamedConstant query : {CLRUN_NAMED(CL_DEVICE_VERSION), CLRUN_NAMED(CL_DEVICE_EXTENSIONS)}) {
    info.expect_text(query, t.device().info<std::string>(query.value));
  }
  check_reference_count(t, id, CLRUN_NAMED(CL_DEVICE_REFERENCE_COUNT), CL(clRetainDevice));
  return info.get<cl_uint>(CLRUN_NAMED(CL_DEVICE_MAX_COMPUTE_UNITS));
}

void check_partition(Test& t, const Partition& partition, const std::vector<cl_uint>& units) {
  const SubDevices parts(t.device().id, partition);
  std::vector<cl_uint> found;
  for (cl_device_id id : parts.ids()) found.push_back(check_sub_device(t, id, t.device().id, partition));
  if (!t.expect_equal("the list of compute units", found, units)) return;
  check_usable(t, make_context(t.device(), {parts.ids().back()}), parts.ids().back());
}

void partition_equally(Test& t) {
  const auto units = t.device().info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  const cl_uint each = units / 2;
  check_partition(t, {CL_DEVICE_PARTITION_EQUALLY, each, 0}, std::vector<cl_uint>(units / each, each));
}

void partition_by_counts(Test& t) {
  const cl_uint rest = t.device().info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS) - 1;
  check_partition(t, {CL_DEVICE_PARTITION_BY_COUNTS, 1, rest, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0}, {1, rest});
}

void partition_by_affinity(Test& t) {
  const auto domains = info_of(t, t.device().id).get<cl_bitfield>(CLRUN_NAMED(CL_DEVICE_PARTITION_AFFINITY_DOMAIN));
  t.expect(domains != 0, "the device can be partitioned by affinity, but lists no domain");
  for (cl_device_partition_property domain = 1; domain < CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE; domain *= 2) {
    if ((domains & domain) == 0) continue;
    const Partition partition = {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, domain, 0};
    cl_uint count = 0;
    // All the compute units may share this level.
    if (CL(clCreateSubDevices).status(t.device().id, partition.data(), 0, nullptr, &count) ==
        CL_DEVICE_PARTITION_FAILED)
      continue;
    const SubDevices parts(t.device().id, partition);
    cl_uint units = 0;
    for (cl_device_id id : parts.ids()) units += check_sub_device(t, id, t.device().id, partition);
    t.expect(units <= t.device().info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS),
             "the sub-devices of domain {:#x} have {} compute units, more than their parent", domain, units);
  }
}

void list_in_context(Test& t) {
  const SubDevices parts(t.device().id, two_units);
  const Context context = make_context(t.device(), parts.ids());
  const Info info = info_of(t, context);
  info.expect<cl_uint>(CLRUN_NAMED(CL_CONTEXT_NUM_DEVICES), parts.ids().size());
  info.expect_list(CLRUN_NAMED(CL_CONTEXT_DEVICES), parts.ids());
}

void list_in_program(Test& t) {
  const SubDevices parts(t.device().id, two_units);
  const Context context = make_context(t.device(), parts.ids());
  const Program program = make_program(context, kernel_source("runtime/commands.cl"));
  const Info info = info_of(t, program);
  info.expect<cl_uint>(CLRUN_NAMED(CL_PROGRAM_NUM_DEVICES), parts.ids().size());
  info.expect_list(CLRUN_NAMED(CL_PROGRAM_DEVICES), parts.ids());
}

// One program and one buffer, with launches that take turns between two sub-devices.
void share_work(Test& t) {
  if (!t.device().has_compiler) Test::skip("a compiler");
  const SubDevices parts(t.device().id, two_units);
  const Context context = make_context(t.device(), parts.ids());
  const Program program = make_program(context, kernel_source("runtime/commands.cl"));
  CL(clBuildProgram)(program, 0, nullptr, "", nullptr, nullptr);
  const std::array queues = {make_queue(context, parts.ids().at(0)), make_queue(context, parts.ids().at(1))};
  info_of(t, queues[1]).expect<cl_device_id>(CLRUN_NAMED(CL_QUEUE_DEVICE), parts.ids()[1]);
  const Memory cell = make_buffer(context, sizeof(cl_uint));
  const Kernel kernel = t.kernel(program, "mix_in");
  cl_uint expected = 1;
  write_bytes(queues[0], cell, 0, sizeof expected, &expected);
  Event last;
  for (cl_uint turn = 0; turn < 6; ++turn) {
    kernel.set_arguments(cell, cell, turn);
    last = turn == 0 ? kernel.enqueue(queues[0], {1, 1}) : kernel.enqueue(queues[turn % 2], {1, 1}, {last});
    CL(clFlush)(queues[turn % 2]);
    expected = expected * 32 + turn;
  }
  cl_uint value = 0;
  read_bytes(queues[1], cell, 0, sizeof value, &value);
  t.expect_value("the result", value, expected);
}

CLRUN_TESTS {
  const std::string prefix = "runtime/device/sub_devices/";
  constexpr cl_device_partition_property by_counts = CL_DEVICE_PARTITION_BY_COUNTS;
  tests.add(prefix + "equally", partitioning, partitioned(CL_DEVICE_PARTITION_EQUALLY, 0.3), partition_equally);
  tests.add(prefix + "by_counts", partitioning, partitioned(by_counts, 0.3), partition_by_counts);
  tests.add(prefix + "by_affinity", partitioning, partitioned(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, 0.01),
            partition_by_affinity);
  tests.add(prefix + "context", api_spec("context-info-table"), partitioned(by_counts, 0.01), list_in_context);
  tests.add(prefix + "program", api_spec("program-info-table"), partitioned(by_counts, 0.01), list_in_program);
  tests.add(prefix + "shared_work", partitioning, partitioned(by_counts, 0.3), share_work);
}

}  // namespace
}  // namespace clrun::runtime::device
