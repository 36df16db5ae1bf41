#pragma once

#include "core/model/settings.h"
#include "core/testing/random.h"
#include "suites/builtins/engine/columns.h"

namespace clrun::builtins {

// The operands of one case, while a row shapes them.
struct Draft {
  Values& values;
  const Type& type;  // of the first operand
  const Signature& signature;
  Random& random;
  unsigned scalar_operands = 0;  // a bit for each that a whole vector shares, so that its lanes must agree on it

  double get(size_t index) const { return type.to_double(values[index]); }
  void set(size_t index, double value) const { values[index] = type.from_double(value); }

  // Moves a value by up to `steps` of its last bit.
  void nudge(size_t index, int steps) const {
    values[index] = (values[index] + random.between(-steps, steps)) & type.mask();
  }
};

using Shape = void (*)(const Draft&);

// What a row says about its inputs.
struct Shaping {
  Shape harden = nullptr;   // makes a hard case of a random one; applied to half of the sample
  Shape confine = nullptr;  // brings a case into the function's domain; applied to all
};

struct InputPlan {
  Level level = Level::quick;
  uint64_t seed = 0;
  uint64_t samples = 0;
  Shaping shaping;
  bool only_sample = false;      // no edge combinations and no sweep, so the sample has more edge values
  unsigned scalar_operands = 0;  // a bit for each operand that stays the same...
  unsigned run = 1;              // ...over this many cases
};

// A problem's cases: combinations of edge values, then a sample, then every bit pattern where the level allows it.
// A block depends only on the plan and its number, so any thread can make it, at any time.
class Inputs {
 public:
  Inputs(Signature signature, const InputPlan& plan);

  // These cases and no others. There is at most a block of them.
  Inputs(Signature signature, std::vector<Values> cases);

  const Signature& signature() const { return signature_; }
  uint64_t cases() const { return listed_.empty() ? blocks() * block_size : listed_.size(); }
  uint64_t blocks() const { return sweep_start_ + sweep_blocks_; }

  // From this block on, the only operand is a 32-bit count from zero, which a device can make for itself.
  uint64_t first_counted_block() const { return counts_ ? sweep_start_ : blocks(); }

  void generate(uint64_t block, const Arrays& out) const;

 private:
  // A block of each of a case's values.
  using Table = std::span<Lanes<Bits>>;

  void combine_edges(uint64_t first_case, Table table) const;
  void sample(Random& random, Table table) const;
  void sweep(uint64_t first_case, Table table) const;
  void reshape(Shape shape, size_t index, Random& random, Table table) const;

  Signature signature_;
  InputPlan plan_;
  std::vector<const Type*> types_;
  std::vector<std::span<const Bits>> edges_;
  std::vector<Values> listed_;
  size_t combined_edges_ = 0;  // of each operand
  uint64_t sample_start_ = 0;
  uint64_t sweep_start_ = 1;
  uint64_t sweep_blocks_ = 0;
  bool counts_ = false;
};

}  // namespace clrun::builtins
