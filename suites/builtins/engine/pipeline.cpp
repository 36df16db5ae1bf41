#include "suites/builtins/engine/pipeline.h"

#include <map>

#include "suites/builtins/engine/slot.h"

namespace clrun::builtins {
namespace {

// Some compilers charge by the kernel, and others by the square of a kernel's size.
constexpr size_t calls_per_kernel = 32;

constexpr size_t mebibyte = 1 << 20;
constexpr size_t room_for_tables = mebibyte / 8;

// A CPU works best on what fits its caches, and a GPU on few, large launches and transfers.
size_t chunk_bytes(const Test& t) {
  const bool is_cpu = (t.device().info<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
  const size_t for_gpu =
      std::clamp<size_t>(t.device().info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE) / mebibyte / 256, 16, 160);
  return std::min<size_t>(t.by_level<size_t>(4, 16, is_cpu ? 16 : for_gpu) * mebibyte, t.device().max_allocation / 2);
}

// The same for every launch, since some drivers compile a kernel again for each size.
size_t group_size(const Device& device) {
  return std::min<size_t>(64, device.info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE) / 2 / scratch_bytes);
}

class Pipeline {
 public:
  Pipeline(Test& t, std::span<const Problem> problems)
      : problems_(problems),
        chunk_bytes_(chunk_bytes(t)),
        findings_(problems.size()),
        shop_{t, problems, chunk_bytes_ + room_for_tables, t.new_queue(0), Crew(t.settings().jobs)} {}

  // Runs the problems with these numbers, whose calls are those of the kernel.
  void run(const Kernel& kernel, std::span<const size_t> numbers) {
    const size_t group = kernel.largest_group(group_size(shop_.test.device()));
    std::vector<Piece> pieces;
    size_t room = chunk_bytes_;
    const auto submit_pieces = [&] {
      submit(Chunk(std::exchange(pieces, {}), problems_, group), kernel, group);
      room = chunk_bytes_;
    };
    uint32_t first_call = 0;
    for (const size_t number : numbers) {
      const Inputs& inputs = problems_[number].inputs;
      const size_t block_bytes = bytes_per_block(problems_[number]);
      for (uint64_t block = 0; block < inputs.blocks() && !findings_[number].has_seen_enough();) {
        if (room < block_bytes && !pieces.empty()) submit_pieces();
        const bool counted = block >= inputs.first_counted_block();
        const uint64_t end = counted ? inputs.blocks() : inputs.first_counted_block();
        const size_t blocks = std::clamp<uint64_t>(room / block_bytes, 1, end - block);
        pieces.push_back({number, first_call, block, blocks, counted});
        room -= std::min(room, blocks * block_bytes);
        block += blocks;
      }
      first_call += problems_[number].calls.size();
    }
    if (!pieces.empty()) submit_pieces();
  }

  std::vector<Findings> finish() {
    for (size_t i = 0; i < slots_.size(); ++i) {
      slots_[turn_++ % slots_.size()].finish(findings_);
      advance(nullptr);
    }
    return std::move(findings_);
  }

 private:
  void submit(Chunk chunk, const Kernel& kernel, size_t group) {
    Slot& slot = slots_[turn_++ % slots_.size()];
    slot.finish(findings_);
    slot.make_inputs(std::move(chunk));
    slot.enqueue(kernel, group);
    advance(&slot);
  }

  // Moves the chunks that are under way one step on.
  void advance(Slot* newest) {
    if (in_transit_ != nullptr) in_transit_->start_judging(findings_);
    if (on_device_ != nullptr) on_device_->request_results();
    in_transit_ = std::exchange(on_device_, newest);
  }

  std::span<const Problem> problems_;
  size_t chunk_bytes_;
  std::vector<Findings> findings_;
  Workshop shop_;
  std::array<Slot, 4> slots_{Slot(shop_), Slot(shop_), Slot(shop_), Slot(shop_)};
  size_t turn_ = 0;
  Slot* on_device_ = nullptr;
  Slot* in_transit_ = nullptr;
};

// The numbers of the problems in each kernel, for each set of compiler options.
std::map<std::string, std::vector<std::vector<size_t>>> arrange(std::span<const Problem> problems) {
  std::map<std::string, std::vector<std::vector<size_t>>> programs;
  std::map<std::string, size_t> calls_in_last_kernel;
  for (size_t i = 0; i < problems.size(); ++i) {
    auto& kernels = programs[problems[i].options];
    size_t& calls = calls_in_last_kernel[problems[i].options];
    if (kernels.empty() || calls + problems[i].calls.size() > calls_per_kernel) {
      kernels.emplace_back();
      calls = 0;
    }
    kernels.back().push_back(i);
    calls += problems[i].calls.size();
  }
  return programs;
}

}  // namespace

std::vector<Findings> solve(Test& t, std::span<const Problem> problems) {
  const auto kernel_name = [](size_t number) { return fmt::format("builtins_{}", number); };
  std::vector<Handle<cl_program>> programs;
  std::vector<Kernel> kernels;
  Pipeline pipeline(t, problems);
  for (const auto& [options, arrangement] : arrange(problems)) {
    std::string source = source_prelude();
    for (size_t i = 0; i < arrangement.size(); ++i) {
      std::vector<const Problem*> members;
      for (const size_t number : arrangement[i]) members.push_back(&problems[number]);
      source += kernel_with_calls(kernel_name(i), members, group_size(t.device()));
    }
    programs.push_back(t.build(source, options));
    for (size_t i = 0; i < arrangement.size(); ++i) {
      pipeline.run(kernels.emplace_back(t.kernel(programs.back(), kernel_name(i))), arrangement[i]);
    }
  }
  return pipeline.finish();
}

}  // namespace clrun::builtins
