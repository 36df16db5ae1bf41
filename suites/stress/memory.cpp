// A memory test: each sweep fills every allocation with a pattern, plants a few errors, and has the device find them.
#include <bit>

#include "core/util/host.h"
#include "core/util/limits.h"
#include "core/util/text.h"
#include "suites/bench/figure.h"
#include "suites/bench/stripes.h"
#include "suites/stress/duration.h"
#include "suites/stress/patterns.h"

namespace clrun::stress {
namespace {

constexpr size_t words_planted = 4;
constexpr double gibibyte = 1 << 30;

size_t bytes_wanted(const Test& t) {
  const Device& device = t.device();
  const bool is_the_hosts =
      bench::runs_items_in_turn(device) || device.info<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
  // Several devices may share the host's memory with each other and with all else that runs there.
  const unsigned percent = t.settings().memory_percent.value_or(is_the_hosts ? 10 : 50);
  const uint64_t memory = device.info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  return (is_the_hosts ? std::min(memory, usable_memory_bytes()) : memory) / 100 * percent;
}

struct Sweep {
  const Pattern& pattern;
  cl_uint key;
  cl_uint invert;
};

class MemoryTest {
 public:
  explicit MemoryTest(Test& t)
      : t_(t),
        stripes_(t.device()),
        program_(stripes_.build(t, "stress/memory.cl", fmt::format("-DLOGGED={}", Log::capacity))),
        log_(CL(clCreateBuffer)(t.context(), CL_MEM_READ_WRITE, sizeof(Log), nullptr)) {
    allocate(bytes_wanted(t));
  }

  size_t bytes() const { return allocations_.size() * allocation_bytes_; }

  void run(const Sweep& sweep) {
    const auto scope = t_.scope("{}{} pattern", sweep.invert != 0 ? "inverted " : "", sweep.pattern.name);
    const Kernel fill = t_.kernel(program_, fmt::format("fill_{}", sweep.pattern.name));
    const Kernel check = t_.kernel(program_, fmt::format("check_{}", sweep.pattern.name));
    const Range range = stripes_.over(allocation_bytes_);
    Log log{};
    CL(clEnqueueWriteBuffer)(t_.queue(), log_, CL_TRUE, 0, sizeof log, &log, 0, nullptr, nullptr);
    for_each_allocation([&](cl_uint i) { return fill.run(range, allocations_[i], key_of(sweep, i), sweep.invert); });
    const std::vector<WrongWord> planted = plant(sweep);
    for_each_allocation(
        [&](cl_uint i) { return check.run(range, allocations_[i], key_of(sweep, i), sweep.invert, log_, i); });
    CL(clEnqueueReadBuffer)(t_.queue(), log_, CL_TRUE, 0, sizeof log, &log, 0, nullptr, nullptr);
    judge(sweep, planted, log);
  }

 private:
  void allocate(size_t wanted) {
    constexpr size_t fewest = 4;
    constexpr size_t largest = size_t{1} << 31;
    const size_t most = std::min<size_t>(largest, t_.device().max_allocation) - stripes_.block_bytes();
    const size_t count = std::max(fewest, (wanted + most - 1) / most);
    allocation_bytes_ = stripes_.whole_blocks(wanted / count) + stripes_.block_bytes();
    const Kernel touch = t_.kernel(program_, "fill_address");
    try {
      while (allocations_.size() < count) {
        auto allocation = CL(clCreateBuffer)(t_.context(), CL_MEM_READ_WRITE, allocation_bytes_, nullptr);
        // A driver may put off finding the memory until it is used.
        touch.run(stripes_.over(allocation_bytes_), allocation, cl_uint{0}, cl_uint{0});
        CL(clFinish)(t_.queue());
        allocations_.push_back(std::move(allocation));
      }
    } catch (const ClError& error) {
      if (!error.is_out_of_resources() || allocations_.empty()) throw;
      t_.warn(fmt::format("only {:.1f} of {:.1f} GiB could be had, so other programs may be using the device: {}",
                          bytes() / gibibyte, wanted / gibibyte, error.what()));
    }
  }

  // One launch stays queued, so that the device is never idle and no wait outlasts the time limit.
  void for_each_allocation(const std::function<Event(cl_uint)>& launch) const {
    Event earlier;
    for (cl_uint i = 0; i < allocations_.size(); ++i) {
      const Event done = std::exchange(earlier, launch(i));
      CL(clFlush)(t_.queue());
      if (done != nullptr) CL(clWaitForEvents)(1, done.address());
    }
  }

  // Numbers the words of all allocations in a row. Past 2^32 of them, the odd term still tells their places apart.
  cl_uint key_of(const Sweep& sweep, size_t allocation) const { return sweep.key + allocation * (words() + 1); }
  size_t words() const { return allocation_bytes_ / sizeof(cl_uint); }

  cl_uint right_value(const Sweep& sweep, const WrongWord& place) const {
    return sweep.pattern.value(place.word + key_of(sweep, place.allocation)) ^ sweep.invert;
  }

