#pragma once

#include "suites/language/elements.h"
#include "suites/language/kernel_file.h"

namespace clrun::language {

// The host's model of a kernel that only moves values of one type: where each element of its output comes from. The
// kernel's parameters are (global T* out, global const T* in, constant T* constants); the last two hold the same.
class Moves {
 public:
  static constexpr size_t row_length = 16;  // as ROW in kernels/language/moves.cl

  Moves(Test& t, const Kernel& kernel, const Scalar& type);

  const Scalar& type() const { return type_; }
  size_t items() const { return 48; }
  size_t group_size() const { return group_size_; }
  void limit_group_size(size_t most) { group_size_ = std::min(group_size_, most); }
  size_t next_in_group(size_t item) const { return item - item % group_size_ + (item + 1) % group_size_; }

  // Has 32 elements for each item.
  std::vector<Bits> input(size_t first, size_t count) const;

  // The item's own vector, as OWN reads it, or with `which` = 1 the one that OTHER reads.
  std::vector<Bits> own(size_t item, unsigned width, size_t which = 0) const;

  // 1, 2, 3 and so on, as $COUNTING spells them.
  std::vector<Bits> counting(unsigned width) const;

  // Adds `count` elements to the output, which must keep their poison unless `put` says otherwise. Gives the first.
  size_t extend(size_t count);
  void put(size_t first, const std::vector<Bits>& values, const Label& label);

  // Marks an element that was put as the fourth of a vector of three. Another value there is only a warning.
  void put_padding(size_t element, Bits value);

  // What one PUT writes: a row for each item.
  void put_rows(const std::string& what, unsigned width, const std::function<std::vector<Bits>(size_t item)>& row_of);

  // Launches the kernel, compares its output and starts a new one.
  void check();

  // The same, for a kernel whose arguments after `out` are set already.
  void check_without_inputs();

 private:
  struct Stretch {
    size_t length;
    Label label;
  };

  Label label_of(size_t element) const;
  void check_padding(const Elements& out) const;

  Test& test_;
  const Kernel& kernel_;
  const Scalar& type_;
  size_t group_size_;
  std::vector<Bits> input_;
  std::vector<std::optional<Bits>> expected_;
  std::map<size_t, Stretch> stretches_;  // by their first element
  std::map<size_t, Bits> padding_;       // by element
};

// Adds language/`family`/`test.name`/TYPE for every type, from a section of kernels/language/moves.cl.
void add_moves(Registry& tests, const std::string& family, KernelTest test, const std::function<void(Moves&)>& model,
               Dialect dialect = Dialect::default_1_x);

// The same, for tests that are not alike for all types.
void add_moves(Registry& tests, const std::string& family, const std::function<KernelTest(const Scalar&)>& test_for,
               Dialect dialect = Dialect::default_1_x);

}  // namespace clrun::language
