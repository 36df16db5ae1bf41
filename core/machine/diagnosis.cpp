#include "core/machine/diagnosis.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "core/machine/device_choice.h"
#include "core/util/scratch.h"
#include "core/util/text.h"

namespace clrun {
namespace {

std::string register_command(const std::string& library, const std::string& file) {
  return fmt::format("echo {} | sudo tee {}", shell_quote(library), shell_quote(file));
}

class Doctor {
 public:
  Doctor(const Machine& machine, const Wanted& wanted) : machine_(machine), wanted_(wanted) {}

  std::vector<Finding> examine() {
    for (const Driver& driver : machine_.drivers) {
      if (is_broken(driver.probe.status)) explain_broken(driver);
      if (!is_broken(driver.probe.status)) examine_loaded(driver);
    }
    for (const GpuVendor& vendor : gpu_vendors()) examine_gpus(vendor);
    if (machine_.devices.empty()) explain_no_device();
    if (machine_.together) compare_together(*machine_.together);
    examine_loader();
    examine_scratch_folders();
    return std::move(findings_);
  }

 private:
  void add(Severity severity, std::string cause, std::string cure = "") {
    findings_.push_back({severity, std::move(cause), std::move(cure)});
  }

  const std::string* variable(const std::string& name) const {
    const auto found = machine_.environment.find(name);
    return found == machine_.environment.end() ? nullptr : &found->second;
  }

  bool has_gpu_for(const Driver& driver) const {
    return std::any_of(machine_.gpus.begin(), machine_.gpus.end(),
                       [&](const Gpu& gpu) { return !gpu.withheld && gpu.vendor->owns(driver.registration.library); });
  }

  // A broken driver takes no platform number, so an id at or past its place may now mean another device.
  bool may_have_moved(const std::string& pattern, const Driver& broken) const {
    size_t place = 0;
    for (const Driver* driver = machine_.drivers.data(); driver != &broken; ++driver) {
      place += driver->probe.platforms.size();
    }
    return is_device_id(pattern) && std::strtoull(pattern.c_str(), nullptr, 10) >= place;
  }

  Severity severity_of(const Driver& broken) const {
    const Severity harmless = wanted_.every_problem ? Severity::problem : Severity::note;
    if (broken.library_is_absent() && !has_gpu_for(broken)) return harmless;
    const bool asked_for =
        std::any_of(wanted_.patterns.begin(), wanted_.patterns.end(), [&](const std::string& pattern) {
          return (lowercase(pattern) == "gpu" && has_gpu_for(broken)) || may_have_moved(pattern, broken) ||
                 names_library(pattern, broken.registration.library);
        });
    return wanted_.patterns.empty() || asked_for ? Severity::untested : harmless;
  }

  void explain_broken(const Driver& driver) {
    const std::string& source = driver.registration.source;
    const std::string& library = driver.registration.library;
    const std::string& message = driver.probe.message;
    const std::string remove = source.ends_with(".icd") ? "remove " + source : "take it out of " + source;
    const Severity severity = severity_of(driver);
    if (!driver.probe.started) {
      add(severity, fmt::format("{} was not tried: {}", library, message),
          "Raise the limits on processes, open files or memory; ulimit -a shows them.");
    } else if (!driver.registration.error.empty()) {
      add(severity, message,
          fmt::format("Make it a readable file that holds the driver's library name, or {}.", remove));
    } else if (library.empty()) {
      add(severity, source + " is empty", fmt::format("Put the name of the driver's library in it, or {}.", remove));
    } else if (driver.library_is_absent()) {
      add(severity, fmt::format("{} names {}, which is missing", source, library),
          fmt::format("Install that driver or correct the path; if the driver is gone for good, {}.", remove));
    } else if (const std::string dependency = missing_file(driver.probe); !dependency.empty()) {
      add(severity, fmt::format("{} (from {}) has a missing dependency: {}", library, source, dependency),
          fmt::format("Install the package that has {}, or add its folder to LD_LIBRARY_PATH.", dependency));
    } else {
      const DriverStatus status = driver.probe.status;
      const std::string_view what = status == DriverStatus::crash     ? "crashed while listing its devices"
                                    : status == DriverStatus::timeout ? "hung while listing its devices"
                                                                      : "does not load";
      const std::vector<std::string> lines = split(driver.probe.output, '\n');
      add(severity,
          fmt::format("{} (from {}) {}: {}{}", library, source, what, message,
                      lines.empty() ? "" : "; its last output: " + lines.back()),
          fmt::format("Update or reinstall the driver, or {}: every OpenCL program on this machine loads it.", remove));
    }
  }

