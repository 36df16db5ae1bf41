#include "suites/builtins/engine/inputs.h"

#include <algorithm>
#include <bit>

#include "suites/builtins/engine/edges.h"

namespace clrun::builtins {
namespace {

constexpr uint64_t blocks_for(uint64_t cases) { return (cases + block_size - 1) / block_size; }

// A sweep of 2^32 has like values in neighbouring lanes, so a sample this large goes with it.
constexpr uint64_t samples_beside_a_count = 1 << 20;

size_t edges_to_combine(size_t operands, Level level) {
  switch (operands) {
    case 1: return SIZE_MAX;
    case 2: return 52;
    case 3: return level == Level::quick ? 14 : 28;
    default: return 8;
  }
}

bool can_sweep(int bits, size_t operands, Level level) {
  if (level == Level::full) return bits <= 28 || (bits == 32 && operands == 1);
  return bits <= (level == Level::standard ? 16 : 8);
}

// Uniform bits are nearly all huge or tiny, so most values are drawn from where functions have their work to do.
Bits sample_value(const Type& type, std::span<const Bits> edges, bool favour_edges, Random& random) {
  const Bits any = random.bits() & type.mask();
  const uint64_t dice = random.bits();
  const auto roll = [dice](int byte, uint64_t bound) { return (((dice >> (8 * byte)) & 0xffff) * bound) >> 16; };
  const unsigned kind = dice % 16;
  if (kind < (favour_edges ? 6 : 1)) return edges[roll(1, std::min<size_t>(edges.size(), kind % 2 == 0 ? 1000 : 28))];
  if (kind == 6) {
    const Bits distance = any >> roll(3, type.bits / 2) >> (type.bits / 2);
    return (edges[roll(1, edges.size())] + (roll(5, 2) == 0 ? distance : -distance)) & type.mask();
  }
  if (kind >= 11) return any;
  if (!type.is_floating()) {
    const Bits small = any >> roll(1, type.bits);
    return (type.is_signed && roll(3, 2) == 0 ? -small : small) & type.mask();
  }
  const int reach = kind % 2 == 0 ? 4 : std::min(type.precision + 2, type.max_exponent - 1);
  const Bits exponent = type.max_exponent - reach + roll(1, 2 * reach + 1);
  // With few bits set it is a whole number or a half, and sums and products fall on ties.
  const Bits cleared = kind == 7 || kind == 8 ? type.fraction_mask() >> roll(3, type.precision) : 0;
  return (any & ~type.infinity_bits() & ~cleared) | (exponent << (type.precision - 1));
}

}  // namespace

Inputs::Inputs(Signature signature, const InputPlan& plan)
    : signature_(std::move(signature)), plan_(plan), types_(value_types(signature_.operands)) {
  int bits = 0;
  uint64_t combinations = 1;
  combined_edges_ = edges_to_combine(types_.size(), plan.level);
  for (const Type* type : types_) {
    bits += type->bits;
    edges_.push_back(edge_values(*type));
    combinations *= std::min(edges_.back().size(), combined_edges_);
  }
  uint64_t samples = plan.samples;
  if (!plan.only_sample && can_sweep(bits, types_.size(), plan.level)) {
    sweep_blocks_ = blocks_for(uint64_t{1} << bits);
    counts_ = bits == 32 && plan.shaping.confine == nullptr;
    samples = counts_ ? samples_beside_a_count : 0;
  } else if (!plan.only_sample) {
    sample_start_ = blocks_for(combinations);
  }
  sweep_start_ = sample_start_ + blocks_for(samples);
}

Inputs::Inputs(Signature signature, std::vector<Values> cases)
    : signature_(std::move(signature)), listed_(std::move(cases)) {}

Values Inputs::edge_case(uint64_t index) const {
  Values values;
  for (const std::span<const Bits> edges : edges_) {
    const size_t count = std::min(edges.size(), combined_edges_);
    values.push_back(edges[index % count]);
    index /= count;
  }
  return values;
}

Values Inputs::sampled_case(Random& random) const {
  Values values;
  for (size_t i = 0; i < types_.size(); ++i) {
    values.push_back(sample_value(*types_[i], edges_[i], plan_.only_sample, random));
  }
  if (plan_.shaping.harden != nullptr && random.bits() % 2 == 0) {
    plan_.shaping.harden({values, *types_[0], signature_, random});
  }
  return values;
}

Values Inputs::swept_case(uint64_t index) const {
  // An odd factor reorders the patterns and loses none, so that neighbouring lanes differ in every operand.
  Bits pattern = index * 0x9e3779b1;
  Values values;
  for (const Type* type : types_) {
    values.push_back(pattern & type->mask());
    pattern >>= type->bits;
  }
  return values;
}

void Inputs::generate(uint64_t block, const Arrays& out) const {
  if (!listed_.empty()) {
    for (size_t i = 0; i < block_size; ++i) listed_[i % listed_.size()].store(signature_.operands, out, i);
    return;
  }
  if (block >= first_counted_block()) {
    vectorised([counts = reinterpret_cast<uint32_t*>(out[0]), first = uint32_t((block - sweep_start_) * block_size)] {
      const uint32_t start = first;
      for (uint32_t i = 0; i < block_size; ++i) counts[i] = start + i;
    });
    return;
  }
  Random random(plan_.seed + block);
  std::array<Bits, most_operands> scalars{};
  for (size_t i = 0; i < block_size; ++i) {
    Values values = block < sample_start_  ? edge_case(block * block_size + i)
                    : block < sweep_start_ ? sampled_case(random)
                                           : swept_case((block - sweep_start_) * block_size + i);
    for (unsigned rest = plan_.scalar_operands; rest != 0; rest &= rest - 1) {
      const int operand = std::countr_zero(rest);
      if (i % plan_.run == 0) scalars[operand] = values[operand];
      values[operand] = scalars[operand];
    }
    if (plan_.shaping.confine != nullptr) plan_.shaping.confine({values, *types_[0], signature_, random});
    values.store(signature_.operands, out, i);
  }
}

}  // namespace clrun::builtins
