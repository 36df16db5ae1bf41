// How a work-group divides into sub-groups, and the barriers of each.
#include "suites/language/groups/team.h"
#include "suites/language/launch.h"

namespace clrun::language::groups {
namespace {

constexpr size_t layout_groups = 3;

// The division is the device's choice, but what its items say about it must agree.
void check_sub_group_ids(Test& t, const Kernel& kernel) {
  constexpr size_t fields = 6;
  for (const Sizes& wanted : {Sizes{64}, Sizes{37}, Sizes{5, 4, 3}}) {
    const Range range = repeated(fitted(wanted, kernel, t.device()), layout_groups);
    const auto scope = t.scope("{}", describe(range));
    const size_t group_size = range.local.product();
    const auto out = t.output<cl_uint>(range.global.product() * fields);
    kernel.run(range, out);
    const std::span<const cl_uint> records = out.read();
    std::vector<cl_uint> places;
    for (size_t at = 0; at < records.size(); at += fields) {
      places.insert(places.end(), {records[at], records[at + 1], records[at + 3]});
    }
    const auto teams = teams_from(t, places, group_size);
    const size_t per_group = teams.size() / layout_groups;
    for (size_t team = 0; team < teams.size(); ++team) {
      for (const size_t item : teams[team]) {
        const auto item_scope = t.scope("item {}", item);
        const cl_uint* record = &records[item * fields];
        t.expect_value("get_sub_group_id()", record[0], team % per_group);
        t.expect_value("get_sub_group_size()", record[2], teams[team].size());
        t.expect_value("get_max_sub_group_size()", record[3], records[3]);
        t.expect_value("get_num_sub_groups()", record[4], per_group);
        t.expect_value("get_enqueued_num_sub_groups()", record[5], per_group);
      }
    }
  }
}

void check_barrier(Test& t, const Kernel& kernel) {
  for (const Sizes& wanted : usual_groups(t)) {
    const Range range = repeated(fitted(wanted, kernel, t.device()), layout_groups);
    const auto scope = t.scope("{}", describe(range));
    const auto in = t.random<cl_uint>(range.global[0]);
    const auto received = t.output<cl_uint>(in.size());
    const auto places = t.output<cl_uint>(3 * in.size());
    kernel.run(range, received, places, t.output<cl_uint>(layout_groups * 64), t.input(in));
    std::vector<cl_uint> expected(in.size());
    for (const std::vector<size_t>& lanes : teams_from(t, places.read(), range.local[0])) {
      for (size_t lane = 0; lane < lanes.size(); ++lane) expected[lanes[lane]] = in[lanes[(lane + 2) % lanes.size()]];
    }
    t.expect_equal("received", received, expected);
  }
}

CLRUN_TESTS {
  const KernelFile file("groups", Dialect::newest);
  file.add(tests, {"sub_group_ids", "table-subgroup-work-item-functions", {lacks_sub_groups}, check_sub_group_ids});
  for (const bool of_sub_group : {false, true}) {
    const std::string barrier = of_sub_group ? "sub_group_barrier" : "work_group_barrier";
    Fields fields = place_fields(of_sub_group);
    fields["BARRIER"] = barrier;
    file.add(tests, {.name = "barriers/" + barrier,
                     .anchor = "synchronization-functions",
                     .requirements = {of_sub_group ? lacks_sub_groups : needs_language(2, 0)},
                     .body = check_barrier,
                     .section = "barrier",
                     .fields = fixed(fields)});
  }
}

}  // namespace
}  // namespace clrun::language::groups
