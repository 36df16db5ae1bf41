#pragma once

#include <string>
#include <vector>

#include "core/runner/worker_process.h"

namespace clrun {

// What a short-lived worker found when it listed devices.
struct Probe {
  DriverStatus status = DriverStatus::unloadable;
  std::string message;
  std::string output;
  std::string path;  // of the library that was loaded
  std::vector<PlatformInfo> platforms;
  bool started = true;  // otherwise it says nothing about the driver
};

Probe probe(const WorkerLaunch& launch);

// The file that the dynamic linker could not find, when that is why the driver did not load.
std::string missing_file(const Probe& probe);

// The libstdc++ that a driver brings along, when it did not load because the worker already had the system's older one.
std::string own_cxx_runtime(const std::string& library, const Probe& probe);

}  // namespace clrun
