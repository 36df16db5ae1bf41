#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/testing/kernel.h"

namespace clrun {

using Bytes = std::vector<std::byte>;

// The bytes of a vector, an array or a span.
template <class Values>
Bytes bytes_of(const Values& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {bytes.begin(), bytes.end()};
}

// How far a result may be from the expected value. With neither set, it must be equal. Any NaN equals any other.
struct Tolerance {
  double ulps = 0;
  double absolute = 0;  // piglit's own runner does not enforce this one for floating-point values, so prefer `ulps`
};

struct CaseArgument {
  enum class Kind { buffer, value, local };

  Kind kind = Kind::buffer;
  std::string type;  // of the value, or of a buffer's elements: "uint", "float4". Three lanes take the room of four
  Bytes input;       // none for a buffer that the kernel only writes
  Bytes expected;    // none for one that is not checked
  Tolerance tolerance;
  size_t local_bytes = 0;
};

// One launch that goes wrong, as plain data. `clrun repro` writes it as a kernel test file.
struct KernelCase {
  std::string source;  // functions and macros that the kernel does not use are dropped
  std::string kernel;
  std::string build_options;
  std::string extensions;  // that it needs, with spaces between
  Range range;
  std::vector<CaseArgument> arguments;
};

}  // namespace clrun
