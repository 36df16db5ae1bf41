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

// As a driver does that compiles the whole program only when one of its kernels is made.
FAULT("switch-crashes-every-kernel") {
  static bool has_switch = false;
  edit_sources([](std::string source) {
    has_switch = source.find("switch (") != std::string::npos;
    return source;
  });
  layer.clCreateKernel = [](cl_program program, const char* name, cl_int* code) {
    if (has_switch) std::abort();
    return driver.clCreateKernel(program, name, code);
  };
}

}  // namespace
}  // namespace faulty