  void examine_loaded(const Driver& driver) {
    const Registration& registration = driver.registration;
    if (registration.has_stray_characters) {
      add(Severity::problem,
          fmt::format("{} holds more than the library's name, such as a carriage return, a byte-order mark or spaces, "
                      "so other programs may not find the driver",
                      registration.source),
          "Rewrite it: " + register_command(registration.library, registration.source));
    }
    if (!driver.preloaded.empty()) {
      add(Severity::problem,
          fmt::format("{} needs a newer libstdc++ than the system's, so C++ programs do not find its devices",
                      registration.library),
          fmt::format("clrun gives it its own. Run other programs with LD_PRELOAD={}", shell_quote(driver.preloaded)));
    }
    if (driver.probe.platforms.empty()) add(Severity::note, registration.library + " has no platform");
    for (const PlatformInfo& platform : driver.probe.platforms) {
      if (!platform.devices.empty()) continue;
      if (platform.name != "rusticl") {
        add(Severity::note, fmt::format("the platform {} ({}) has no devices", platform.name, registration.library));
        continue;
      }
      const std::string* enabled = variable("RUSTICL_ENABLE");
      add(Severity::problem,
          enabled == nullptr ? "rusticl lists no device, because RUSTICL_ENABLE is not set"
                             : fmt::format("rusticl lists no device for RUSTICL_ENABLE={}", *enabled),
          "Set RUSTICL_ENABLE=llvmpipe for the CPU, or name your GPU's Mesa driver there, such as iris or radeonsi.");
    }
  }

  // The vendor's GPUs that this process may use and OpenCL does not list. A device without a PCI address stands for
  // any.
  std::vector<const Gpu*> unlisted_gpus(const GpuVendor& vendor) const {
    std::set<std::string> addresses;
    size_t without_address = 0;
    for (const Target& target : machine_.devices) {
      if (target.device.type == DeviceType::cpu || target.device.number("CL_DEVICE_VENDOR_ID") != vendor.pci_id)
        continue;
      if (target.device.pci_bus_id) addresses.insert(*target.device.pci_bus_id);
      if (!target.device.pci_bus_id) ++without_address;
    }
    std::vector<const Gpu*> unlisted;
    for (const Gpu& gpu : machine_.gpus) {
      if (gpu.vendor == &vendor && addresses.erase(gpu.pci_bus_id) == 0 && !gpu.withheld) unlisted.push_back(&gpu);
    }
    // A virtual machine can give a GPU another address than its driver reports.
    if (unlisted.size() <= without_address + addresses.size()) unlisted.clear();
    return unlisted;
  }

  // Being given some of a host's GPUs is usual. Being given none may be a slip.
  void note_if_all_withheld(const GpuVendor& vendor) {
    std::vector<std::string> addresses;
    for (const Gpu& gpu : machine_.gpus) {
      if (gpu.vendor != &vendor) continue;
      if (!gpu.withheld) return;
      addresses.push_back(gpu.pci_bus_id);
    }
    if (addresses.empty() || machine_.narrowed) return;
    add(Severity::note, fmt::format("the {} GPU at {} is kept from this process", vendor.name, join(addresses, ", ")),
        "To test it, give it to the container (--gpus all, --device) or ask the job scheduler for it.");
  }

  void examine_gpus(const GpuVendor& vendor) {
    note_if_all_withheld(vendor);
    const std::vector<const Gpu*> unlisted = unlisted_gpus(vendor);
    if (unlisted.empty() || machine_.narrowed) return;
    std::vector<std::string> addresses;
    std::set<std::string> refused;
    for (const Gpu* gpu : unlisted) {
      addresses.push_back(gpu->pci_bus_id);
      refused.insert(gpu->refused_nodes.begin(), gpu->refused_nodes.end());
    }
    const std::string missing =
        fmt::format("OpenCL does not list the {} GPU at {}", vendor.name, join(addresses, ", "));
    const auto installed_in = [&](const std::vector<Driver>& drivers) {
      const auto found = std::find_if(drivers.begin(), drivers.end(), [&](const Driver& driver) {
        return vendor.owns(driver.registration.library) && !driver.library_is_absent();
      });
      return found == drivers.end() ? nullptr : &*found;
    };
    const Driver* unregistered = installed_in(machine_.unregistered);
    const bool installed = unregistered != nullptr || installed_in(machine_.drivers) != nullptr;
    const Severity severity = installed && wanted_.all_devices ? Severity::untested : Severity::problem;

    const size_t before = findings_.size();
    if (unregistered != nullptr) {
      const std::string& library = unregistered->registration.library;
      add(severity, fmt::format("{}: {} is installed but not registered", missing, library),
          fmt::format("Register it: sudo mkdir -p {} && {}\nWithout root, set OCL_ICD_FILENAMES={} for clrun.",
                      shell_quote(machine_.vendors_folder),
                      register_command(library, fmt::format("{}/{}", machine_.vendors_folder, vendor.icd_file)),
                      library));
    }
    for (const std::string& node : refused) {
      add(severity, fmt::format("{}: you may not open {}", missing, node),
          fmt::format("Join the group that owns it and log in again: sudo usermod -aG \"$(stat -c %G {})\" \"$USER\"",
                      node));
    }
    for (const std::string& name : vendor.hiding_variables) {
      if (const std::string* value = variable(name)) {
        add(severity, fmt::format("{}: {} is set to '{}'", missing, name, *value),
            fmt::format("Unset {}, or choose devices with --device.", name));
      }
    }
    if (findings_.size() > before) return;
    if (!installed) {
      add(severity, missing + ": its vendor's OpenCL driver is not installed",
          fmt::format("Install {}.", vendor.package));
    } else if (!unlisted.front()->has_kernel_driver) {
      add(severity, missing + ": no kernel driver is bound to it",
          "Load the vendor's kernel module; dmesg says why it is not.");
    } else {
      add(severity, missing + ", though its driver is installed",
          "Look for errors in dmesg, and check that the library and the kernel module are of one version.");
    }
  }

