#pragma once

#include <string>
#include <vector>

#include "core/model/settings.h"
#include "core/testing/random.h"
#include "suites/builtins/engine/types.h"

namespace clrun {
struct Device;
}

namespace clrun::builtins {

// How a device computes with one floating-point type.
struct Arithmetic {
  bool flushes = false;
  bool finite_only = false;
  Rounding rounding = Rounding::nearest;
};

// What a device claims that bears on built-in functions. The defaults are those of a desktop device.
struct Claims {
  static Claims of(const Device& device);

  Arithmetic arithmetic(const Type& type) const;

  bool embedded = false;
  bool generic_pointers = false;
  std::string newest_language;  // the compiler option
  std::array<Arithmetic, floating_types.size()> floating;
  bool must_saturate_nan = true;  // before OpenCL 3.1, NaN only "should" become 0
};

struct SampleSizes {
  uint64_t quick = 2 * block_size;
  uint64_t standard = 1 << 16;
  uint64_t full = 1 << 28;
};

// All that a test's problems depend on.
struct Setting {
  Claims claims;
  Level level;
  Random random;

  uint64_t pick(const SampleSizes& sizes) const {
    return level == Level::quick ? sizes.quick : level == Level::standard ? sizes.standard : sizes.full;
  }

  // All of them, but at `quick` the scalar and one vector, which differs from test to test and from seed to seed.
  std::vector<unsigned> widths(std::vector<unsigned> candidates);
};

inline const std::vector<unsigned> all_widths = {1, 2, 3, 4, 8, 16};
inline const std::vector<unsigned> vector_widths = {2, 3, 4, 8, 16};

}  // namespace clrun::builtins
