// Faults that the runner must survive. Each strikes when a targeted kernel is launched.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

// `strike` returns the error of the launch, or CL_SUCCESS to let it go ahead.
void before_launch(cl_int (*strike)()) {
  static cl_int (*planted)() = strike;
  layer.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, auto... rest) {
    const cl_int code = is_targeted(kernel) ? planted() : CL_SUCCESS;
    return code != CL_SUCCESS ? code : driver.clEnqueueNDRangeKernel(queue, kernel, rest...);
  };
}

FAULT("crash") {
  before_launch([]() -> cl_int {
    std::puts("last words \x1b[2J\xff");
    std::signal(SIGSEGV, SIG_DFL);
    return std::raise(SIGSEGV);
  });
}

FAULT("exit") {
  before_launch([]() -> cl_int { std::exit(0); });
}

FAULT("hang") {
  before_launch([]() -> cl_int {
    while (true) pause();
  });
}

FAULT("noise") {
  before_launch([] {
    for (int i = 0; i < 100'000; ++i) std::puts(R"({"result": {"id": "basic/vectAdd/int", "status": "fail"}})");
    return CL_SUCCESS;
  });
}

FAULT("out-of-resources-once") {
  before_launch([] { return is_first_time() ? CL_OUT_OF_RESOURCES : CL_SUCCESS; });
}

FAULT("slow-build") {
  layer.clBuildProgram = [](auto... arguments) {
    sleep(2);
    return driver.clBuildProgram(arguments...);
  };
}

}  // namespace
}  // namespace faulty
