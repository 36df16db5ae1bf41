#pragma once

#include <future>

#include "core/testing/test.h"
#include "suites/builtins/engine/chunk.h"

namespace clrun::builtins {

// A buffer on the device and its mirror on the host, which take one chunk after another through these steps in order.
class Slot {
 public:
  Slot() = default;
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot();

  void make_inputs(Test& t, Chunk chunk, std::span<const Problem> problems, size_t usual_size);
  void enqueue(Test& t, const Kernel& kernel, size_t group);

  // Waits for the device, and enqueues the reading of results that differ from those of the call before.
  void request_differences();

  // Waits for those, and starts to judge on other threads.
  void start_judging(unsigned threads);

  // Waits for the judges, and adds to the findings of each problem. Does nothing if the slot is idle.
  void finish(std::span<Findings> findings);

 private:
  // What one thread makes or judges at a time.
  struct Share {
    size_t piece;
    size_t first_block;  // within the piece
    size_t blocks;
    Findings findings;
  };

  void reserve(Test& t, size_t size);
  void unmap();
  void poison_results(const Device& device);
  void read(size_t start, size_t end);
  void trace_results(size_t piece_number);
  void judge(Share& share) const;
  Arrays mirrored(std::span<const uint32_t> offsets) const;

  cl_command_queue queue_ = nullptr;
  Handle<cl_mem> buffer_;
  Handle<cl_mem> pinned_;
  std::byte* mirror_ = nullptr;
  size_t capacity_ = 0;

  Chunk chunk_;
  std::span<const Problem> problems_;
  std::vector<Share> shares_;
  std::vector<std::vector<Arrays>> results_;  // of each piece and call
  std::vector<std::string> troubles_;         // of each piece
  Event last_read_;
  std::future<void> judging_;
};

}  // namespace clrun::builtins
