// Faults that the generated kernels exist to catch. Each needs some shape of code, which the shrinker must keep.
#include <cstdlib>
#include <regex>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

FAULT("barriers-compiled-away") { prepend_to_sources("#undef barrier\n#define barrier(fences)"); }
FAULT("switch-is-refused") { replace_in_sources("switch (", "switch (undeclared + "); }

// It spares the steps of strided loops, which would never end.
FAULT("addition-assignment-subtracts") {
  edit_sources(
      [](const std::string& source) { return std::regex_replace(source, std::regex(R"( \+= (?!count\)))"), " -= "); });
}

FAULT("switch-crashes-compiler") {
  edit_sources([](std::string source) {
    if (source.find("switch (") != std::string::npos) std::abort();
    return source;
  });
}

}  // namespace
}  // namespace faulty
