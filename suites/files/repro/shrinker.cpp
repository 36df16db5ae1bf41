#include "suites/files/repro/shrinker.h"

#include <algorithm>
#include <cmath>

#include "core/testing/memory.h"
#include "core/util/text.h"
#include "suites/files/format/values.h"
#include "suites/files/repro/c_source.h"
#include "suites/files/verifier.h"

namespace clrun::files {
namespace {

Differences differences_in(const Argument& argument, const Bytes& output) {
  if (!argument.expected) return {};
  return compare(argument.expected->type, output, memory_of(*argument.expected), argument.tolerance);
}

std::optional<uint64_t> integer_value(const Argument& argument) {
  if (argument.kind != Argument::Kind::value) return std::nullopt;
  const ElementType type = argument.input->type;
  if (type.width > 1 || type.scalar->is_floating()) return std::nullopt;
  return type.scalar->load(memory_of(*argument.input).data());
}

// Consecutive work-items, which become the whole launch.
struct Window {
  size_t first = 0;
  size_t count = 0;
  size_t group = 0;  // 0 leaves the local size to the driver
};

// Cuts a one-dimensional launch, taking each buffer with a whole number of elements per item to belong to the items.
class Cutter {
 public:
  Cutter(const TestFile& file, const Outputs& outputs, const Observe& observe)
      : file_(file), test_(file.tests.front()), outputs_(outputs), observe_(observe), items_(test_.range.global[0]) {
    // A launch is often rounded up to whole groups, with the true count as an argument.
    for (const Argument& argument : test_.arguments) {
      const uint64_t value = integer_value(argument).value_or(0);
      if (value > 0 && round_up(value, test_.range.local[0]) == test_.range.global[0]) items_ = value;
      inputs_.push_back(argument.input && argument.kind == Argument::Kind::buffer ? memory_of(*argument.input)
                                                                                  : Bytes());
      expected_.push_back(argument.expected ? memory_of(*argument.expected) : Bytes());
    }
  }

  std::optional<TestFile> smallest() const {
    const std::optional<size_t> wrong_item = first_wrong_item();
    if (!wrong_item) return std::nullopt;
    const std::string& source = file_.program.text;
    const bool uses_groups = contains(source, "local") || contains(source, "group") || contains(source, "barrier");
    const size_t own_group = test_.range.local.dimensions() > 0 ? test_.range.local[0] : 0;
    if (!uses_groups && own_group > 0) {
      if (auto smaller = smallest_in_groups_of(0, *wrong_item)) return smaller;
    }
    return uses_groups && own_group == 0 ? std::nullopt : smallest_in_groups_of(own_group, *wrong_item);
  }

 private:
  bool is_per_item(const Argument& argument) const {
    const auto divides = [&](const std::optional<Array>& array) { return !array || array->length % items_ == 0; };
    return argument.kind == Argument::Kind::buffer && divides(argument.input) && divides(argument.expected);
  }

  std::optional<size_t> first_wrong_item() const {
    for (size_t i = 0; i < outputs_.size(); ++i) {
      const Argument& argument = test_.arguments[i];
      const Differences wrong = differences_in(argument, outputs_[i]);
      if (wrong.count > 0 && is_per_item(argument)) return wrong.first_lane / (argument.expected->lanes() / items_);
    }
    return std::nullopt;
  }

  std::span<const std::byte> part_of(const Bytes& memory, const Window& window) const {
    const size_t per_item = memory.size() / items_;
    return std::span(memory).subspan(window.first * per_item, window.count * per_item);
  }

