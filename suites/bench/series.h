#pragma once

#include <span>

#include "suites/bench/stripes.h"

namespace clrun::bench {

// Buffers whose word i is first + i * step. The host knows any sum of them without reading them, so a launch over
// gigabytes is checked in milliseconds.
class Series {
 public:
  explicit Series(Test& t);

  // The size at which `seconds_at` is long enough to time, and well past the device's cache.
  size_t size_to_time(const std::function<double(size_t)>& seconds_at) const;
  size_t size_to_transfer() const;
  Handle<cl_mem> allocate(size_t bytes, cl_mem_flags flags = 0) const;

  // From now on a new series is the right one, so that stale data is wrong.
  void advance();

  // These enqueue a launch.
  void write(cl_mem data, size_t bytes) const;
  void spoil(cl_mem data, size_t bytes) const;
  void sum(cl_mem data, size_t bytes, size_t passes = 1);
  void copy(cl_mem from, cl_mem to, size_t bytes) const;

  void check_sums(size_t bytes, size_t passes = 1) const;
  void check_on_device(cl_mem data, size_t bytes);

  void write_on_host(std::span<cl_uint> words) const;
  void check_on_host(std::span<const cl_uint> words) const;

 private:
  size_t largest_size() const;
  size_t size_past(size_t cache) const;
  size_t size_past_host_caches() const;

  Test& t_;
  Stripes stripes_;
  cl_program program_;
  Kernel write_;
  Kernel sum_;
  Kernel copy_;
  Handle<cl_mem> sums_;
  size_t sums_held_ = 0;
  cl_uint first_ = 0;
  cl_uint step_ = 1;
};

}  // namespace clrun::bench
