#include "core/machine/machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <set>

#include "core/util/host.h"

namespace clrun {
namespace {

// All of the environment that a report may hold. docs/report.md repeats the list.
constexpr std::array steering_variables = {"CUDA_CACHE_DISABLE", "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL",
                                           "OCL_ICD_FILENAMES",  "OCL_ICD_VENDORS",      "OPENCL_LAYERS",
                                           "OPENCL_VENDOR_PATH", "POCL_DEVICES",         "ROCR_VISIBLE_DEVICES",
                                           "RUSTICL_ENABLE",     "RUSTICL_FEATURES",     "ZE_AFFINITY_MASK"};

Driver probe_driver(const Registration& registration, const Loader& loader, const RunSettings& settings) {
  if (registration.library.empty()) {
    return {registration, {.message = registration.error.empty() ? "the file names no library" : registration.error}};
  }
  Probe found = probe(loader.launch(registration.library, settings));
  const std::string runtime = own_cxx_runtime(registration.library, found);
  if (!runtime.empty()) found = probe(loader.launch(registration.library, settings, runtime));
  return {registration, std::move(found), runtime};
}

// A driver that is registered twice is tested once.
std::vector<Driver> probe_drivers(const Registrations& registrations, const Loader& loader,
                                  const RunSettings& settings) {
  std::vector<std::future<Driver>> probes;
  for (const Registration& entry : registrations.entries) {
    probes.push_back(
        std::async(std::launch::async | std::launch::deferred, [&] { return probe_driver(entry, loader, settings); }));
  }
  std::vector<Driver> drivers;
  std::set<std::string> loaded;
  for (std::future<Driver>& pending : probes) {
    Driver driver = pending.get();
    if (driver.probe.path.empty() || loaded.insert(driver.probe.path).second) drivers.push_back(std::move(driver));
  }
  return drivers;
}

void number_devices(Machine& machine, const RunSettings& settings) {
  size_t platform_number = 0;
  for (Driver& driver : machine.drivers) {
    for (size_t p = 0; p < driver.probe.platforms.size(); ++p, ++platform_number) {
      std::vector<DeviceInfo>& devices = driver.probe.platforms[p].devices;
      for (size_t d = 0; d < devices.size(); ++d) {
        devices[d].id = fmt::format("{}:{}", platform_number, d);
        devices[d].host = host_name();
        devices[d].library = driver.registration.library;
        WorkerLaunch launch = machine.loader.launch(driver.registration.library, settings, driver.preloaded);
        launch.assignment.device = DeviceAddress{p, d, identity_of(devices[d])};
        machine.devices.push_back({devices[d], std::move(launch)});
      }
    }
  }
}

void find_unregistered(Machine& machine, const RunSettings& settings) {
  for (const GpuVendor& vendor : gpu_vendors()) {
    const bool has_gpu = std::any_of(machine.gpus.begin(), machine.gpus.end(),
                                     [&](const Gpu& gpu) { return gpu.vendor == &vendor && !gpu.withheld; });
    const bool is_registered = std::any_of(machine.drivers.begin(), machine.drivers.end(), [&](const Driver& driver) {
      return vendor.owns(driver.registration.library) && !driver.library_is_absent();
    });
    if (!has_gpu || is_registered) continue;
    for (const std::string& library : vendor.libraries) {
      Driver driver = probe_driver({"", library}, machine.loader, settings);
      if (driver.library_is_absent()) continue;
      machine.unregistered.push_back(std::move(driver));
      break;
    }
  }
}

}  // namespace

bool Driver::library_is_absent() const {
  return !registration.library.empty() && missing_file(probe) == registration.library;
}

DriverInfo Driver::info() const {
  return {registration.library, probe.status, registration.source, probe.message, probe.output};
}

Machine survey_machine(const RunSettings& settings) {
  const Registrations registrations = find_registrations();
  Machine machine{choose_loader(settings), registrations.folder, registrations.narrowed};
  machine.drivers = probe_drivers(registrations, machine.loader, settings);
  number_devices(machine, settings);
  machine.gpus = find_gpus("");
  if (!machine.narrowed) find_unregistered(machine, settings);
  for (const char* name : steering_variables) {
    if (const auto value = environment_variable(name)) machine.environment.emplace(name, *value);
  }
  return machine;
}

void probe_together(Machine& machine, const RunSettings& settings) {
  if (machine.drivers.size() > 1 && !machine.devices.empty()) machine.together = probe({{}, {.settings = settings}});
}

}  // namespace clrun
