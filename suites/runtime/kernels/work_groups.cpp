// What a kernel says of its work-groups and sub-groups must be what a launch does.
#include <CL/cl_ext.h>

#include "suites/runtime/events/gate.h"
#include "suites/runtime/kernels/program.h"
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::kernels {
namespace {

const std::string groups_spec = api_spec("kernel-workgroup-info-table");
const std::string launch_spec = api_spec("clEnqueueNDRangeKernel");

Triple triple_of(const Sizes& sizes) { return {sizes[0], sizes[1], sizes[2]}; }

void expect_group(Test& t, const Buffer<cl_uint>& seen, const Triple& expected) {
  t.expect_equal("the kernel's local size", seen, [&](size_t i) { return expected[i]; });
}

CLRUN_TEST("runtime/kernels/groups/info", groups_spec, .batch = shared_batch) {
  for (const std::string name : {"any_group", "hinted_group", "required_group", "local_areas"}) {
    const auto scope = t.scope("{}", name);
    const Kernel kernel = shared_kernel(t, name);
    const Info info = group_info(t, kernel, t.device().id);
    const auto most = info.get<size_t>(CLRUN_NAMED(CL_KERNEL_WORK_GROUP_SIZE));
    t.expect(most >= 1 && most <= t.device().max_group_size, "CL_KERNEL_WORK_GROUP_SIZE is {}, expected 1 to {}", most,
             t.device().max_group_size);
    t.expect_equal("CL_KERNEL_COMPILE_WORK_GROUP_SIZE",
                   info.get<Triple>(CLRUN_NAMED(CL_KERNEL_COMPILE_WORK_GROUP_SIZE)),
                   name == "required_group" ? triple_of(required_group(t.device())) : Triple{});
    // The context has one device, so it need not be named.
    group_info(t, kernel, nullptr).expect<size_t>(CLRUN_NAMED(CL_KERNEL_WORK_GROUP_SIZE), most);
    if (t.device().version < Version{1, 1}) continue;
    info.get<cl_ulong>(CLRUN_NAMED(CL_KERNEL_PRIVATE_MEM_SIZE));
    t.expect(info.get<size_t>(CLRUN_NAMED(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)) > 0,
             "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE is 0");
  }
}

cl_ulong local_memory_of(Test& t, cl_kernel kernel) {
  return group_info(t, kernel, t.device().id).get<cl_ulong>(CLRUN_NAMED(CL_KERNEL_LOCAL_MEM_SIZE));
}

CLRUN_TEST("runtime/kernels/groups/local_variables", groups_spec, .batch = shared_batch) {
  const cl_ulong bytes = local_memory_of(t, shared_kernel(t, "local_table"));
  t.expect(bytes >= 400, "CL_KERNEL_LOCAL_MEM_SIZE is {} for a kernel with 400 bytes of local variables", bytes);
}

CLRUN_TEST("runtime/kernels/groups/local_arguments", groups_spec, .batch = shared_batch) {
  const Kernel kernel = shared_kernel(t, "local_areas");
  const cl_ulong own = local_memory_of(t, kernel);
  const auto set_and_ask = [&](size_t each) {
    for (const cl_uint index : {1, 2, 3}) kernel.set_argument(index, LocalMemory{each});
    const cl_ulong bytes = local_memory_of(t, kernel);
    t.expect(bytes >= 3 * each && bytes > own,
             "CL_KERNEL_LOCAL_MEM_SIZE is {} with {} bytes of local arguments, and {} without", bytes, 3 * each, own);
    return bytes;
  };
  const size_t large = std::min<size_t>(t.device().info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE) / 4, 8192);
  const cl_ulong with_large = set_and_ask(large);
  t.expect(set_and_ask(large / 2) < with_large, "CL_KERNEL_LOCAL_MEM_SIZE did not shrink with the arguments");
}

CLRUN_TEST("runtime/kernels/groups/required", launch_spec, .batch = shared_batch) {
  const Sizes group = required_group(t.device());
  const auto seen = t.output<cl_uint>(3);
  shared_kernel(t, "required_group").run({{2 * group[0], 3 * group[1], 2}, group}, seen);
  expect_group(t, seen, triple_of(group));
}

// Older texts name an error for this launch and the newest does not, so a refusal is a warning.
CLRUN_TEST("runtime/kernels/groups/required_but_not_given", launch_spec, .batch = shared_batch) {
  const Sizes group = required_group(t.device());
  const auto seen = t.output<cl_uint>(3);
  const Kernel kernel = shared_kernel(t, "required_group");
  kernel.set_arguments(seen);
  const Triple items = {2 * group[0], 3 * group[1], 2};
  const cl_int code =
      CL(clEnqueueNDRangeKernel).status(t.queue(), kernel, 3, nullptr, items.data(), nullptr, 0, nullptr, nullptr);
  if (code == CL_SUCCESS) {
    expect_group(t, seen, triple_of(group));
  } else {
    t.expect_or_warn(code == CL_INVALID_WORK_GROUP_SIZE && t.device().version < Version{3, 0},
                     "a launch with no local size returned {} for a kernel that requires one", error_name(code));
  }
}

// A hint binds nobody.
CLRUN_TEST("runtime/kernels/groups/hinted", c_spec("optional-attribute-qualifiers"), .batch = shared_batch) {
  const auto seen = t.output<cl_uint>(3);
  shared_kernel(t, "hinted_group").run({3, 1}, seen);
  expect_group(t, seen, {1, 1, 1});
}

CLRUN_TEST("runtime/kernels/groups/suggested", api_spec("clGetKernelSuggestedLocalWorkSizeKHR"),
           .requirements = {needs("cl_khr_suggested_local_work_size")}, .batch = shared_batch) {
  const Kernel kernel = shared_kernel(t, "any_group");
  const auto suggest = CL_EXTENSION(t.device(), clGetKernelSuggestedLocalWorkSizeKHR);
  for (const Range& range :
       {Range{1}, Range{1021}, Range{4096, {}, 7}, Range{{60, 35}}, Range{{16, 9, 10}, {}, {1, 2, 3}}}) {
    const auto scope = t.scope("{} by {} by {} items", range.global[0], range.global[1], range.global[2]);
    const auto seen = t.output<cl_uint>(3);
    kernel.set_arguments(seen);
    Triple suggested = {1, 1, 1};
    suggest(t.queue(), kernel, range.global.dimensions(), range.offset.data_or_null(), range.global.data_or_null(),
            suggested.data());
    kernel.enqueue(t.queue(), range);
    expect_group(t, seen, suggested);
  }
}

// It runs nothing, and still waits for its list.
CLRUN_TEST("runtime/kernels/groups/empty_launch", launch_spec, .requirements = {needs_version(2, 1)},
           .batch = shared_batch) {
  const Kernel kernel = shared_kernel(t, "store_sum");
  const auto out = t.output<cl_uint>(1);
  kernel.set_arguments(out, cl_uint{0}, cl_uint{1}, cl_uint{1});
  for (const Sizes& sizes : {Sizes(0), Sizes(3, 0), Sizes(0, 2, 2), Sizes(2, 2, 0), Sizes()}) {
    const auto scope = sizes.dimensions() == 0 ? t.scope("no global size")
                                               : t.scope("{} by {} by {} items", sizes[0], sizes[1], sizes[2]);
    events::Gate gate(t.context());
    Event event;
    CL(clEnqueueNDRangeKernel)
    (t.queue(), kernel, std::max(sizes.dimensions(), 1U), nullptr, sizes.data_or_null(), nullptr, 1, gate.address(),
     event.out());
    gate.push({t.queue()});
    events::expect_held(t, "an empty launch", event, "a user event in its wait list is not set");
    gate.open();
    events::wait_for(event);
    info_of(t, event).expect<cl_command_type>(CLRUN_NAMED(CL_EVENT_COMMAND_TYPE), CL_COMMAND_NDRANGE_KERNEL);
    t.expect(out.read()[0] == poison<cl_uint>(), "an empty launch ran a work-item");
  }
}

constexpr std::string_view sub_groups_source = R"(#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
kernel void sub_groups(global uint* out) {
  if (get_local_linear_id() == 0) vstore2((uint2)(get_max_sub_group_size(), get_num_sub_groups()), 0, out);
})";

