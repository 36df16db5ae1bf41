#include "suites/bench/recurrences.h"

#include <CL/cl_half.h>

#include <bit>
#include <cmath>

namespace clrun::bench {
namespace {

using Pair = Recurrence::Pair;

template <class Real>
using BitsOf = std::conditional_t<sizeof(Real) == sizeof(uint32_t), uint32_t, uint64_t>;

template <class Real>
uint64_t bits_of(Real value) {
  return std::bit_cast<BitsOf<Real>>(value);
}

template <class Real>
Real real_of(uint64_t bits) {
  return std::bit_cast<Real>(static_cast<BitsOf<Real>>(bits));
}

// With m = -1 and b = a + 1, a step adds one. A half holds whole numbers up to 2048.
Recurrence counting(Recurrence kind, uint64_t (*encode)(int), int (*decode)(uint64_t)) {
  constexpr int largest_start = 1000;
  kind.constants = {encode(-1), encode(-2), encode(-1)};
  kind.start = [=](Random& random) {
    return Pair{encode(random.between(1, largest_start)), encode(random.between(1, largest_start))};
  };
  kind.after_a_round = [=](Pair pair) {
    return Pair{encode(decode(pair.x) + steps_of_a_round), encode(decode(pair.y) + steps_of_a_round)};
  };
  return kind;
}

constexpr const char* counting_step = "x = x * m + a; y = y * m + a; x = x * m + b; y = y * m + b;";

template <class Real>
Recurrence counting_real(const char* type, cl_device_info native_width) {
  return counting(
      {type, sizeof(Real), native_width, counting_step}, [](int value) { return bits_of<Real>(value); },
      [](uint64_t bits) { return static_cast<int>(real_of<Real>(bits)); });
}

// x * x + c stays within (-2, 2), and never comes near a denormal.
template <class Real>
Recurrence chaotic(const char* type, cl_device_info native_width, bool fused) {
  static constexpr Real a = -1.9;
  static constexpr Real b = -1.95;
  const std::string half_step = fused ? "x = fma(x, x, a); y = fma(y, y, b);"
                                      : "{ _Pragma(\"OPENCL FP_CONTRACT OFF\") x = x * x + a; y = y * y + b; }";
  const auto next = [fused](Real value, Real term) {
    return fused ? std::fma(value, value, term) : value * value + term;
  };
  return {type,
          sizeof(Real),
          native_width,
          half_step + half_step,
          {0, bits_of(a), bits_of(b)},
          [](Random& random) {
            return Pair{bits_of(random.between<Real>(0.5, 1.5)), bits_of(random.between<Real>(0.5, 1.5))};
          },
          [next](Pair pair) {
            Real x = real_of<Real>(pair.x);
            Real y = real_of<Real>(pair.y);
            for (size_t i = 0; i < 2 * steps_of_a_round; ++i) {
              x = next(x, a);
              y = next(y, b);
            }
            return Pair{bits_of(x), bits_of(y)};
          }};
}

}  // namespace

Recurrence counting_half() {
  return counting(
      {"half", sizeof(cl_half), CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, counting_step},
      [](int value) -> uint64_t { return cl_half_from_float(value, CL_HALF_RTE); },
      [](uint64_t bits) { return static_cast<int>(cl_half_to_float(bits)); });
}

Recurrence counting_float() { return counting_real<float>("float", CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT); }
Recurrence counting_double() { return counting_real<double>("double", CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE); }

Recurrence counting_mad24() {
  return counting(
      {"int", sizeof(cl_int), CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
       "x = mad24(x, m, a); y = mad24(y, m, a); x = mad24(x, m, b); y = mad24(y, m, b);"},
      [](int value) -> uint64_t { return static_cast<cl_uint>(value); },
      [](uint64_t bits) { return static_cast<int>(bits); });
}

// Odd values and even terms keep every step reversible, so a step that is lost always shows.
Recurrence coupled_int() {
  static constexpr cl_uint a = 0x9e3779ba;
  static constexpr cl_uint b = 0x85ebca6c;
  return {"uint",
          sizeof(cl_uint),
          CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
          "x = x * y + a; y = y * x + b; x = x * y + a; y = y * x + b;",
          {0, a, b},
          [](Random& random) {
            return Pair{random.any<cl_uint>() | 1, random.any<cl_uint>() | 1};
          },
          [](Pair pair) {
            cl_uint x = pair.x;
            cl_uint y = pair.y;
            for (size_t i = 0; i < 2 * steps_of_a_round; ++i) {
              x = x * y + a;
              y = y * x + b;
            }
            return Pair{x, y};
          }};
}

Recurrence chaotic_float(bool fused) { return chaotic<float>("float", CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, fused); }
Recurrence chaotic_double() { return chaotic<double>("double", CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, true); }

}  // namespace clrun::bench
