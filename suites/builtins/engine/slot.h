#pragma once

#include "core/testing/test.h"
#include "suites/builtins/engine/chunk.h"
#include "suites/builtins/engine/crew.h"
#include "suites/builtins/engine/pinned.h"

namespace clrun::builtins {

// What the slots of one pipeline share.
struct Workshop {
  Test& test;
  std::span<const Problem> problems;
  size_t slot_bytes;                   // enough for nearly every chunk
  Handle<cl_command_queue> transfers;  // a queue of their own lets results travel while the device computes
  Crew crew;
};

// A buffer on the device and its mirror on the host, which take one chunk after another through these steps in order.
class Slot {
 public:
  explicit Slot(Workshop& shop) : shop_(shop), queue_(shop.test.queue()), mirror_(shop.test), differing_(shop.test) {}
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot();

  void make_inputs(Chunk chunk);
  void enqueue(const Kernel& kernel, size_t group);

  // Waits for the device, and enqueues the reading of results, but for those that equal the ones of the call before.
  void request_results();

  // Waits for those, and starts to judge on other threads.
  void start_judging(std::span<const Findings> so_far);

  // Waits for the judges, and adds to the findings of each problem. Does nothing if the slot is idle.
  void finish(std::span<Findings> findings);

 private:
  // What one thread makes or judges at a time.
  struct Share {
    size_t piece;
    size_t first_block;  // within the piece
    size_t blocks;
    double worst_so_far = 0;
    Findings findings;
  };

  void upload(size_t group);
  void fill(size_t start, size_t bytes, cl_uint first, cl_uint step, size_t group);
  const Kernel& support_kernel(const std::string& name);
  void read(cl_command_queue queue, size_t start, size_t end);
  void trace_results(size_t piece_number);
  void judge(Share& share) const;
  std::byte* mirrored(size_t offset) const;
  Arrays mirrored(std::span<const uint32_t> offsets) const;

  Workshop& shop_;
  cl_command_queue queue_;
  std::map<std::string, Kernel> support_kernels_;
  Handle<cl_mem> buffer_;
  size_t capacity_ = 0;
  PinnedMemory mirror_;     // of the buffer up to the end of what is always read back
  PinnedMemory differing_;  // of the other results, once one of them is needed

  Chunk chunk_;
  std::vector<Share> shares_;
  std::vector<std::vector<Arrays>> results_;  // of each piece and call
  std::vector<std::string> troubles_;         // of each piece
  Event last_read_;
  std::future<void> judging_;
};

}  // namespace clrun::builtins
