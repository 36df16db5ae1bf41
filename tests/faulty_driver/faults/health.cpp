// Faults of the hardware, for stress/ and bench.
#include <string_view>
#include <vector>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

constexpr size_t faulty_allocation = 2;
constexpr size_t faulty_byte = 0x1234c;

// The last value of argument 0, which is where these kernels write.
cl_mem& target() {
  static cl_mem memory = nullptr;
  return memory;
}

void after_launches_of(std::string_view prefix, void (*spoil)(cl_command_queue queue)) {
  static const std::string_view wanted = prefix;
  static auto* planted = spoil;
  layer.clSetKernelArg = [](cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    if (index == 0 && size == sizeof(cl_mem)) target() = *static_cast<const cl_mem*>(value);
    return driver.clSetKernelArg(kernel, index, size, value);
  };
  layer.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, auto... rest) {
    const cl_int code = driver.clEnqueueNDRangeKernel(queue, kernel, rest...);
    if (name_of(kernel).starts_with(wanted)) planted(queue);
    return code;
  };
}

// Allocations are numbered in the order of their first use.
bool targets_faulty_allocation() {
  static std::vector<cl_mem> used;
  if (used.size() <= faulty_allocation) used.push_back(target());
  return used.size() > faulty_allocation && used.back() == target();
}

cl_uint peek(cl_command_queue queue, size_t byte) {
  cl_uint word = 0;
  driver.clEnqueueReadBuffer(queue, target(), CL_TRUE, byte, sizeof word, &word, 0, nullptr, nullptr);
  return word;
}

void poke(cl_command_queue queue, size_t byte, cl_uint word) {
  driver.clEnqueueWriteBuffer(queue, target(), CL_TRUE, byte, sizeof word, &word, 0, nullptr, nullptr);
}

FAULT("stuck-bit") {
  after_launches_of("fill_", [](cl_command_queue queue) {
    if (targets_faulty_allocation()) poke(queue, faulty_byte, peek(queue, faulty_byte) | 0x400);
  });
}

FAULT("aliased-address") {
  after_launches_of("fill_", [](cl_command_queue queue) {
    if (targets_faulty_allocation()) poke(queue, faulty_byte, peek(queue, faulty_byte | 0x20000));
  });
}

FAULT("rare-flipped-bit") {
  after_launches_of("fill_random", [](cl_command_queue queue) {
    if (targets_faulty_allocation() && is_first_time()) poke(queue, faulty_byte, peek(queue, faulty_byte) ^ 0x80);
  });
}

FAULT("memory-check-is-blind") { replace_in_sources("differ(values, right)", "false"); }

FAULT("rare-wrong-product") {
  after_launches_of("multiply_add", [](cl_command_queue queue) {
    static int launches = 0;
    if (++launches == 30) poke(queue, 0, peek(queue, 0) ^ 1);
  });
}

FAULT("work-optimised-away") { replace_in_sources("step < STEPS", "step < STEPS - 16"); }

}  // namespace
}  // namespace faulty
