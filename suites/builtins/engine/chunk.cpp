#include "suites/builtins/engine/chunk.h"

#include <algorithm>

namespace clrun::builtins {
namespace {

// Enough that short rows waste little, and few enough that the table is small.
constexpr size_t rows_wanted = 1024;

// Below this, reading everything back costs less than the kernel that compares.
constexpr size_t least_compared_blocks = 256;

size_t items_in(const Piece& piece, const Problem& problem, const Call& call) {
  const uint64_t cases = problem.inputs.cases() - piece.first_block * block_size;
  return std::min<uint64_t>(cases, piece.blocks * block_size) / call.cases_per_item;
}

// Hands out the buffer from its start.
class Placer {
 public:
  Placer(std::span<Piece> pieces, std::span<const Problem> problems) : pieces_(pieces), problems_(problems) {}

  size_t end() const { return end_; }

  uint32_t take(size_t bytes) { return std::exchange(end_, end_ + round_up(bytes, guard_bytes)); }

  void place_operands(bool counted) {
    for (Piece& piece : pieces_) {
      const std::vector<Column>& columns = problems_[piece.problem].signature().operands;
      for (size_t i = 0; i < columns.size() && piece.counted == counted; ++i) {
        piece.operands[i] = take(piece.blocks * columns[i].block_bytes());
      }
    }
  }

  void place_results(bool read_back) {
    for (Piece& piece : pieces_) {
      const std::vector<Column>& columns = problems_[piece.problem].signature().results;
      for (size_t call = 0; call < piece.results.size(); ++call) {
        if ((call == 0 || !piece.compared) != read_back) continue;
        for (size_t i = 0; i < columns.size(); ++i) {
          piece.results[call][i] = take(piece.blocks * columns[i].block_bytes() + guard_bytes);
        }
      }
    }
  }

 private:
  std::span<Piece> pieces_;
  std::span<const Problem> problems_;
  size_t end_ = 0;
};

}  // namespace

Chunk::Chunk(std::vector<Piece> chosen, std::span<const Problem> problems, size_t group) : pieces(std::move(chosen)) {
  size_t items = 0;
  size_t calls = 0;
  for (Piece& piece : pieces) {
    const Problem& problem = problems[piece.problem];
    piece.compared = piece.blocks >= least_compared_blocks;
    piece.results.resize(problem.calls.size());
    for (const Call& call : problem.calls) items += items_in(piece, problem, call);
    calls += problem.calls.size();
  }
  row_length = round_up(items / rows_wanted + 1, group);

  Placer placer(pieces, problems);
  placer.take((items / row_length + calls) * sizeof(LaunchRow));
  placer.place_operands(false);
  comparisons_start = placer.take(calls * most_results * sizeof(Comparison));
  results_start = placer.take(guard_bytes);
  placer.place_results(true);
  read_back_end = placer.end();
  placer.place_results(false);
  results_end = placer.end();
  placer.place_operands(true);
  size = placer.end();

  for (Piece& piece : pieces) {
    const Problem& problem = problems[piece.problem];
    const std::vector<Column>& columns = problem.signature().results;
    piece.first_comparison = comparisons.size();
    for (uint32_t call = 0; call < problem.calls.size(); ++call) {
      const auto end = static_cast<uint32_t>(items_in(piece, problem, problem.calls[call]));
      for (uint32_t first = 0; first < end; first += row_length) {
        rows.push_back({piece.first_call + call, first, end, piece.operands, piece.results[call]});
      }
      for (size_t i = 0; i < columns.size() && piece.compared && call > 0; ++i) {
        const size_t bytes = piece.blocks * columns[i].block_bytes() + guard_bytes;
        comparisons.push_back(
            {piece.results[call - 1][i], piece.results[call][i], static_cast<uint32_t>(bytes / bytes_per_item)});
      }
    }
  }
}

size_t bytes_per_block(const Problem& problem) {
  size_t bytes = 0;
  for (const Column& column : problem.signature().operands) bytes += column.block_bytes();
  for (const Column& column : problem.signature().results) bytes += column.block_bytes() * problem.calls.size();
  return bytes;
}

}  // namespace clrun::builtins
