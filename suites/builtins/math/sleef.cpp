#include "suites/builtins/math/sleef.h"

namespace clrun::builtins::sleef {

using Double2 [[gnu::vector_size(16), gnu::may_alias]] = double;
using Double4 [[gnu::vector_size(32), gnu::may_alias]] = double;
using Double8 [[gnu::vector_size(64), gnu::may_alias]] = double;

// NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming)

// A call that passes wide vectors has to be compiled for them.
#define CLRUN_DEFINE_APPLY(lanes, attribute)                                                                           \
  template <class Function, class... Operands>                                                                         \
  attribute void apply_by_##lanes(Function* function, Lanes<double>& out, const Operands&... operands) {               \
    for (size_t i = 0; i < block_size; i += lanes) {                                                                   \
      *reinterpret_cast<Double##lanes*>(&out[i]) = function(*reinterpret_cast<const Double##lanes*>(&operands[i])...); \
    }                                                                                                                  \
  }

CLRUN_DEFINE_APPLY(2, )

// Clang passes wide vectors in registers only when the whole file is compiled for them.
#if defined(__x86_64__) && !defined(__clang__)
CLRUN_DEFINE_APPLY(4, [[gnu::target("avx2")]])
CLRUN_DEFINE_APPLY(8, [[gnu::target("avx512f")]])
#define CLRUN_APPLY(name, accuracy, ...)                                                \
  if (has_avx512) return apply_by_8(Sleef_##name##d8_##accuracy##avx512f, __VA_ARGS__); \
  if (has_avx2) return apply_by_4(Sleef_##name##d4_##accuracy##avx2, __VA_ARGS__);      \
  apply_by_2(Sleef_##name##d2_##accuracy, __VA_ARGS__)
#else
#define CLRUN_APPLY(name, accuracy, ...) apply_by_2(Sleef_##name##d2_##accuracy, __VA_ARGS__)
#endif

// sleef.h declares the wide functions only when the whole file is compiled for them.
#define CLRUN_DEFINE_UNARY(name, accuracy)                          \
  extern "C" Double2 Sleef_##name##d2_##accuracy(Double2);          \
  extern "C" Double4 Sleef_##name##d4_##accuracy##avx2(Double4);    \
  extern "C" Double8 Sleef_##name##d8_##accuracy##avx512f(Double8); \
  void name(const Lanes<double>& x, Lanes<double>& out) { CLRUN_APPLY(name, accuracy, out, x); }

#define CLRUN_DEFINE_BINARY(name, accuracy)                                       \
  extern "C" Double2 Sleef_##name##d2_##accuracy(Double2, Double2);               \
  extern "C" Double4 Sleef_##name##d4_##accuracy##avx2(Double4, Double4);         \
  extern "C" Double8 Sleef_##name##d8_##accuracy##avx512f(Double8, Double8);      \
  void name(const Lanes<double>& x, const Lanes<double>& y, Lanes<double>& out) { \
    CLRUN_APPLY(name, accuracy, out, x, y);                                       \
  }

CLRUN_SLEEF_UNARY(CLRUN_DEFINE_UNARY)
CLRUN_SLEEF_BINARY(CLRUN_DEFINE_BINARY)

namespace rough {
#define CLRUN_DEFINE_ROUGH(name) CLRUN_DEFINE_UNARY(name, u35)
CLRUN_SLEEF_ROUGH(CLRUN_DEFINE_ROUGH)
}  // namespace rough

// NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming)

}  // namespace clrun::builtins::sleef
