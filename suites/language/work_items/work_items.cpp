// The id and size functions, against what the launch's range implies.
#include "suites/language/elements.h"
#include "suites/language/kernel_file.h"
#include "suites/language/launch.h"

namespace clrun::language::work_items {
namespace {

constexpr std::string_view anchor = "work-item-functions";

// An item's place along one axis of a launch.
struct Place {
  size_t index;  // without the offset
  size_t global_size;
  size_t local_size;  // as enqueued
  size_t offset;

  size_t group() const { return index / local_size; }
  size_t own_group_size() const { return std::min(local_size, global_size - group() * local_size); }
};

struct Function {
  std::string name;
  size_t (*answer)(const Place&);
  bool needs_2_0 = false;
};

// In the order of ANSWER_ALL.
const std::vector<Function>& functions() {
  static const std::vector<Function> all = {
      {"get_global_id", [](const Place& at) { return at.index + at.offset; }},
      {"get_global_size", [](const Place& at) { return at.global_size; }},
      {"get_global_offset", [](const Place& at) { return at.offset; }},
      {"get_local_id", [](const Place& at) { return at.index % at.local_size; }},
      {"get_local_size", [](const Place& at) { return at.own_group_size(); }},
      {"get_group_id", [](const Place& at) { return at.group(); }},
      {"get_num_groups", [](const Place& at) { return round_up(at.global_size, at.local_size) / at.local_size; }},
      {"get_enqueued_local_size", [](const Place& at) { return at.local_size; }, true},
  };
  return all;
}

const Scalar& answer_type(const Test& t) { return scalar(t.device().has_type("ulong") ? "ulong" : "uint"); }

// How a kernel asks its questions, and which launches it gets.
struct IdsTest {
  std::string name;
  std::function<std::vector<Range>(const Test&, const Kernel&)> ranges;
  Dialect dialect = Dialect::default_1_x;
  std::vector<Requirement> requirements;
  unsigned constant_axes = 0;  // 0 has the kernel loop over the axes
  std::string attribute;
};

using Answers = std::vector<std::pair<std::string, size_t>>;

Answers answers_of(size_t item, const Range& range, Dialect dialect) {
  Answers answers = {{"get_work_dim()", range.global.dimensions()}};
  size_t rest = item;
  size_t local_linear_id = 0;
  size_t local_stride = 1;
  for (unsigned axis = 0; axis < range.global.dimensions(); ++axis) {
    const Place place{rest % range.global[axis], range.global[axis], range.local[axis],
                      range.offset.dimensions() > 0 ? range.offset[axis] : 0};
    rest /= range.global[axis];
    local_linear_id += place.index % place.local_size * local_stride;
    local_stride *= place.own_group_size();
    for (const Function& function : functions()) {
      if (function.needs_2_0 && dialect != Dialect::newest) continue;
      answers.emplace_back(function.name + "(" + std::to_string(axis) + ")", function.answer(place));
    }
  }
  if (dialect == Dialect::newest) {
    answers.emplace_back("get_global_linear_id()", item);
    answers.emplace_back("get_local_linear_id()", local_linear_id);
  }
  return answers;
}

std::string questions_of(const IdsTest& test) {
  const bool is_newest = test.dialect == Dialect::newest;
  const std::string along = is_newest ? "ANSWER_ALL($A); ANSWER(get_enqueued_local_size, $A);" : "ANSWER_ALL($A);";
  std::string text;
  for (unsigned axis = 0; axis < test.constant_axes; ++axis) text += filled(along, {{"A", std::to_string(axis)}}) + " ";
  if (text.empty()) text = "for (uint i = 0; i < get_work_dim(); ++i) { " + filled(along, {{"A", "i"}}) + " }";
  return text + (is_newest ? " *record++ = get_global_linear_id(); *record = get_local_linear_id();" : "");
}

// Takes the local size that the first item reports. It must divide the global size in an OpenCL C 1.x program.
std::optional<Sizes> chosen_group(Test& t, const Range& range, const std::vector<Bits>& records) {
  constexpr size_t first_local_size = 5;
  constexpr size_t answers_per_axis = 7;
  const Sizes group =
      sizes_like(range.global, [&](unsigned axis) { return records[first_local_size + axis * answers_per_axis]; });
  for (unsigned axis = 0; axis < range.global.dimensions(); ++axis) {
    if (!t.expect(group[axis] > 0 && range.global[axis] % group[axis] == 0,
                  "get_local_size({}) is {}, which does not divide the global size", axis, group[axis])) {
      return std::nullopt;
    }
  }
  return group;
}

void check_launch(Test& t, const Kernel& kernel, Range range, Dialect dialect) {
  const auto scope = t.scope("{}", describe(range));
  const size_t items = range.global.product();
  const size_t length = answers_of(0, range, dialect).size();
  const Elements records(t, answer_type(t), items * length);
  kernel.run(range, records, static_cast<cl_uint>(items), static_cast<cl_uint>(length));
  if (range.local.dimensions() == 0) {
    const std::optional<Sizes> group = chosen_group(t, range, records.read());
    if (!group) return;
    range.local = *group;
  }
  std::vector<std::optional<Bits>> expected;
  for (size_t item = 0; item < items; ++item) {
    for (const auto& answer : answers_of(item, range, dialect)) expected.emplace_back(answer.second);
  }
  records.expect(expected, [&](size_t i) {
    return Label{fmt::format("{} in item {}", answers_of(i / length, range, dialect)[i % length].first, i / length)};
  });
}

// Whole groups of about the size `wanted`, with and without an offset.
auto whole_groups(const std::vector<Sizes>& wanted) {
  return [wanted](const Test& t, const Kernel& kernel) {
    std::vector<Range> ranges;
    for (const Sizes& each : wanted) {
      const Sizes group = fitted(each, kernel, t.device());
      const Sizes global = sizes_like(group, [&](unsigned axis) { return group[axis] * (4 - axis); });
      if (t.level() > Level::quick) ranges.push_back({global, group});
      ranges.push_back({global, group, sizes_like(group, [](unsigned axis) { return 1001 + 70'000 * axis; })});
    }
    return ranges;
  };
}

auto these_ranges(const std::vector<Range>& ranges) {
  return [ranges](const Test&, const Kernel&) { return ranges; };
}

std::vector<Range> largest_groups(const Test& t, const Kernel& kernel) {
  const size_t most = t.device().max_group_size;
  std::vector<Range> ranges;
  for (const Sizes& wanted : {Sizes{most}, Sizes{1, most}, Sizes{1, 1, most}, Sizes{most, most, most}}) {
    ranges.push_back(repeated(fitted(wanted, kernel, t.device()), t.by_level(1, 2, 2)));
  }
  return ranges;
}

std::vector<Range> partial_groups(const Test& t, const Kernel& kernel) {
  std::vector<Range> ranges;
  for (const Range& wanted :
       std::vector<Range>{{37, 16}, {5, 8, 3}, {{11, 8}, {4, 3}}, {{7, 5, 3}, {4, 2, 2}, {1, 2, 3}}}) {
    ranges.push_back({wanted.global, fitted(wanted.local, kernel, t.device()), wanted.offset});
  }
  return ranges;
}

std::string lacks_partial_groups(const Device& device) {
  const bool claimed =
      device.version < Version{3, 0} || device.info<cl_bool>(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) != CL_FALSE;
  return claimed ? "" : "non-uniform work-groups";
}

std::string lacks_wide_sizes(const Device& device) { return device.address_bits < 64 ? "64-bit addresses" : ""; }

std::string lacks_small_block(const Device& device) {
  const bool fits = device.max_group_size >= 12 && device.max_item_sizes.at(1) >= 2 && device.max_item_sizes.at(2) >= 2;
  return fits ? "" : "groups of 3x2x2";
}

CLRUN_TESTS {
  const std::vector<Sizes> every_shape = {13, {5, 3}, {3, 2, 5}};
  const std::vector<IdsTest> all = {
      {.name = "1d", .ranges = whole_groups({13, 64}), .constant_axes = 1},
      {.name = "2d", .ranges = whole_groups({{5, 3}, {1, 8}}), .constant_axes = 2},
      {.name = "3d", .ranges = whole_groups({{3, 2, 5}, {1, 1, 1}}), .constant_axes = 3},
      {"variable_dimension", whole_groups(every_shape)},
      {"chosen_local_size", these_ranges({{1}, {251}, {{12, 35}, {}, {3, 4}}, {{6, 1, 9}}})},
      {"largest_groups", largest_groups},
      {"required_local_size",
       these_ranges({{{6, 6, 4}, {3, 2, 2}}}),
       Dialect::default_1_x,
       {lacks_small_block},
       3,
       "__attribute__((reqd_work_group_size(3, 2, 2)))"},
      {"huge_offset", these_ranges({{{4, 2}, {1, 1}, {0xfffffffe, size_t{5} << 32}}}), {}, {lacks_wide_sizes}},
      {"linear_ids", whole_groups(every_shape), Dialect::newest, {needs_language(2, 0)}},
      {"non_uniform", partial_groups, Dialect::newest, {needs_language(2, 0), lacks_partial_groups}},
  };
  for (const IdsTest& test : all) {
    KernelFile("work_items", test.dialect)
        .add(tests, {.name = "ids/" + test.name,
                     .anchor = anchor,
                     .requirements = test.requirements,
                     .body =
                         [test](Test& t, const Kernel& kernel) {
                           for (const Range& range : test.ranges(t, kernel))
                             check_launch(t, kernel, range, test.dialect);
                         },
                     .section = "ids",
                     .fields = fixed({{"ATTRIBUTE", test.attribute}, {"ANSWERS", questions_of(test)}})});
  }
}

// Past the launch's dimensions, each function answers as for an axis of one item.
void check_out_of_range(Test& t, const Kernel& kernel, const Function& function) {
  const std::vector<cl_uint> axes = {1, 2, 3, 4, 1000, 0xffffffff};
  const Range range = repeated(kernel.largest_group(2), 3);
  const std::vector<std::optional<Bits>> expected(range.global[0] * 2 * axes.size(), function.answer({0, 1, 1, 0}));
  const Elements records(t, answer_type(t), expected.size());
  kernel.run(range, records, t.input(axes));
  records.expect(expected, [&](size_t i) {
    return Label{fmt::format("in one dimension, {} of the {} {}", function.name,
                             i / axes.size() % 2 == 0 ? "variable" : "constant", axes[i % axes.size()])};
  });
}

// More than 16 bits can count, which is a limit of some hardware along some axes.
void check_many_groups(Test& t, const Kernel& kernel) {
  const cl_uint groups = t.by_level(66'000, 1'100'000, 17'000'000);
  for (cl_uint axis = 0; axis < 3; ++axis) {
    const Range range{sizes_like({1, 1, 1}, [&](unsigned along) { return along == axis ? groups : 1; }), {1, 1, 1}};
    const auto scope = t.scope("{}", describe(range));
    const auto remaining = t.output<cl_uint>(groups);
    kernel.run(range, remaining, axis, groups);
    t.expect_equal("get_num_groups - get_group_id", remaining, [&](size_t i) { return groups - i; });
    t.free_memory();
  }
}

CLRUN_TESTS {
  for (const Function& function : functions()) {
    KernelFile("work_items", function.needs_2_0 ? Dialect::newest : Dialect::default_1_x)
        .add(tests, {.name = "out_of_range/" + function.name,
                     .anchor = anchor,
                     .requirements = {needs_language(function.needs_2_0 ? 2 : 1, 0)},
                     .body = [&function](Test& t, const Kernel& kernel) { check_out_of_range(t, kernel, function); },
                     .section = "out_of_range",
                     .fields = fixed({{"FUNCTION", function.name}})});
  }
  KernelFile("work_items").add(tests, {"many_groups", anchor, {}, check_many_groups});
}

}  // namespace
}  // namespace clrun::language::work_items