// Gives the number of sub-groups.
size_t check_sub_groups(Test& t, const Kernel& kernel, const Sizes& group) {
  const auto scope = t.scope("a group of {} by {} by {}", group[0], group[1], group[2]);
  const auto seen = t.output<cl_uint>(2);
  kernel.run({group, group}, seen);
  const auto found = seen.read();
  const Info info = sub_group_info(t, kernel, {group.data_or_null(), group.data_or_null() + group.dimensions()});
  info.expect<size_t>(CLRUN_NAMED(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE), found[0]);
  info.expect<size_t>(CLRUN_NAMED(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE), found[1]);
  return found[1];
}

CLRUN_TEST("runtime/kernels/groups/sub_groups", api_spec("kernel-sub-group-info-table"),
           .requirements = {needs_claim(has_sub_group_queries, "sub-groups"), needs("__opencl_c_subgroups")},
           .cost = 0.6) {
  const Kernel kernel = t.kernel(t.build(sub_groups_source, t.device().newest_language_option()), "sub_groups");
  const size_t most_items = kernel.largest_group();
  check_sub_groups(t, kernel, std::min<size_t>(most_items, 37));
  if (most_items >= 64 && t.level() != Level::quick) check_sub_groups(t, kernel, {8, 3, 2});

  const Info info = sub_group_info(t, kernel, {});
  info.expect<size_t>(CLRUN_NAMED(CL_KERNEL_COMPILE_NUM_SUB_GROUPS), 0);
  const auto most = info.get<size_t>(CLRUN_NAMED(CL_KERNEL_MAX_NUM_SUB_GROUPS));
  t.expect(most >= 1, "CL_KERNEL_MAX_NUM_SUB_GROUPS is 0");
  for (const size_t count : {std::min<size_t>(most, 2), most_items + 1}) {
    const auto scope = t.scope("CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT of {}", count);
    Triple group = {poison<size_t>(), poison<size_t>(), poison<size_t>()};
    CL(clGetKernelSubGroupInfo)
    (kernel, t.device().id, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, sizeof count, &count, sizeof group, group.data(),
     nullptr);
    if (count > t.device().max_group_size || group[0] == 0) {
      t.expect_equal("the size of a group that cannot be", group, Triple{});
    } else if (count <= most) {
      t.expect_value("the number of sub-groups", check_sub_groups(t, kernel, {group[0], group[1], group[2]}), count);
      t.expect_or_warn(group[1] == 1 && group[2] == 1, "the group has more than one dimension");
    }
  }
}

}  // namespace
}  // namespace clrun::runtime::kernels
