#include "suites/language/groups/team.h"

#include "suites/language/elements.h"
#include "suites/language/launch.h"

namespace clrun::language::groups {
namespace {

// Each pattern of predicates meets each pattern of who takes part.
constexpr size_t patterns = 4;
constexpr size_t work_groups = patterns * patterns;

// Everyone, about half, hardly anyone, and no one.
bool is_chosen(Random& random, size_t pattern) {
  return pattern == 0 || (pattern == 1 && random.below(2) == 0) || (pattern == 2 && random.below(12) == 0);
}

Member make_member(Random& random, const Scalar& type, size_t item, size_t group_size, bool diverges) {
  const size_t group = item / group_size;
  const bool is_unsigned = type.kind == Scalar::Kind::unsigned_integer;
  const unsigned exact_bits = !type.is_floating() ? 8 * type.bytes - 1 : type.bytes == 2 ? 11 : 24;
  const auto largest = static_cast<int64_t>(((Bits{1} << exact_bits) - 1) / group_size);
  // At most four factors of a group are not 1 or -1, and 3^4 fits every type.
  const bool is_large_factor = item % group_size % (group_size / 4 + 1) == 1;
  const int64_t magnitude = is_large_factor ? random.between(2, 3) : 1;
  const int64_t factor = magnitude * (is_unsigned || random.below(2) == 0 ? 1 : -1);
  static constexpr cl_int truths[] = {1, 1, 2, -1, 256, CL_INT_MIN};
  const size_t absence = group / patterns;
  return {.item = item,
          .takes_part = !diverges || (absence == patterns - 1 ? item % 8 != 0 : is_chosen(random, absence)),
          .x = type.random(random),
          .addend = type.from_integer(random.between(is_unsigned ? 0 : -largest, largest)),
          .factor = type.from_integer(factor),
          .predicate = is_chosen(random, group % patterns) ? static_cast<cl_uint>(random.pick(truths)) : 0,
          .choice = random.any<cl_uint>()};
}

void check_launch(Test& t, const Kernel& kernel, const Scalar& type, const Collective& collective, const Sizes& group) {
  const Range range = repeated(group, work_groups);
  const auto scope = t.scope("{}", describe(range));
  const size_t items = range.global.product();
  std::vector<Member> members;
  std::vector<Bits> values(3 * items);
  std::vector<cl_uint> choices;
  for (size_t item = 0; item < items; ++item) {
    const Member& made = members.emplace_back(make_member(t.rng(), type, item, group.product(), collective.diverges));
    values[item] = made.x;
    values[items + item] = made.addend;
    values[2 * items + item] = made.factor;
    choices.insert(choices.end(), {made.takes_part, static_cast<cl_uint>(made.predicate), made.choice});
  }
  const Elements results(t, type, collective.calls.size() * items);
  const auto places = t.output<cl_uint>(3 * items);
  kernel.run(range, results, places, Elements(t, type, values), t.input(choices));

  const std::vector<Bits> actual = results.read();
  const std::span<const cl_uint> placed = places.read();
  std::vector<std::optional<Bits>> expected(actual.size());
  for (const std::vector<size_t>& lanes : teams_from(t, placed, group.product())) {
    Team team{type, values, members[lanes[0] - lanes[0] % group.product()].choice, placed[3 * lanes[0] + 2]};
    for (const size_t item : lanes) team.lanes.push_back(members[item]);
    for (size_t call = 0; call < collective.calls.size(); ++call) {
      for (size_t lane = 0; lane < lanes.size(); ++lane) {
        const size_t at = call * items + lanes[lane];
        expected[at] = team.lanes[lane].takes_part ? collective.calls[call].expected(team, lane) : poison_of(type);
        // The sign of a zero depends on the order of the sum, which is free.
        if (expected[at] && type.number(*expected[at]) == type.number(actual[at])) expected[at] = actual[at];
      }
    }
  }
  results.expect(expected, [&](size_t at) {
    const size_t item = at % items;
    return Label{fmt::format("{} in item {}, lane {}{}", collective.calls[at / items].text, item, placed[3 * item + 1],
                             members[item].takes_part ? "" : ", which skips the call,")};
  });
}

}  // namespace

std::optional<Bits> Team::x_of(size_t lane) const {
  return lane < lanes.size() && lanes[lane].takes_part ? std::optional(lanes[lane].x) : std::nullopt;
}

Fields place_fields(bool of_sub_group) {
  if (!of_sub_group) return {{"TEAM", "0"}, {"LANE", "LOCAL_INDEX"}, {"SIZE", "GROUP_SIZE"}, {"LARGEST", "GROUP_SIZE"}};
  return {{"TEAM", "get_sub_group_id()"},
          {"LANE", "get_sub_group_local_id()"},
          {"SIZE", "get_sub_group_size()"},
          {"LARGEST", "get_max_sub_group_size()"}};
}

Fields fields_of(const Collective& collective) {
  Fields fields = place_fields(collective.of_sub_group);
  fields["TAKESPART"] = collective.diverges ? "choices[3 * item] != 0" : "true";
  for (size_t i = 0; i < collective.calls.size(); ++i) {
    fields["CALLS"] += fmt::format("    results[{} * ITEMS + item] = {};\n", i, collective.calls[i].text);
  }
  return fields;
}

std::vector<std::vector<size_t>> teams_from(Test& t, std::span<const cl_uint> places, size_t group_size) {
  std::map<std::pair<size_t, cl_uint>, std::multimap<cl_uint, size_t>> lanes_by_team;
  for (size_t item = 0; item < places.size() / 3; ++item) {
    lanes_by_team[{item / group_size, places[3 * item]}].emplace(places[3 * item + 1], item);
  }
  std::vector<std::vector<size_t>> teams;
  for (const auto& [team, lanes] : lanes_by_team) {
    std::vector<size_t>& items = teams.emplace_back();
    for (const auto& [lane, item] : lanes) {
      if (lane != items.size() || lane >= places[3 * item + 2]) {
        t.fail(fmt::format("item {} says that it is lane {} of at most {} in sub-group {}, whose next free lane is {}",
                           item, lane, places[3 * item + 2], team.second, items.size()));
        return {};
      }
      items.push_back(item);
    }
  }
  return teams;
}

void check_collective(Test& t, const Kernel& kernel, const Scalar& type, const Collective& collective) {
  for (const Sizes& wanted : collective.sizes) {
    check_launch(t, kernel, type, collective, fitted(wanted, kernel, t.device()));
    if (t.level() == Level::quick) break;
  }
}

std::string lacks_sub_groups(const Device& device) {
  const bool claimed = device.has("cl_khr_subgroups") || device.has("__opencl_c_subgroups");
  return claimed && device.newest_language >= Version{2, 0} ? "" : "sub-groups";
}

}  // namespace clrun::language::groups
