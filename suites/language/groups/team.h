#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "suites/language/kernel_file.h"

namespace clrun::language::groups {

// What the kernel in kernels/language/groups.cl calls `x`, `addend` and so on, for one item.
struct Member {
  size_t item;
  bool takes_part;
  Bits x;
  Bits addend;  // no sum of these overflows or rounds
  Bits factor;  // nor any product of these
  Bits predicate;
  cl_uint choice;
};

// A work-group or a sub-group.
struct Team {
  const Scalar& type;
  std::span<const Bits> values;  // the kernel's argument
  cl_uint common_choice;
  size_t largest;
  std::vector<Member> lanes;

  // Nothing, when there is no such lane or it does not take part.
  std::optional<Bits> x_of(size_t lane) const;
};

struct Call {
  std::string text;
  std::function<std::optional<Bits>(const Team&, size_t lane)> expected;  // nothing when it is undefined
};

struct Collective {
  bool of_sub_group;
  bool diverges;             // its functions may be called by some of the team only
  std::vector<Sizes> sizes;  // of the work-group, for `quick` the first only
  std::vector<Call> calls;
};

// $TEAM, $LANE, $SIZE and $LARGEST.
Fields place_fields(bool of_sub_group);
Fields fields_of(const Collective& collective);

// The items of each team, in the order of their lanes, from the kernel's `places`. Fails the test and gives none when
// those make no sense.
std::vector<std::vector<size_t>> teams_from(Test& t, std::span<const cl_uint> places, size_t group_size);

void check_collective(Test& t, const Kernel& kernel, const Scalar& type, const Collective& collective);

std::string lacks_sub_groups(const Device& device);

}  // namespace clrun::language::groups
