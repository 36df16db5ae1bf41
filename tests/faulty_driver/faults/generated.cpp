// Faults that the generated kernels exist to catch. Each needs some shape of code, which the shrinker must keep.
#include <cstdlib>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

FAULT("barriers-compiled-away") { prepend_to_sources("#undef barrier\n#define barrier(fences)"); }
FAULT("addition-assignment-subtracts") { replace_in_sources(" += ", " -= "); }
FAULT("switch-is-refused") { replace_in_sources("switch (", "switch (undeclared + "); }

FAULT("switch-crashes-compiler") {
  edit_sources([](std::string source) {
    if (source.find("switch (") != std::string::npos) std::abort();
    return source;
  });
}

}  // namespace
}  // namespace faulty
