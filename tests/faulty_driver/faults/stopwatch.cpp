// No fault: adds the nanoseconds spent inside the driver to the 8 bytes of the file that CLRUN_FAULT_MARK names.
// benchmarks/kernel_files.py tells clrun's time from the driver's with it.
#include <fcntl.h>
#include <sys/mman.h>

#include <atomic>
#include <chrono>
#include <cstdlib>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

std::atomic<int64_t>* driver_nanoseconds;

template <auto... Calls>
void time_calls() {
  if constexpr (sizeof...(Calls) > 1) {
    (time_calls<Calls>(), ...);
  } else {
    constexpr auto call = (Calls, ...);
    layer.*call = [](auto... arguments) {
      const auto start = std::chrono::steady_clock::now();
      const auto result = (driver.*call)(arguments...);
      *driver_nanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
      return result;
    };
  }
}

FAULT("stopwatch") {
  const int file = open(std::getenv("CLRUN_FAULT_MARK"), O_RDWR | O_CLOEXEC);
  driver_nanoseconds =
      static_cast<std::atomic<int64_t>*>(mmap(nullptr, 8, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0));
  using Table = cl_icd_dispatch;
  time_calls<&Table::clGetDeviceIDs, &Table::clCreateContext, &Table::clCreateProgramWithSource, &Table::clBuildProgram,
             &Table::clCreateKernel, &Table::clCreateBuffer, &Table::clCreateSubBuffer, &Table::clEnqueueWriteBuffer,
             &Table::clEnqueueNDRangeKernel, &Table::clWaitForEvents, &Table::clFinish, &Table::clEnqueueReadBuffer,
             &Table::clReleaseMemObject, &Table::clReleaseKernel, &Table::clReleaseProgram>();
}

}  // namespace
}  // namespace faulty