  std::vector<WrongWord> plant(const Sweep& sweep) {
    std::vector<WrongWord> planted(words_planted);
    for (size_t i = 0; i < planted.size(); ++i) {
      WrongWord& wrong = planted[i];
      wrong.allocation = t_.rng().below(allocations_.size());
      wrong.word = t_.rng().below(words() / words_planted) * words_planted + i;
      wrong.value = right_value(sweep, wrong) ^ (cl_uint{1} << t_.rng().below(32));
      CL(clEnqueueWriteBuffer)
      (t_.queue(), allocations_[wrong.allocation], CL_TRUE, wrong.word * sizeof(cl_uint), sizeof(cl_uint), &wrong.value,
       0, nullptr, nullptr);
    }
    return planted;
  }

  std::string place_of(size_t allocation, size_t word) const {
    return fmt::format("byte {:#x} of allocation {}", word * sizeof(cl_uint), allocation);
  }

  std::string describe(const Sweep& sweep, const WrongWord& wrong) const {
    const cl_uint right = right_value(sweep, wrong);
    std::string text = fmt::format("{} is {:#010x}, expected {:#010x}: bits {:#010x} differ",
                                   place_of(wrong.allocation, wrong.word), wrong.value, right, wrong.value ^ right);
    // One wrong bit also spells another address, but is far likelier to be just that.
    if (&sweep.pattern != &patterns.front() || std::has_single_bit(wrong.value ^ right)) return text;
    // Past 16 GiB a value fits several places, and the nearest is the likeliest.
    for (size_t i = 0; i < allocations_.size(); ++i) {
      const size_t allocation = (wrong.allocation + i) % allocations_.size();
      const cl_uint word = (wrong.value ^ sweep.invert) * address_factor_inverse - key_of(sweep, allocation);
      if (word < words()) return text + ", and it holds what was written to " + place_of(allocation, word);
    }
    return text;
  }

  void judge(const Sweep& sweep, std::vector<WrongWord> planted, const Log& log) {
    constexpr size_t places_named = 8;
    std::vector<WrongWord> found(log.first.begin(),
                                 log.first.begin() + std::min<size_t>(log.wrong_words, Log::capacity));
    std::sort(found.begin(), found.end());
    std::erase_if(found, [&](const WrongWord& wrong) { return std::erase(planted, wrong) > 0; });
    Mismatches mismatches;
    if (!found.empty()) {
      std::vector<std::string> others;
      cl_uint bits = log.wrong_words > Log::capacity ? log.wrong_bits : 0;
      for (const WrongWord& wrong : found) {
        bits |= wrong.value ^ right_value(sweep, wrong);
        if (&wrong != &found.front()) others.push_back(place_of(wrong.allocation, wrong.word));
      }
      mismatches = {std::max(found.size(), log.wrong_words - std::min<size_t>(log.wrong_words, words_planted)),
                    describe(sweep, found.front())};
      if (!others.empty()) {
        mismatches.first += fmt::format("; also {}; in all, bits {:#010x}", list_some(others, places_named), bits);
      }
    }
    if (!t_.record(bytes() / sizeof(cl_uint), mismatches)) return;
    t_.expect(planted.empty(), "the device missed {} of the {} errors that were planted", planted.size(),
              words_planted);
    t_.expect_value<size_t>("the number of blocks read", log.blocks_read, bytes() / stripes_.block_bytes());
  }

  Test& t_;
  bench::Stripes stripes_;
  Handle<cl_program> program_;
  Handle<cl_mem> log_;
  size_t allocation_bytes_ = 0;
  std::vector<Handle<cl_mem>> allocations_;
};

CLRUN_TEST("stress/memory", api_spec("_fundamental_memory_regions"), .cost = 10, .exclusive = true,
           .only_when_named = true) {
  MemoryTest memory(t);
  std::vector<double> rates;
  const double start = monotonic_seconds();
  size_t passes = 0;
  for (; !t.failed() && (passes == 0 || monotonic_seconds() - start < duration_of(t)); ++passes) {
    for (const Pattern& pattern : patterns) {
      const auto key = t.rng().any<cl_uint>();
      for (const cl_uint invert : {0U, ~0U}) {
        if (t.failed()) return;
        rates.push_back(2 * memory.bytes() / bench::seconds_for(t, [&] { memory.run({pattern, key, invert}); }) / 1e9);
      }
    }
  }
  t.measure(bench::median_of("rate", "GB/s", rates));
  const auto whole = t.device().info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  t.measure({"covered", "%", 100.0 * memory.bytes() / whole});
  const bool corrects = t.device().info<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT) != 0;
  t.note(fmt::format(
      "{} over {:.2f} GiB{}", passes == 1 ? "1 pass" : fmt::format("{} passes", passes), memory.bytes() / gibibyte,
      corrects ? "; error correction hides single-bit faults, so read the device's own counters too" : ""));
}

}  // namespace
}  // namespace clrun::stress
