// The work-group and sub-group functions: for each call, its text and what a lane must get.
#include "core/util/text.h"
#include "suites/language/groups/team.h"

namespace clrun::language::groups {
namespace {

using Calls = std::vector<Call>;
using Result = std::optional<Bits>;
using Operations = std::vector<Operation>;

const Operations arithmetic = {Operation::add, Operation::min, Operation::max};
const Operations bitwise = {Operation::bit_and, Operation::bit_or, Operation::bit_xor};
const Operations logical = {Operation::logical_and, Operation::logical_or, Operation::logical_xor};

template <class T>
std::vector<T> operator+(std::vector<T> first, const std::vector<T>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// What the extensions add to `arithmetic`. The logical functions take and give an int.
Operations further_operations(const Scalar& type) {
  return Operations{Operation::mul} + (type.is_floating() ? Operations{} : bitwise) +
         (type.name == "int" ? logical : Operations{});
}

struct Operand {
  std::string_view name;
  Bits Member::*member;
  std::string_view as_result = "";  // any non-zero result is true
};

Operand operand_for(Operation operation) {
  if (operation == Operation::add) return {"addend", &Member::addend};
  if (operation == Operation::mul) return {"factor", &Member::factor};
  const bool is_logical = std::find(logical.begin(), logical.end(), operation) != logical.end();
  return is_logical ? Operand{"predicate", &Member::predicate, " != 0"} : Operand{"x", &Member::x};
}

// Over those of the lanes [first, end) that take part.
Bits folded(Operation operation, const Team& team, size_t first, size_t end) {
  const Operand operand = operand_for(operation);
  Bits result = identity_of(operation, team.type);
  for (size_t lane = first; lane < std::min(end, team.lanes.size()); ++lane) {
    if (team.lanes[lane].takes_part) result = combine(operation, team.type, result, team.lanes[lane].*operand.member);
  }
  return result;
}

Calls reductions_and_scans(std::string_view prefix, const Operations& operations) {
  Calls calls;
  for (const Operation operation : operations) {
    const Operand operand = operand_for(operation);
    const auto add = [&](std::string_view kind, size_t (*end_for)(size_t lane)) {
      calls.push_back({fmt::format("{}_{}_{}({}){}", prefix, kind, name_of(operation), operand.name, operand.as_result),
                       [=](const Team& team, size_t lane) { return folded(operation, team, 0, end_for(lane)); }});
    };
    add("reduce", [](size_t) { return SIZE_MAX; });
    add("scan_inclusive", [](size_t lane) { return lane + 1; });
    add("scan_exclusive", [](size_t lane) { return lane; });
  }
  return calls;
}

Calls votes(const std::string& prefix) {
  return {{prefix + "_all(predicate) != 0",
           [](const Team& team, size_t) { return folded(Operation::logical_and, team, 0, SIZE_MAX); }},
          {prefix + "_any(predicate) != 0",
           [](const Team& team, size_t) { return folded(Operation::logical_or, team, 0, SIZE_MAX); }}};
}

size_t common_lane(const Team& team) { return team.common_choice % team.lanes.size(); }
Result common_x(const Team& team, size_t /*lane*/) { return team.x_of(common_lane(team)); }

size_t first_taking_part(const Team& team) {
  size_t lane = 0;
  while (!team.lanes[lane].takes_part) ++lane;
  return lane;
}

Calls broadcasts(std::string_view function, bool with_vectors) {
  constexpr std::string_view from = "common_choice % get_sub_group_size()";
  Calls calls = {{fmt::format("{}(x, {})", function, from), common_x}};
  for (const unsigned width : with_vectors ? vector_widths : vector_widths.first(0)) {
    calls.push_back({fmt::format("SOME_LANE({0}, {1}(vload{0}(0, values + item), {2}))", width, function, from),
                     [width](const Team& team, size_t lane) -> Result {
                       const Member& source = team.lanes[common_lane(team)];
                       if (!source.takes_part) return std::nullopt;
                       return team.values[source.item + team.lanes[lane].item % width];
                     }});
  }
  return calls;
}

// A cluster larger than the device's sub-groups is undefined, so the call is skipped.
Call in_clusters(size_t cluster, const std::string& text, const std::function<Result(const Team&, size_t)>& expected) {
  return {fmt::format("get_max_sub_group_size() < {} ? x : {}", cluster, text), [=](const Team& team, size_t lane) {
            return team.largest < cluster ? team.x_of(lane) : expected(team, lane);
          }};
}

Calls clustered_reductions(const Scalar& type) {
  Calls calls;
  for (const Operation operation : arithmetic + further_operations(type)) {
    const Operand operand = operand_for(operation);
    for (const size_t cluster : {1, 2, 4, 8, 16, 32}) {
      const std::string text = fmt::format("sub_group_clustered_reduce_{}({}, {}){}", name_of(operation), operand.name,
                                           cluster, operand.as_result);
      calls.push_back(in_clusters(cluster, text, [=](const Team& team, size_t lane) {
        return folded(operation, team, lane - lane % cluster, lane - lane % cluster + cluster);
      }));
    }
  }
  return calls;
}

Calls rotations(const Scalar& /*type*/) {
  const auto rotated = [](const Team& team, size_t lane, size_t cluster) {
    return team.x_of(lane - lane % cluster + (lane + team.common_choice % cluster) % cluster);
  };
  Calls calls = {{"sub_group_rotate(x, common_choice % get_max_sub_group_size())",
                  [=](const Team& team, size_t lane) { return rotated(team, lane, team.largest); }}};
  for (const size_t cluster : {1, 2, 4, 8, 16, 32}) {
    calls.push_back(in_clusters(cluster,
                                fmt::format("sub_group_clustered_rotate(x, common_choice % {0}, {0})", cluster),
                                [=](const Team& team, size_t lane) { return rotated(team, lane, cluster); }));
  }
  return calls;
}

Calls shuffles(const Scalar& /*type*/) {
  return {{"sub_group_shuffle(x, choice % get_sub_group_size())",
           [](const Team& team, size_t lane) { return team.x_of(team.lanes[lane].choice % team.lanes.size()); }},
          {"sub_group_shuffle_xor(x, choice % get_sub_group_size())", [](const Team& team, size_t lane) {
             return team.x_of(lane ^ team.lanes[lane].choice % team.lanes.size());
           }}};
}

Calls relative_shuffles(const Scalar& /*type*/) {
  return {{"sub_group_shuffle_up(x, choice % 4)",
           [](const Team& team, size_t lane) { return team.x_of(lane - team.lanes[lane].choice % 4); }},
          {"sub_group_shuffle_down(x, choice % 4)",
           [](const Team& team, size_t lane) { return team.x_of(lane + team.lanes[lane].choice % 4); }}};
}

Calls non_uniform_votes(const Scalar& type) {
  const Calls of_ints = votes("sub_group_non_uniform") +
                        Calls{{"sub_group_elect() != 0",
                               [](const Team& team, size_t lane) { return Bits{lane == first_taking_part(team)}; }}};
  const auto all_equal = [](const Team& team, size_t) {
    const bool equal =
        folded(Operation::logical_and, team, 0, SIZE_MAX) == folded(Operation::logical_or, team, 0, SIZE_MAX);
    return team.type.from_integer(equal ? 1 : 0);
  };
  return Calls{{"sub_group_non_uniform_all_equal(($T)(predicate != 0 ? 3 : 2)) != 0", all_equal}} +
         (type.name == "int" ? of_ints : Calls{});
}

Calls non_uniform_broadcasts(const Scalar& /*type*/) {
  return broadcasts("sub_group_non_uniform_broadcast", true) +
         Calls{{"sub_group_broadcast_first(x)",
                [](const Team& team, size_t) { return team.x_of(first_taking_part(team)); }}};
}

// A ballot whose bit for each lane is given by `is_set`.
Call ballot(const std::string& text, bool (*is_set)(const Team&, size_t lane, size_t bit)) {
  return {"SOME_LANE(4, " + text + ")", [=](const Team& team, size_t lane) {
            Bits word = 0;
            for (size_t i = 0; i < 32; ++i) word |= Bits{is_set(team, lane, team.lanes[lane].item % 4 * 32 + i)} << i;
            return word;
          }};
}

Calls ballots(const Scalar& /*type*/) {
  return {
      ballot("sub_group_ballot(predicate)",
             [](const Team& team, size_t, size_t bit) { return team.x_of(bit) && team.lanes[bit].predicate != 0; }),
      ballot("get_sub_group_eq_mask()", [](const Team&, size_t lane, size_t bit) { return bit == lane; }),
      ballot("get_sub_group_le_mask()", [](const Team&, size_t lane, size_t bit) { return bit <= lane; }),
      ballot("get_sub_group_lt_mask()", [](const Team&, size_t lane, size_t bit) { return bit < lane; }),
      ballot("get_sub_group_ge_mask()",
             [](const Team& team, size_t lane, size_t bit) { return bit >= lane && bit < team.largest; }),
      ballot("get_sub_group_gt_mask()",
             [](const Team& team, size_t lane, size_t bit) { return bit > lane && bit < team.largest; }),
  };
}

// The functions that read a ballot, which is each item's own or one for the whole group.
Calls ballot_readers(bool is_common) {
  Calls calls;
  const auto word_of = [=](const Team& team, size_t lane) {
    return is_common ? team.common_choice : team.lanes[lane].choice;
  };
  const auto set_below = [=](const Team& team, size_t lane, size_t end) {
    std::vector<Bits> bits;
    for (size_t bit = 0; bit < end; ++bit) {
      if ((word_of(team, lane) >> bit % 32 & 1) != 0) bits.push_back(bit);
    }
    return bits;
  };
  const auto add = [&](std::string_view text, const std::function<Result(const Team&, size_t)>& expected) {
    calls.push_back({filled(text, {{"BALLOT", is_common ? "(uint4)common_choice" : "(uint4)choice"}}), expected});
  };
  if (is_common) {
    add("sub_group_inverse_ballot($BALLOT) != 0",
        [=](const Team& team, size_t lane) { return word_of(team, lane) >> lane % 32 & 1; });
  }
  add("sub_group_ballot_bit_extract($BALLOT, choice % get_sub_group_size()) != 0", [=](const Team& team, size_t lane) {
    return word_of(team, lane) >> team.lanes[lane].choice % team.lanes.size() % 32 & 1;
  });
  add("sub_group_ballot_bit_count($BALLOT)",
      [=](const Team& team, size_t lane) { return set_below(team, lane, team.largest).size(); });
  add("sub_group_ballot_inclusive_scan($BALLOT)",
      [=](const Team& team, size_t lane) { return set_below(team, lane, lane + 1).size(); });
  add("sub_group_ballot_exclusive_scan($BALLOT)",
      [=](const Team& team, size_t lane) { return set_below(team, lane, lane).size(); });
  for (const bool is_last : {false, true}) {
    add(is_last ? "sub_group_ballot_find_msb($BALLOT)" : "sub_group_ballot_find_lsb($BALLOT)",
        [=](const Team& team, size_t lane) {
          const std::vector<Bits> bits = set_below(team, lane, team.largest);
          return bits.empty() ? Result() : is_last ? bits.back() : bits.front();
        });
  }
  return calls;
}

Calls work_group_calls(const Scalar& type, std::string_view position) {
  return reductions_and_scans("work_group", arithmetic) + (type.name == "int" ? votes("work_group") : Calls{}) +
         Calls{{fmt::format("work_group_broadcast(x, {})", position), common_x}};
}

struct Family {
  std::string name;
  std::string_view anchor;
  std::string claims;  // beyond work-group functions or sub-groups
  std::string_view types;
  Calls (*calls)(const Scalar&);
  bool diverges = false;
  std::vector<Sizes> sizes = {37, 64, {5, 4}};
};

constexpr std::string_view wide_types = "int uint long ulong half float double";

// OpenCL C 3.1 took some of the extensions in, so its devices need not name those.
Requirement needs_group_extension(const std::string& name) {
  const bool is_promoted = name == "cl_khr_subgroup_extended_types" || name == "cl_khr_subgroup_rotate" ||
                           name == "cl_khr_subgroup_shuffle" || name == "cl_khr_subgroup_shuffle_relative";
  return [=](const Device& device) {
    return is_promoted && device.newest_language >= Version{3, 1} ? "" : needs(name)(device);
  };
}

void add_family(Registry& tests, const Family& family) {
  const bool of_sub_group = family.name.starts_with("sub_group");
  const auto collective_for = [=](const Scalar& type) {
    return Collective{of_sub_group, family.diverges, family.sizes, family.calls(type)};
  };
  const auto test_for = [&](const Scalar& type) {
    std::vector<Requirement> requirements =
        of_sub_group ? std::vector<Requirement>{lacks_sub_groups} : needs_features("work_group_collective_functions");
    requirements.push_back(needs_group_extension(family.claims));
    return KernelTest{
        .name = family.name,
        .anchor = family.anchor,
        .requirements = requirements,
        .body = [=, &type](Test& t, const Kernel& kernel) { check_collective(t, kernel, type, collective_for(type)); },
        .section = "collective",
        .fields = [=, &type](const Test&, Random) { return fields_of(collective_for(type)); }};
  };
  const std::string_view quick_types = contains(family.types, "float") ? "int float" : "char int uint";
  KernelFile("groups", Dialect::newest).add_for_types(tests, family.types, quick_types, test_for);
}

CLRUN_TESTS {
  const std::vector<Family> families = {
      {"work_group",
       "work-group-functions",
       "",
       wide_types,
       [](const Scalar& type) { return work_group_calls(type, "common_choice % GROUP_SIZE"); },
       false,
       {37, 256, 1}},
      {"work_group_2d",
       "work-group-functions",
       "",
       "int",
       [](const Scalar& type) { return work_group_calls(type, "CHOSEN(0, 1), CHOSEN(1, get_local_size(0))"); },
       false,
       {{5, 4}}},
      {"work_group_3d",
       "work-group-functions",
       "",
       "int",
       [](const Scalar& type) {
         return work_group_calls(
             type, "CHOSEN(0, 1), CHOSEN(1, get_local_size(0)), CHOSEN(2, get_local_size(0) * get_local_size(1))");
       },
       false,
       {{4, 3, 2}}},
      {"work_group_arithmetic", "work-group-collective-uniform-arithmetic-functions",
       "cl_khr_work_group_uniform_arithmetic", wide_types,
       [](const Scalar& type) { return reductions_and_scans("work_group", further_operations(type)); }},
      {"sub_group", "sub-group-functions", "", wide_types,
       [](const Scalar& type) {
         return reductions_and_scans("sub_group", arithmetic) + broadcasts("sub_group_broadcast", false) +
                (type.name == "int" ? votes("sub_group") : Calls{});
       }},
      {"sub_group_extended_types", "sub-group-functions", "cl_khr_subgroup_extended_types", every_type,
       [](const Scalar& type) {
         const bool is_narrow = type.bytes < 4 && !type.is_floating();
         return broadcasts("sub_group_broadcast", true) +
                reductions_and_scans("sub_group", is_narrow ? arithmetic : Operations{});
       }},
      {"sub_group_arithmetic", "table-non-uniform-math-functions", "cl_khr_subgroup_non_uniform_arithmetic", every_type,
       [](const Scalar& type) {
         return reductions_and_scans("sub_group_non_uniform", arithmetic + further_operations(type));
       },
       true},
      {"sub_group_clusters", "sub-group-clustered-reduction-functions", "cl_khr_subgroup_clustered_reduce", every_type,
       clustered_reductions, true},
      {"sub_group_votes", "table-non-uniform-vote-functions", "cl_khr_subgroup_non_uniform_vote", every_type,
       non_uniform_votes, true},
      {"sub_group_broadcasts", "sub-group-ballot-functions", "cl_khr_subgroup_ballot", every_type,
       non_uniform_broadcasts, true},
      {"sub_group_ballots", "sub-group-ballot-functions", "cl_khr_subgroup_ballot", "uint", ballots, true},
      {"sub_group_own_ballots", "sub-group-ballot-functions", "cl_khr_subgroup_ballot", "uint",
       [](const Scalar&) { return ballot_readers(false); }, true},
      {"sub_group_common_ballots", "sub-group-ballot-functions", "cl_khr_subgroup_ballot", "uint",
       [](const Scalar&) { return ballot_readers(true); }, true},
      {"sub_group_shuffles", "table-shuffle-functions", "cl_khr_subgroup_shuffle", every_type, shuffles, true},
      {"sub_group_relative_shuffles", "table-shuffle-relative-functions", "cl_khr_subgroup_shuffle_relative",
       every_type, relative_shuffles, true},
      {"sub_group_rotations", "sub-group-rotate-functions", "cl_khr_subgroup_rotate", every_type, rotations, true},
  };
  for (const Family& family : families) add_family(tests, family);
}

}  // namespace
}  // namespace clrun::language::groups