  TestFile cut(const Window& window, bool adjusts_count) const {
    KernelTest part{test_.name, 0, test_.kernel, {window.count, window.group > 0 ? Sizes(window.group) : Sizes()}};
    for (size_t i = 0; i < test_.arguments.size(); ++i) {
      const Argument& whole = test_.arguments[i];
      Argument& argument =
          part.arguments.emplace_back(is_per_item(whole) ? Argument{.tolerance = whole.tolerance} : whole);
      if (is_per_item(whole)) {
        if (whole.input) argument.input = array_of(whole.input->type, part_of(inputs_[i], window));
        if (whole.expected) argument.expected = array_of(whole.expected->type, part_of(expected_[i], window));
      } else if (adjusts_count && integer_value(whole) == items_) {
        argument.input = array_of(whole.input->type, std::as_bytes(std::span(&window.count, 1)).first(whole.bytes()));
      } else if (whole.expected) {
        // It gathers from all items, so its right values are no longer known.
        if (!argument.input) argument.input = argument.expected;
        argument.expected.reset();
      }
    }
    return {file_.name, file_.program, {}, {std::move(part)}};
  }

  Bytes seen_in(const Window& window) const {
    Bytes seen;
    for (size_t i = 0; i < outputs_.size(); ++i) {
      if (!is_per_item(test_.arguments[i])) continue;
      const auto part = part_of(outputs_[i], window);
      seen.insert(seen.end(), part.begin(), part.end());
    }
    return seen;
  }

  // Whether the window alone gives what it gave in the whole launch, whatever lies behind its part of each buffer.
  bool stands_alone(const Window& window) const {
    constexpr size_t most_filler_bytes = size_t{1} << 20;
    const ElementType bytes = *ElementType::named("uchar");
    for (const std::byte filler : {std::byte{0}, std::byte{1}}) {
      TestFile trial = cut(window, true);
      std::vector<Argument>& arguments = trial.tests.front().arguments;
      Outputs wanted(arguments.size());
      for (size_t i = 0; i < arguments.size(); ++i) {
        if (!is_per_item(test_.arguments[i])) continue;
        Argument& argument = arguments[i];
        Bytes memory = argument.input ? memory_of(*argument.input) : Bytes(argument.bytes(), std::byte{poison_byte});
        memory.resize(memory.size() + std::min(test_.arguments[i].bytes(), most_filler_bytes), filler);
        argument.input = array_of(bytes, memory);
        if (!argument.expected) continue;
        argument.expected = argument.input;
        const auto seen = part_of(outputs_[i], window);
        std::copy(seen.begin(), seen.end(), memory.begin());
        wanted[i] = std::move(memory);
      }
      if (observe_(trial) != wanted) return false;
    }
    return true;
  }

  // A device that writes nothing gives the same everywhere, which proves nothing. So the results must vary.
  bool is_proven(const Window& window) const {
    if (window.first == 0) {
      bool varies = false;
      for (size_t i = 1; i < window.count && !varies; ++i) varies = seen_in({i, 1}) != seen_in({0, 1});
      return varies && stands_alone(window);
    }
    const bool has_room_behind = window.first + 2 * window.count <= items_;
    if (!has_room_behind && window.first <= window.count) return false;
    const Window witness{has_room_behind ? window.first + window.count : window.first - window.count, window.count,
                         window.group};
    return seen_in(witness) != seen_in(window) && stands_alone(window) && stands_alone(witness);
  }

  // Then any first part is right without a trial.
  bool is_plainly_elementwise() const {
    const Program& program = file_.program;
    const auto declared = parameter_types(program.text, test_.kernel, program.build_options);
    if (declared.size() != test_.arguments.size() || !is_elementwise(program.text)) return false;
    for (size_t i = 0; i < declared.size(); ++i) {
      const Argument& argument = test_.arguments[i];
      if (argument.kind == Argument::Kind::value) continue;
      if (!is_per_item(argument) || !declared[i] || argument.bytes() != items_ * declared[i]->size()) return false;
    }
    return true;
  }

  bool fails(const TestFile& part) const {
    const std::optional<Outputs> outputs = observe_(part);
    return outputs && has_wrong_values(part.tests.front(), *outputs);
  }