  void explain_no_device() {
    if (!machine_.drivers.empty()) return add(Severity::untested, "no driver lists a device");
    if (access(machine_.vendors_folder.c_str(), R_OK | X_OK) != 0 && errno == EACCES) {
      return add(Severity::untested,
                 fmt::format("you may not read {}, which registers the drivers", machine_.vendors_folder),
                 "Let everyone read it: sudo chmod a+rx " + shell_quote(machine_.vendors_folder));
    }
    add(Severity::untested, fmt::format("no OpenCL driver is registered: {} has no .icd file", machine_.vendors_folder),
        machine_.narrowed
            ? "Unset OCL_ICD_VENDORS, or point it at a folder of .icd files."
            : "Install your GPU vendor's OpenCL driver, or one for the CPU: sudo apt install pocl-opencl-icd");
  }

  void compare_together(const Probe& together) {
    const std::string cure =
        "clrun loads one driver at a time and is not affected. Give other programs one driver, with "
        "OCL_ICD_VENDORS set to a folder that holds only its .icd file, or uninstall those you do not need.";
    if (is_broken(together.status)) {
      const bool explained = std::any_of(machine_.drivers.begin(), machine_.drivers.end(), [&](const Driver& driver) {
        return driver.probe.status == together.status && together.status != DriverStatus::unloadable;
      });
      if (!explained)
        add(Severity::problem, "the drivers work alone, but not together in one process: " + together.message, cure);
      return;
    }
    std::multiset<std::string> seen;
    for (const PlatformInfo& platform : together.platforms) {
      for (const DeviceInfo& device : platform.devices) seen.insert(identity_of(device));
    }
    for (const Target& target : machine_.devices) {
      const Driver& driver = *std::find_if(machine_.drivers.begin(), machine_.drivers.end(), [&](const Driver& each) {
        return each.registration.library == target.device.library;
      });
      if (!seen.extract(identity_of(target.device)).empty() || !driver.preloaded.empty()) continue;
      if (driver.registration.source == "OCL_ICD_FILENAMES") {
        add(Severity::problem,
            fmt::format("other programs do not see {} ({}): only OCL_ICD_FILENAMES names its driver, and not every "
                        "loader reads that",
                        target.device.id, target.device.name),
            "Register it: " + register_command(target.device.library, machine_.vendors_folder + "/added.icd"));
        continue;
      }
      add(Severity::problem,
          fmt::format("{} ({}, {}) is there when its driver is alone, but not when all drivers are loaded together in "
                      "one process",
                      target.device.id, target.device.name, target.device.library),
          cure);
    }
  }

  void examine_loader() {
    const Loader& loader = machine_.loader;
    if (loader.is_limited && loader.replacement.empty()) return;
    add(Severity::note,
        fmt::format("the ICD loader {} cannot be limited to one driver, so {}", loader.first,
                    loader.is_limited ? "workers use " + loader.replacement
                                      : "each worker tests its own device with the system's other drivers loaded too"),
        loader.is_limited ? "" : "Install ocl-icd-libopencl1 or Khronos' loader, and clrun will use it.");
  }

  void examine_scratch_folders() {
    const bool matter = std::any_of(machine_.drivers.begin(), machine_.drivers.end(), [&](const Driver& driver) {
      const bool works_so_far = driver.probe.status == DriverStatus::ok;
      return contains(driver.registration.library, "libpocl") && (wanted_.every_problem || !works_so_far);
    });
    if (const std::string trouble = matter ? scratch_folder_trouble() : ""; !trouble.empty()) {
      add(Severity::problem, trouble + ", and PoCL compiles through files", scratch_folder_cure);
    }
  }

  const Machine& machine_;
  const Wanted& wanted_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> diagnose(const Machine& machine, const Wanted& wanted) {
  return Doctor(machine, wanted).examine();
}

}  // namespace clrun
