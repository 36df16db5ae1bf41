#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/machine/loader.h"
#include "core/machine/probe.h"
#include "core/machine/registrations.h"
#include "core/machine/vendors.h"
#include "core/runner/runner.h"

namespace clrun {

struct Driver {
  Registration registration;
  Probe probe;
  std::string preloaded;  // the driver's own C++ runtime, where the system's is too old for it

  bool library_is_absent() const;
  DriverInfo info() const;
};

// What this machine has. Finding it out changes nothing, and loads no driver into this process.
struct Machine {
  Loader loader;
  std::string vendors_folder;
  bool narrowed = false;  // by OCL_ICD_VENDORS
  std::vector<Driver> drivers;
  std::vector<Target> devices;
  std::vector<Gpu> gpus;
  std::vector<Driver> unregistered;                // installed for a GPU that is here, and named by no .icd file
  std::optional<Probe> together;                   // what a program sees that loads all the drivers; see probe_together
  std::map<std::string, std::string> environment;  // the variables that steer drivers
};

Machine survey_machine(const RunSettings& settings);

// Lists the devices the way any other program would, when there is more than one driver to clash.
void probe_together(Machine& machine, const RunSettings& settings);

}  // namespace clrun