  std::optional<TestFile> smallest_in_groups_of(size_t group, size_t wrong_item) const {
    constexpr size_t largest_window = 4096;
    const size_t step = std::max<size_t>(group, 1);
    std::vector<Window> windows;
    for (size_t count = step; count <= largest_window; count *= 2) {
      windows.push_back({wrong_item / count * count, count, group});
      if (wrong_item >= count) windows.push_back({0, count, group});
    }
    windows.push_back({0, round_up(wrong_item + 1, step), group});
    std::stable_sort(windows.begin(), windows.end(),
                     [](const Window& a, const Window& b) { return a.count < b.count; });

    const bool elementwise = is_plainly_elementwise();
    for (const Window& window : windows) {
      if (window.count >= items_ || window.first + window.count > items_) continue;
      const bool needs_no_proof = elementwise && window.first == 0;
      const bool holds_the_failure = window.first + window.count > wrong_item;
      if (!needs_no_proof && !(holds_the_failure && is_proven(window))) continue;
      if (TestFile part = cut(window, !needs_no_proof); fails(part)) return part;
    }
    return std::nullopt;
  }

  const TestFile& file_;
  const KernelTest& test_;
  const Outputs& outputs_;
  const Observe& observe_;
  size_t items_;
  std::vector<Bytes> inputs_;
  std::vector<Bytes> expected_;
};

template <class Predicate>
bool any_lane(const Array& array, Predicate holds) {
  const Bytes memory = memory_of(array);
  for (size_t lane = 0; lane < array.lanes(); ++lane) {
    const size_t offset = lane_offset(array.type, lane);
    if (holds(array.type.scalar->load(&memory[offset]), offset)) return true;
  }
  return false;
}

bool piglit_sees_failure(const Argument& argument, const Bytes& output) {
  const ScalarType& scalar = *argument.expected->type.scalar;
  return any_lane(*argument.expected, [&](uint64_t right, size_t offset) {
    return (!scalar.is_floating() || std::isfinite(scalar.to_double(right))) &&
           !within_tolerance(scalar, scalar.load(&output[offset]), right, argument.tolerance);
  });
}

}  // namespace

bool has_wrong_values(const KernelTest& test, const Outputs& outputs) {
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (differences_in(test.arguments[i], outputs[i]).count > 0) return true;
  }
  return false;
}

std::optional<TestFile> with_fewer_items(const TestFile& file, const Outputs& outputs, const Observe& observe) {
  const KernelTest& test = file.tests.front();
  const bool has_offset = test.range.offset.dimensions() > 0 && test.range.offset[0] > 0;
  if (test.range.global.dimensions() > 1 || has_offset || test.expect_failure) return std::nullopt;
  return Cutter(file, outputs, observe).smallest();
}

void expose_special_values(KernelTest& test, const Outputs& outputs) {
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (test.arguments[i].expected && piglit_sees_failure(test.arguments[i], outputs[i])) return;
  }
  for (size_t i = 0; i < outputs.size(); ++i) {
    Argument& argument = test.arguments[i];
    if (!argument.expected || !argument.expected->type.scalar->is_floating()) continue;
    const ScalarType& scalar = *argument.expected->type.scalar;
    const bool has_tolerance = argument.tolerance.ulps > 0 || argument.tolerance.absolute > 0;
    const bool allows_other_bits = any_lane(*argument.expected, [&](uint64_t right, size_t) {
      const double value = scalar.to_double(right);
      return std::isnan(value) || (has_tolerance && std::isfinite(value));
    });
    const Bytes right = memory_of(*argument.expected);
    if (allows_other_bits || right == outputs[i]) continue;
    argument.expected = array_of(argument.expected->type.as_bits(), right);
    argument.tolerance = {};
  }
}

bool piglit_is_lenient(const Argument& argument) {
  if (!argument.expected || !argument.expected->type.scalar->is_floating()) return false;
  const ScalarType& scalar = *argument.expected->type.scalar;
  return argument.tolerance.absolute > 0 ||
         any_lane(*argument.expected, [&](uint64_t right, size_t) { return !std::isfinite(scalar.to_double(right)); });
}

}  // namespace clrun::files
