#include "suites/language/moves.h"

#include <bit>

namespace clrun::language {

Moves::Moves(Test& t, const Kernel& kernel, const Scalar& type)
    : test_(t),
      kernel_(kernel),
      type_(type),
      group_size_(std::bit_floor(kernel.largest_group(16))),
      input_(Test::generate<Bits>(items() * 2 * row_length, [&](size_t) { return type.random(t.rng()); })) {}

std::vector<Bits> Moves::input(size_t first, size_t count) const {
  return Test::generate<Bits>(count, [&](size_t i) { return input_.at(first + i); });
}

std::vector<Bits> Moves::own(size_t item, unsigned width, size_t which) const {
  return input((2 * item + which) * row_length, width);
}

std::vector<Bits> Moves::counting(unsigned width) const {
  return Test::generate<Bits>(width, [&](size_t lane) { return type_.from_integer(lane + 1); });
}

size_t Moves::extend(size_t count) {
  expected_.insert(expected_.end(), count, poison_of(type_));
  return expected_.size() - count;
}

void Moves::put(size_t first, const std::vector<Bits>& values, const Label& label) {
  for (size_t i = 0; i < values.size(); ++i) expected_.at(first + i) = values[i];
  stretches_[first] = {values.size(), label};
}

void Moves::put_padding(size_t element, Bits value) {
  expected_.at(element).reset();
  padding_[element] = value;
}

void Moves::put_rows(const std::string& what, unsigned width,
                     const std::function<std::vector<Bits>(size_t item)>& row_of) {
  for (size_t item = 0; item < items(); ++item) {
    put(extend(row_length), row_of(item), {fmt::format("{} in item {}", what, item), width});
  }
}

Label Moves::label_of(size_t element) const {
  const auto next = stretches_.upper_bound(element);
  if (next == stretches_.begin()) return {"an element before " + next->second.label.text, next->second.label.width};
  const auto& [first, stretch] = *std::prev(next);
  const size_t lane = element - first;
  const std::string place = lane < stretch.length ? fmt::format("element {} of ", lane) : "an element after ";
  return {place + stretch.label.text, stretch.label.width};
}

void Moves::check_padding(const Elements& out) const {
  if (padding_.empty()) return;
  const std::vector<Bits> actual = out.read();
  for (const auto& [element, value] : padding_) {
    const bool is_kept =
        test_.expect_or_warn(actual[element] == value, "the padding, {}, is {}, expected {}", label_of(element).text,
                             shown(type_, actual[element]), shown(type_, value));
    if (!is_kept) return;
  }
}

void Moves::check() {
  const size_t most_constants = test_.device().info<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  if (input_.size() * type_.bytes > most_constants) Test::skip("room for this many constants");
  kernel_.set_argument(1, Elements(test_, type_, input_));
  kernel_.set_argument(2, Elements(test_, type_, input_));
  check_without_inputs();
}

void Moves::check_without_inputs() {
  const Elements out(test_, type_, expected_.size());
  kernel_.run({items(), group_size_}, out);
  out.expect(expected_, [&](size_t element) { return label_of(element); });
  check_padding(out);
  expected_.clear();
  padding_.clear();
  stretches_.clear();
}

void add_moves(Registry& tests, const std::string& family, const std::function<KernelTest(const Scalar&)>& test_for,
               Dialect dialect) {
  // Most of these tests are in the 1.x dialect. One program for several types of them would have too many constants.
  const auto batched = [&](const Scalar& type) {
    KernelTest test = test_for(type);
    test.cost = 0.1;
    if (dialect == Dialect::default_1_x) test.batch = type.name;
    return test;
  };
  KernelFile("moves", dialect, family).add_for_types(tests, every_type, "char float ulong", batched);
}

void add_moves(Registry& tests, const std::string& family, KernelTest test, const std::function<void(Moves&)>& model,
               Dialect dialect) {
  const auto test_for = [&](const Scalar& type) {
    test.body = [&type, model](Test& t, const Kernel& kernel) {
      Moves moves(t, kernel, type);
      model(moves);
      moves.check();
    };
    return test;
  };
  add_moves(tests, family, test_for, dialect);
}

}  // namespace clrun::language
