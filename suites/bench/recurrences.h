#pragma once

#include <CL/cl.h>

#include <functional>
#include <string>
#include <vector>

#include "core/testing/random.h"

namespace clrun::bench {

constexpr size_t steps_of_a_round = 1024;

// What a pair of chains in kernels/bench/arithmetic.cl computes. Each is exact, so the host knows every bit of it.
struct Recurrence {
  // Values are bit patterns.
  struct Pair {
    uint64_t x;
    uint64_t y;
  };

  std::string type;
  size_t size;                      // of the type
  cl_device_info native_width;      // the query
  std::string step;                 // OpenCL C: four multiply-adds on x and y
  std::vector<uint64_t> constants;  // m, a and b
  std::function<Pair(Random&)> start;
  std::function<Pair(Pair)> after_a_round;
};

// Counts up in small whole numbers, which are exact whether or not the device fuses the operations.
Recurrence counting_half();
Recurrence counting_float();
Recurrence counting_double();
Recurrence counting_mad24();

// Multiplies the chains by each other, so that no algebra shortens it.
Recurrence coupled_int();

// A chaotic map, in which every bit keeps changing and an error in the last one grows.
Recurrence chaotic_float(bool fused);
Recurrence chaotic_double();

}  // namespace clrun::bench
