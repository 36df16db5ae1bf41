#include "suites/builtins/engine/slot.h"

#include <algorithm>

#include "core/testing/parallel.h"

namespace clrun::builtins {
namespace {

constexpr std::string_view support_file = "builtins/support.cl";
constexpr size_t blocks_per_share = 128;
constexpr cl_uint planted_bit = 0x100;

bool is_intact_guard(const std::byte* guard) {
  return std::all_of(guard, guard + guard_bytes, [](std::byte each) { return each == std::byte{poison_byte}; });
}

}  // namespace

Slot::~Slot() {
  if (judging_.valid()) judging_.wait();
  unmap();
}

void Slot::unmap() {
  if (mirror_ == nullptr) return;
  CL(clEnqueueUnmapMemObject).status(queue_, pinned_, std::exchange(mirror_, nullptr), 0, nullptr, nullptr);
  CL(clFinish).status(queue_);
}

void Slot::reserve(Test& t, size_t size) {
  unmap();
  queue_ = t.queue();
  capacity_ = size;
  buffer_ = CL(clCreateBuffer)(t.context(), CL_MEM_READ_WRITE, size, nullptr);
  // Memory from the driver can be reached by the device directly, which makes transfers several times as fast.
  pinned_ = CL(clCreateBuffer)(t.context(), CL_MEM_ALLOC_HOST_PTR, size, nullptr);
  mirror_ = static_cast<std::byte*>(
      CL(clEnqueueMapBuffer)(queue_, pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, nullptr, nullptr));
}

Arrays Slot::mirrored(std::span<const uint32_t> offsets) const {
  Arrays arrays{};
  for (size_t i = 0; i < offsets.size(); ++i) arrays[i] = mirror_ + offsets[i];
  return arrays;
}

void Slot::make_inputs(Test& t, Chunk chunk, std::span<const Problem> problems, size_t usual_size) {
  chunk_ = std::move(chunk);
  problems_ = problems;
  if (chunk_.size > capacity_) reserve(t, std::max(chunk_.size, usual_size));
  std::ranges::copy(std::as_bytes(std::span(chunk_.rows)), mirror_);
  std::ranges::copy(std::as_bytes(std::span(chunk_.comparisons)), mirror_ + chunk_.comparisons_start);

  shares_.clear();
  size_t host_blocks = 0;
  for (size_t i = 0; i < chunk_.pieces.size(); ++i) {
    const Piece& piece = chunk_.pieces[i];
    for (size_t first = 0; first < piece.blocks; first += blocks_per_share) {
      shares_.push_back({i, first, std::min(blocks_per_share, piece.blocks - first)});
    }
    host_blocks += piece.counted ? 0 : piece.blocks;
  }
  parallel_for(shares_.size(), std::min<size_t>(t.settings().jobs, 1 + host_blocks / blocks_per_share), [&](size_t i) {
    const Share& share = shares_[i];
    const Piece& piece = chunk_.pieces[share.piece];
    const Problem& problem = problems_[piece.problem];
    for (size_t block = share.first_block; block < share.first_block + share.blocks && !piece.counted; ++block) {
      problem.inputs.generate(piece.first_block + block,
                              advanced(mirrored(piece.operands), problem.signature().operands, block));
    }
  });
}

void Slot::poison_results(const Device& device) {
  const size_t start = chunk_.results_start;
  const size_t size = chunk_.results_end - start;
  if (device.version >= Version{1, 2}) {
    const auto pattern = poison<cl_uint4>();
    CL(clEnqueueFillBuffer)(queue_, buffer_, &pattern, sizeof pattern, start, size, 0, nullptr, nullptr);
  } else {
    std::memset(mirror_ + start, poison_byte, size);
    CL(clEnqueueWriteBuffer)(queue_, buffer_, CL_FALSE, start, size, mirror_ + start, 0, nullptr, nullptr);
  }
}

void Slot::enqueue(Test& t, const Kernel& kernel, size_t group) {
  CL(clEnqueueWriteBuffer)(queue_, buffer_, CL_FALSE, 0, chunk_.results_start, mirror_, 0, nullptr, nullptr);
  poison_results(t.device());
  for (const Piece& piece : chunk_.pieces) {
    if (!piece.counted) continue;
    const Kernel count = t.kernel(support_file, "count");
    const size_t size = count.largest_group(group);
    const cl_uint items = piece.blocks * block_size * sizeof(cl_uint) / bytes_per_item;
    const cl_uint start = (piece.first_block - problems_[piece.problem].inputs.first_counted_block()) * block_size;
    count.run({round_up(items, size), size}, buffer_, piece.operands[0], items, start);
  }
  kernel.run({{chunk_.row_length, chunk_.rows.size()}, {group, 1}}, buffer_);
  if (!chunk_.comparisons.empty()) {
    const Kernel compare = t.kernel(support_file, "compare");
    const size_t size = compare.largest_group(group);
    const size_t longest = std::ranges::max(chunk_.comparisons, {}, &Comparison::items).items;
    compare.run({{round_up(longest, size), chunk_.comparisons.size()}, {size, 1}}, buffer_,
                static_cast<cl_uint>(chunk_.comparisons_start), planted_bit);
  }
  read(chunk_.comparisons_start, chunk_.read_back_end);
  CL(clFlush)(queue_);
}

void Slot::read(size_t start, size_t end) {
  CL(clEnqueueReadBuffer)(queue_, buffer_, CL_FALSE, start, end - start, mirror_ + start, 0, nullptr, last_read_.out());
}

void Slot::request_differences() {
  CL(clWaitForEvents)(1, last_read_.address());
  results_.assign(chunk_.pieces.size(), {});
  troubles_.assign(chunk_.pieces.size(), {});
  for (size_t i = 0; i < chunk_.pieces.size(); ++i) trace_results(i);
}

// Finds the host's copy of each call's results, which is that of an earlier call when the device found them the same.
void Slot::trace_results(size_t piece_number) {
  const Piece& piece = chunk_.pieces[piece_number];
  const size_t columns = problems_[piece.problem].signature().results.size();
  const auto* comparison = reinterpret_cast<const Comparison*>(mirror_ + chunk_.comparisons_start);
  size_t next = piece.first_comparison;
  std::vector<Arrays>& results = results_[piece_number];
  for (size_t call = 0; call < piece.results.size(); ++call) {
    results.push_back(mirrored(piece.results[call]));
    for (size_t i = 0; i < columns && piece.compared && call > 0; ++i, ++next) {
      if (comparison[next].found_planted != planted_bit) {
        troubles_[piece_number] = "the kernel that compares vector widths missed the difference that was planted for it";
      }
      if (comparison[next].differs == 0) {
        results[call][i] = results[call - 1][i];
      } else {
        const Comparison& asked = chunk_.comparisons[next];
        read(asked.second, asked.second + asked.items * bytes_per_item);
      }
    }
  }
}

void Slot::start_judging(unsigned threads) {
  CL(clWaitForEvents)(1, last_read_.address());
  size_t blocks = 0;
  for (size_t i = 0; i < chunk_.pieces.size(); ++i) {
    const Piece& piece = chunk_.pieces[i];
    const std::vector<Column>& columns = problems_[piece.problem].signature().results;
    bool intact = is_intact_guard(mirror_ + chunk_.results_start);
    for (const Arrays& results : results_[i]) {
      const Arrays guards = advanced(results, columns, piece.blocks);
      intact &= std::all_of(guards.begin(), guards.begin() + columns.size(), is_intact_guard);
    }
    if (!intact) troubles_[i] = "a write went outside the results";
    blocks += piece.blocks;
  }
  threads = std::min<size_t>(threads, 1 + blocks / blocks_per_share);
  judging_ = std::async(std::launch::async, [this, threads] {
    parallel_for(shares_.size(), threads, [this](size_t i) { judge(shares_[i]); });
  });
}

void Slot::judge(Share& share) const {
  const Piece& piece = chunk_.pieces[share.piece];
  const Problem& problem = problems_[piece.problem];
  std::vector<Arrays> results;
  for (const Arrays& start : results_[share.piece]) {
    results.push_back(advanced(start, problem.signature().results, share.first_block));
  }
  std::optional<Arrays> operands;
  if (!piece.counted) operands = advanced(mirrored(piece.operands), problem.signature().operands, share.first_block);
  share.findings = judge_blocks(problem, piece.first_block + share.first_block, share.blocks, operands, results);
}

void Slot::finish(std::span<Findings> findings) {
  if (!judging_.valid()) return;
  judging_.get();
  for (const Share& share : shares_) {
    Findings& so_far = findings[chunk_.pieces[share.piece].problem];
    // Whatever was under way when enough had been seen is dropped, so that the first wrong value stays the first.
    if (so_far.has_seen_enough()) continue;
    so_far.merge(share.findings);
    so_far.trouble = troubles_[share.piece];
  }
}

}  // namespace clrun::builtins
