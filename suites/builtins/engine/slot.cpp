#include "suites/builtins/engine/slot.h"

#include <algorithm>

namespace clrun::builtins {
namespace {

constexpr size_t blocks_per_share = 128;
constexpr cl_uint planted_bit = 0x100;

bool is_intact_guard(const std::byte* guard) {
  return std::all_of(guard, guard + guard_bytes, [](std::byte each) { return each == std::byte{poison_byte}; });
}

}  // namespace

Slot::~Slot() {
  if (judging_.valid()) judging_.wait();
  CL(clFinish).status(shop_.transfers);
}

std::byte* Slot::mirrored(size_t offset) const {
  return offset < chunk_.read_back_end ? mirror_.data() + offset : differing_.data() + (offset - chunk_.read_back_end);
}

Arrays Slot::mirrored(std::span<const uint32_t> offsets) const {
  Arrays arrays{};
  for (size_t i = 0; i < offsets.size(); ++i) arrays[i] = mirrored(offsets[i]);
  return arrays;
}

void Slot::make_inputs(Chunk chunk) {
  chunk_ = std::move(chunk);
  if (chunk_.size > capacity_) {
    capacity_ = std::max(chunk_.size, shop_.slot_bytes);
    buffer_ = CL(clCreateBuffer)(shop_.test.context(), CL_MEM_READ_WRITE, capacity_, nullptr);
  }
  mirror_.reserve(chunk_.read_back_end);
  std::ranges::copy(std::as_bytes(std::span(chunk_.rows)), mirror_.data());
  std::ranges::copy(std::as_bytes(std::span(chunk_.comparisons)), mirrored(chunk_.comparisons_start));

  shares_.clear();
  for (size_t i = 0; i < chunk_.pieces.size(); ++i) {
    const Piece& piece = chunk_.pieces[i];
    for (size_t first = 0; first < piece.blocks; first += blocks_per_share) {
      shares_.push_back({i, first, std::min(blocks_per_share, piece.blocks - first)});
    }
  }
  if (std::ranges::all_of(chunk_.pieces, &Piece::counted)) return;
  const auto generate = [this](size_t i) {
    const Share& share = shares_[i];
    const Piece& piece = chunk_.pieces[share.piece];
    const Problem& problem = shop_.problems[piece.problem];
    for (size_t block = share.first_block; block < share.first_block + share.blocks && !piece.counted; ++block) {
      problem.inputs.generate(piece.first_block + block,
                              advanced(mirrored(piece.operands), problem.signature().operands, block));
    }
  };
  shop_.crew.start(shares_.size(), generate).get();
}

const Kernel& Slot::support_kernel(const std::string& name) {
  if (!support_kernels_.contains(name)) support_kernels_.emplace(name, shop_.test.kernel("builtins/support.cl", name));
  return support_kernels_.at(name);
}

void Slot::fill(size_t start, size_t bytes, cl_uint first, cl_uint step, size_t group) {
  const Kernel& kernel = support_kernel("fill");
  const size_t size = kernel.largest_group(group);
  const cl_uint items = bytes / bytes_per_item;
  kernel.run({round_up(items, size), size}, buffer_, static_cast<cl_uint>(start), items, first, step);
}

// Puts the tables and the operands on the device, and poison where the results will be.
void Slot::upload(size_t group) {
  const size_t result_bytes = chunk_.results_end - chunk_.results_start;
  const bool is_small = chunk_.comparisons.empty();
  if (is_small) std::memset(mirrored(chunk_.results_start), poison_byte, result_bytes);
  const size_t written = is_small ? chunk_.results_end : chunk_.results_start;
  CL(clEnqueueWriteBuffer)(queue_, buffer_, CL_FALSE, 0, written, mirror_.data(), 0, nullptr, nullptr);
  // Some drivers' clEnqueueFillBuffer takes longer than the function under test.
  if (!is_small) fill(chunk_.results_start, result_bytes, poison<cl_uint>(), 0, group);
  for (const Piece& piece : chunk_.pieces) {
    if (!piece.counted) continue;
    const uint64_t first_block = piece.first_block - shop_.problems[piece.problem].inputs.first_counted_block();
    fill(piece.operands[0], piece.blocks * block_size * sizeof(cl_uint), first_block * block_size, 1, group);
  }
}

void Slot::enqueue(const Kernel& kernel, size_t group) {
  upload(group);
  kernel.run({{chunk_.row_length, chunk_.rows.size()}, {group, 1}}, buffer_);
  if (!chunk_.comparisons.empty()) {
    const Kernel& compare = support_kernel("compare");
    const size_t size = compare.largest_group(group);
    const size_t longest = std::ranges::max(chunk_.comparisons, {}, &Comparison::items).items;
    compare.run({{round_up(longest, size), chunk_.comparisons.size()}, {size, 1}}, buffer_,
                static_cast<cl_uint>(chunk_.comparisons_start), planted_bit);
  }
  read(queue_, chunk_.comparisons_start, chunk_.results_start);
  CL(clFlush)(queue_);
}

void Slot::read(cl_command_queue queue, size_t start, size_t end) {
  CL(clEnqueueReadBuffer)(queue, buffer_, CL_FALSE, start, end - start, mirrored(start), 0, nullptr, last_read_.out());
}

void Slot::request_results() {
  CL(clWaitForEvents)(1, last_read_.address());
  read(shop_.transfers, chunk_.results_start, chunk_.read_back_end);
  results_.assign(chunk_.pieces.size(), {});
  troubles_.assign(chunk_.pieces.size(), {});
  for (size_t i = 0; i < chunk_.pieces.size(); ++i) trace_results(i);
  CL(clFlush)(shop_.transfers);
}

// Finds the host's copy of each call's results, which is that of an earlier call when the device found them the same.
void Slot::trace_results(size_t piece_number) {
  const Piece& piece = chunk_.pieces[piece_number];
  const size_t columns = shop_.problems[piece.problem].signature().results.size();
  const auto* comparison = reinterpret_cast<const Comparison*>(mirrored(chunk_.comparisons_start));
  size_t next = piece.first_comparison;
  std::vector<Arrays>& results = results_[piece_number];
  for (size_t call = 0; call < piece.results.size(); ++call) {
    results.push_back(piece.compared && call > 0 ? results.back() : mirrored(piece.results[call]));
    for (size_t i = 0; i < columns && piece.compared && call > 0; ++i, ++next) {
      if (comparison[next].found_planted != planted_bit) {
        troubles_[piece_number] =
            "the kernel that compares vector widths missed the difference that was planted for it";
      }
      if (comparison[next].differs == 0) continue;
      const Comparison& asked = chunk_.comparisons[next];
      differing_.reserve(chunk_.results_end - chunk_.read_back_end);
      read(shop_.transfers, asked.second, asked.second + asked.items * bytes_per_item);
      results[call][i] = mirrored(asked.second);
    }
  }
}

void Slot::start_judging(std::span<const Findings> so_far) {
  CL(clWaitForEvents)(1, last_read_.address());
  for (size_t i = 0; i < chunk_.pieces.size(); ++i) {
    const Piece& piece = chunk_.pieces[i];
    const std::vector<Column>& columns = shop_.problems[piece.problem].signature().results;
    bool intact = is_intact_guard(mirrored(chunk_.results_start));
    for (const Arrays& results : results_[i]) {
      const Arrays guards = advanced(results, columns, piece.blocks);
      intact &= std::all_of(guards.begin(), guards.begin() + columns.size(), is_intact_guard);
    }
    if (!intact) troubles_[i] = "a write went outside the results";
  }
  for (Share& share : shares_) {
    const std::optional<JudgedCase>& worst = so_far[chunk_.pieces[share.piece].problem].worst;
    if (worst) share.worst_so_far = worst->verdict.error_ulp;
  }
  judging_ = shop_.crew.start(shares_.size(), [this](size_t i) { judge(shares_[i]); });
}

void Slot::judge(Share& share) const {
  const Piece& piece = chunk_.pieces[share.piece];
  const Problem& problem = shop_.problems[piece.problem];
  std::vector<Arrays> results;
  for (const Arrays& start : results_[share.piece]) {
    results.push_back(advanced(start, problem.signature().results, share.first_block));
  }
  std::optional<Arrays> operands;
  if (!piece.counted) operands = advanced(mirrored(piece.operands), problem.signature().operands, share.first_block);
  share.findings =
      judge_blocks(problem, piece.first_block + share.first_block, share.blocks, operands, results, share.worst_so_far);
}

void Slot::finish(std::span<Findings> findings) {
  if (!judging_.valid()) return;
  judging_.get();
  for (const Share& share : shares_) {
    Findings& so_far = findings[chunk_.pieces[share.piece].problem];
    // Whatever was under way when enough had been seen is dropped, so that the first wrong value stays the first.
    if (so_far.has_seen_enough()) continue;
    so_far.merge(share.findings);
    if (!troubles_[share.piece].empty()) so_far.trouble = troubles_[share.piece];
  }
}

}  // namespace clrun::builtins
