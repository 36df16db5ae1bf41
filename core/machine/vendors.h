#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clrun {

// Where a GPU vendor keeps its OpenCL driver. For finding and explaining missing devices; tests never use it.
struct GpuVendor {
  uint32_t pci_id;
  std::string_view name;
  std::string_view icd_file;
  std::vector<std::string> libraries;
  std::string_view package;
  std::vector<std::string> hiding_variables;
  std::vector<std::string> control_nodes;

  bool owns(std::string_view library) const;
};

std::span<const GpuVendor> gpu_vendors();

// A GPU as the operating system shows it.
struct Gpu {
  const GpuVendor* vendor;
  std::string pci_bus_id;
  bool has_kernel_driver = false;
  bool withheld = false;                   // a container or a job scheduler keeps it from this process
  std::vector<std::string> refused_nodes;  // device nodes that the user may not open
};

// `root` is "" except in tests.
std::vector<Gpu> find_gpus(const std::string& root);

}  // namespace clrun
