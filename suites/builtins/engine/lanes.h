#pragma once

#include <array>
#include <cstddef>

namespace clrun::builtins {

// Cases are made and judged in blocks. Every vector width divides one, and a few arrays of them fit the L1 cache.
constexpr size_t block_size = 384;

template <class T>
struct alignas(64) Lanes : std::array<T, block_size> {};

// As && and ||, without the branches that keep a loop from being vectorised.
template <class... Conditions>
constexpr bool all_hold(Conditions... conditions) {
  return (conditions & ...);
}
template <class... Conditions>
constexpr bool any_holds(Conditions... conditions) {
  return (conditions | ...);
}

#ifdef __x86_64__

inline const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
inline const bool has_avx512 =
    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");

template <class Body>
[[gnu::target("avx512dq,avx512bw,avx512vl,fma"), gnu::flatten]] auto run_with_avx512(Body body) {
  return body();
}

template <class Body>
[[gnu::target("avx2,fma"), gnu::flatten]] auto run_with_avx2(Body body) {
  return body();
}

#endif

// Compiles `body` for each set of vector instructions, and runs the best that this processor has.
template <class Body>
auto vectorised(Body body) {
#ifdef __x86_64__
  if (has_avx512) return run_with_avx512(body);
  if (has_avx2) return run_with_avx2(body);
#endif
  return body();
}

// The number of lanes for which `holds_at` does. `Count` should be as wide as the values that it looks at.
template <class Count, class Function>
size_t count_lanes(Function holds_at) {
  return vectorised([holds_at] {
    Count count = 0;
    for (size_t i = 0; i < block_size; ++i) count += holds_at(i) ? 1 : 0;
    return count;
  });
}

// Sets out[i] to value_at(i). That should capture numbers by value, which lets them stay in registers.
template <class T, class Function>
void fill_lanes(Lanes<T>& out, Function value_at) {
  vectorised([&out, value_at] {
    const Function local = value_at;
    T* __restrict values = out.data();
#ifndef __clang__
#pragma GCC ivdep
#endif
    for (size_t i = 0; i < block_size; ++i) values[i] = local(i);
  });
}

}  // namespace clrun::builtins
