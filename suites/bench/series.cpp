#include "suites/bench/series.h"

#include <unistd.h>

#include <bit>

#include "core/util/limits.h"
#include "suites/bench/figure.h"

namespace clrun::bench {

Series::Series(Test& t)
    : t_(t),
      stripes_(t.device()),
      program_(t.shared("series", [&] { return stripes_.build(t, "bench/bandwidth.cl"); })),
      write_(t.kernel(program_, "write_series")),
      sum_(t.kernel(program_, "sum_words")),
      copy_(t.kernel(program_, "copy_words")) {
  advance();
}

size_t Series::largest_size() const {
  const Device& device = t_.device();
  const uint64_t memory = std::min(device.info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE), usable_memory_bytes());
  return std::bit_floor(std::min({Stripes::largest_buffer, device.max_allocation, memory / 8}));
}

size_t Series::size_past(size_t cache) const {
  constexpr size_t times_the_cache = 4;
  return std::min(std::bit_ceil(std::max(times_the_cache * cache, 2 * stripes_.block_bytes())), largest_size());
}

size_t Series::size_to_time(const std::function<double(size_t)>& seconds_at) const {
  // Drivers understate their caches, so only a very slow device stops short of the host's size.
  constexpr double slow_seconds = 0.1;
  const size_t past_claim = size_past(t_.device().info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE));
  const size_t least = grow_until(slow_seconds, past_claim, size_past_host_caches(), seconds_at);
  return grow_until(seconds_to_time, least, largest_size(), seconds_at);
}

size_t Series::size_past_host_caches() const {
  // Of the last level of cache, one thread has little more than this even where the whole is larger.
  constexpr size_t cache = size_t{64} << 20;
  return size_past(cache);
}

size_t Series::size_to_transfer() const {
  // On a CPU it is a memcpy, which goes round the caches only when it is about as large as all of them.
  const size_t all_caches = runs_items_in_turn(t_.device()) ? std::max(sysconf(_SC_LEVEL3_CACHE_SIZE), 0L) : 0;
  return std::max(size_past_host_caches(), std::min(std::bit_ceil(all_caches), largest_size()));
}

Handle<cl_mem> Series::allocate(size_t bytes, cl_mem_flags flags) const {
  return CL(clCreateBuffer)(t_.context(), CL_MEM_READ_WRITE | flags, bytes, nullptr);
}

void Series::advance() {
  first_ = t_.rng().any<cl_uint>();
  step_ = t_.rng().any<cl_uint>() | 1;
}

void Series::write(cl_mem data, size_t bytes) const { write_.run(stripes_.over(bytes), data, first_, step_); }

void Series::spoil(cl_mem data, size_t bytes) const { write_.run(stripes_.over(bytes), data, first_ + 1, step_); }

void Series::sum(cl_mem data, size_t bytes, size_t passes) {
  const Range range = stripes_.over(passes * bytes);
  if (sums_held_ < range.global[0]) {
    sums_held_ = range.global[0];
    sums_ = allocate(sums_held_ * sizeof(cl_uint));
  }
  sum_.run(range, data, sums_, static_cast<cl_uint>(bytes / stripes_.block_bytes()));
}

void Series::copy(cl_mem from, cl_mem to, size_t bytes) const { copy_.run(stripes_.over(bytes), from, to); }

void Series::check_sums(size_t bytes, size_t passes) const {
  const size_t items = stripes_.over(bytes).global[0];  // a power of two
  std::vector<cl_uint> sums(passes * items);
  CL(clEnqueueReadBuffer)
  (t_.queue(), sums_, CL_TRUE, 0, sums.size() * sizeof(cl_uint), sums.data(), 0, nullptr, nullptr);
  const size_t words = stripes_.vectors * stripes_.width;
  const size_t offsets = words * (stripes_.width - 1 + (stripes_.vectors - 1) * stripes_.group * stripes_.width) / 2;
  t_.expect_equal("sums", sums, [&](size_t item) {
    const size_t in_group = item & (stripes_.group - 1);
    const size_t start = ((item - in_group) & (items - 1)) * words + in_group * stripes_.width;
    return words * first_ + (words * start + offsets) * step_;
  });
}

void Series::check_on_device(cl_mem data, size_t bytes) {
  sum(data, bytes);
  check_sums(bytes);
}

void Series::write_on_host(std::span<cl_uint> words) const {
  cl_uint value = first_;
  for (const cl_uint step = step_; cl_uint & word : words) word = std::exchange(value, value + step);
}

void Series::check_on_host(std::span<const cl_uint> words) const {
  // One quick pass, since comparing word by word would take longer than the transfers.
  cl_uint wrong_bits = 0;
  cl_uint value = first_;
  for (const cl_uint word : words) wrong_bits |= word ^ std::exchange(value, value + step_);
  if (wrong_bits == 0) {
    t_.record(words.size(), {});
  } else {
    t_.expect_equal("words", words, [&](size_t i) { return first_ + i * step_; });
  }
}

}  // namespace clrun::bench
