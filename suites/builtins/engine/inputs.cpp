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

void fill_with_noise(Lanes<Bits>& out, Random& random) {
  fill_lanes(out, [start = random.bits()](size_t i) { return mix_bits(start + i * 0x9e3779b97f4a7c15); });
}

// Below `bound`, from one quarter of the dice's bits.
Bits roll(Bits dice, int quarter, Bits bound) { return (((dice >> (16 * quarter)) & 0xffff) * bound) >> 16; }

// Uniform bits are nearly all huge or tiny, so most values are drawn from where functions have their work to do.
// Of 16 kinds, the first 1 or 6 are edge values, 6 is near one, those from 11 are uniform, and the others are moderate.
void sample_values(const Type& type, std::span<const Bits> edges, bool favour_edges, Random& random, Lanes<Bits>& out) {
  Lanes<Bits> noise;
  Lanes<Bits> dice;
  fill_with_noise(noise, random);
  fill_with_noise(dice, random);
  if (type.is_floating()) {
    fill_lanes(out, [&noise, &dice, type, far = std::min(type.precision + 2, type.max_exponent - 1)](size_t i) {
      const Bits kind = dice[i] % 16;
      const Bits reach = kind % 2 == 0 ? 4 : far;
      const Bits exponent = type.max_exponent - reach + roll(dice[i], 1, 2 * reach + 1);
      // With few bits set it is a whole number or a half, and sums and products fall on ties.
      const Bits cleared = (kind - 7 < 2 ? type.fraction_mask() : 0) >> roll(dice[i], 2, type.precision);
      return (noise[i] & ~type.infinity_bits() & ~cleared) | (exponent << (type.precision - 1));
    });
  } else {
    fill_lanes(out, [&noise, &dice, type, signs = Bits{type.is_signed ? 1U : 0U}](size_t i) {
      const Bits small = (noise[i] & type.mask()) >> roll(dice[i], 1, type.bits);
      return ((dice[i] >> 63) & signs) != 0 ? -small : small;
    });
  }
  Lanes<Bits> edge;
  fill_lanes(edge, [&dice, all = edges.size(), likeliest = std::min<size_t>(edges.size(), 28)](size_t i) {
    return roll(dice[i], 1, dice[i] % 2 == 0 ? all : likeliest);
  });
  for (Bits& each : edge) each = edges[each];
  fill_lanes(out,
             [&, half = Bits(type.bits / 2), mask = type.mask(), edge_kinds = Bits(favour_edges ? 6 : 1)](size_t i) {
               const Bits kind = dice[i] % 16;
               const Bits distance = (noise[i] & mask) >> (half + roll(dice[i], 2, half));
               const Bits near_edge = edge[i] + (dice[i] >> 63 == 0 ? distance : -distance);
               const Bits moderate = out[i];
               const Bits plain = kind >= 11 ? noise[i] : moderate;
               const Bits unless_edge = kind == 6 ? near_edge : plain;
               return (kind < edge_kinds ? edge[i] : unless_edge) & mask;
             });
}

void store_table(std::span<const Lanes<Bits>> table, std::span<const Column> columns, const Arrays& out) {
  const Lanes<Bits>* values = table.data();
  for (size_t column = 0; column < columns.size(); ++column) {
    const auto [type, lanes] = columns[column];
    for (size_t lane = 0; lane < lanes; ++lane) type->narrow(*values++, out[column] + lane * type->bytes(), lanes);
  }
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

void Inputs::combine_edges(uint64_t first_case, Table table) const {
  uint64_t period = 1;
  for (size_t value = 0; value < table.size(); ++value) {
    const size_t count = std::min(edges_[value].size(), combined_edges_);
    for (size_t i = 0; i < block_size; ++i) table[value][i] = edges_[value][(first_case + i) / period % count];
    period *= count;
  }
}

void Inputs::sample(Random& random, Table table) const {
  for (size_t value = 0; value < table.size(); ++value) {
    sample_values(*types_[value], edges_[value], plan_.only_sample, random, table[value]);
  }
  for (size_t first = 0; first < block_size && plan_.shaping.harden != nullptr; first += 64) {
    for (Bits chosen = random.bits(); chosen != 0; chosen &= chosen - 1) {
      reshape(plan_.shaping.harden, first + std::countr_zero(chosen), random, table);
    }
  }
}

void Inputs::sweep(uint64_t first_case, Table table) const {
  int shift = 0;
  for (size_t value = 0; value < table.size(); ++value) {
    // An odd factor reorders the patterns and loses none, so that neighbouring lanes differ in every operand.
    fill_lanes(table[value], [first_case, shift, mask = types_[value]->mask()](size_t i) {
      return (((first_case + i) * 0x9e3779b1) >> shift) & mask;
    });
    shift += types_[value]->bits;
  }
}

void Inputs::reshape(Shape shape, size_t index, Random& random, Table table) const {
  Values values;
  for (const Lanes<Bits>& each : table) values.push_back(each[index]);
  shape({values, *types_[0], signature_, random, plan_.scalar_operands});
  for (size_t value = 0; value < table.size(); ++value) table[value][index] = values[value];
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
  std::array<Lanes<Bits>, most_values> room;
  const Table table(room.data(), types_.size());
  if (block < sample_start_) {
    combine_edges(block * block_size, table);
  } else if (block < sweep_start_) {
    sample(random, table);
  } else {
    sweep((block - sweep_start_) * block_size, table);
  }
  for (unsigned rest = plan_.scalar_operands; rest != 0; rest &= rest - 1) {
    Lanes<Bits>& values = table[std::countr_zero(rest)];
    for (size_t i = 0; i < block_size; i += plan_.run) std::fill_n(&values[i + 1], plan_.run - 1, values[i]);
  }
  for (size_t i = 0; i < block_size && plan_.shaping.confine != nullptr; ++i) {
    reshape(plan_.shaping.confine, i, random, table);
  }
  store_table(table, signature_.operands, out);
}

}  // namespace clrun::builtins
