#include "core/machine/vendors.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/util/files.h"
#include "core/util/text.h"

namespace clrun {
namespace {

std::string file_name(std::string_view path) { return std::string(path.substr(path.rfind('/') + 1)); }

uint32_t read_hexadecimal(const std::string& path) {
  uint32_t value = 0;
  std::ifstream(path) >> std::hex >> value;
  return value;
}

// The nodes that the kernel made for this GPU, whether or not /dev has them.
std::vector<std::string> own_nodes(const std::string& root, const std::string& device_folder) {
  std::ifstream information(root + "/proc/driver/nvidia/gpus/" + file_name(device_folder) + "/information");
  constexpr std::string_view minor_label = "Device Minor:";
  for (std::string line; std::getline(information, line);) {
    if (line.starts_with(minor_label)) return {"/dev/nvidia" + std::string(trim(line.substr(minor_label.size())))};
  }
  std::vector<std::string> nodes;
  for (const std::string& path : list_folder(device_folder + "/drm")) {
    if (file_name(path).starts_with("renderD")) nodes.push_back("/dev/dri/" + file_name(path));
  }
  return nodes;
}

int access_error(const std::string& node) { return access(node.c_str(), R_OK | W_OK) == 0 ? 0 : errno; }

// A container has a /dev of its own.
bool has_the_hosts_nodes(const std::string& root) {
  std::ifstream mounts(root + "/proc/self/mounts");
  bool is_hosts = false;
  for (std::string line; std::getline(mounts, line);) {
    if (contains(line, " /dev ")) is_hosts = contains(line, " /dev devtmpfs ");
  }
  return is_hosts;
}

Gpu inspect_gpu(const std::string& root, const std::string& folder, const GpuVendor& vendor) {
  Gpu gpu{&vendor, file_name(folder)};
  std::error_code ignored;
  const std::string kernel_driver = std::filesystem::read_symlink(folder + "/driver", ignored).filename();
  gpu.has_kernel_driver = !kernel_driver.empty();

  // A container sees all of its host's GPUs on the bus, and is given the nodes of its own. A control group answers
  // EPERM where a file's mode answers EACCES.
  std::vector<std::string> nodes = own_nodes(root, folder);
  const bool nvidia_lists_others_only =
      kernel_driver == "nvidia" && !list_folder(root + "/proc/driver/nvidia/gpus").empty() &&
      !std::filesystem::exists(root + "/proc/driver/nvidia/gpus/" + gpu.pci_bus_id, ignored);
  gpu.withheld = kernel_driver == "vfio-pci" || nvidia_lists_others_only ||
                 std::any_of(nodes.begin(), nodes.end(), [&](const std::string& node) {
                   const int error = access_error(root + node);
                   return error == EPERM || (error == ENOENT && !has_the_hosts_nodes(root));
                 });

  nodes.insert(nodes.end(), vendor.control_nodes.begin(), vendor.control_nodes.end());
  for (const std::string& node : nodes) {
    if (access_error(root + node) == EACCES) gpu.refused_nodes.push_back(node);
  }
  return gpu;
}

}  // namespace

bool GpuVendor::owns(std::string_view library) const {
  const std::string stem = libraries.front().substr(0, libraries.front().find(".so"));
  return file_name(library).starts_with(stem);
}

std::span<const GpuVendor> gpu_vendors() {
  static const std::vector<GpuVendor> vendors = {
      {0x10de,
       "NVIDIA",
       "nvidia.icd",
       {"libnvidia-opencl.so.1"},
       "NVIDIA's driver (nvidia-opencl-icd on Debian, libnvidia-compute on Ubuntu; in a container, the capability "
       "'compute')",
       {"CUDA_VISIBLE_DEVICES"},
       {"/dev/nvidiactl", "/dev/nvidia-uvm"}},
      {0x1002,
       "AMD",
       "amdocl64.icd",
       {"libamdocl64.so", "/opt/rocm/lib/libamdocl64.so"},
       "ROCm's OpenCL runtime, or mesa-opencl-icd with RUSTICL_ENABLE=radeonsi",
       {"GPU_DEVICE_ORDINAL", "ROCR_VISIBLE_DEVICES"},
       {"/dev/kfd"}},
      {0x8086,
       "Intel",
       "intel.icd",
       {"libigdrcl.so", "/usr/lib/" CLRUN_MULTIARCH "/intel-opencl/libigdrcl.so",
        "/usr/local/lib/intel-opencl/libigdrcl.so"},
       "intel-opencl-icd",
       {"ZE_AFFINITY_MASK"},
       {}},
  };
  return vendors;
}

std::vector<Gpu> find_gpus(const std::string& root) {
  constexpr uint32_t display_class = 0x03;
  constexpr uint32_t accelerator_class = 0x12;
  constexpr uint32_t intel = 0x8086;
  std::vector<Gpu> gpus;
  for (const std::string& folder : list_folder(root + "/sys/bus/pci/devices")) {
    const uint32_t device_class = read_hexadecimal(folder + "/class") >> 16;
    if (device_class != display_class && device_class != accelerator_class) continue;
    const uint32_t vendor_id = read_hexadecimal(folder + "/vendor");
    // AMD's data-centre GPUs are accelerators; Intel's accelerators are neural processors.
    if (device_class == accelerator_class && vendor_id == intel) continue;
    for (const GpuVendor& vendor : gpu_vendors()) {
      if (vendor.pci_id == vendor_id) gpus.push_back(inspect_gpu(root, folder, vendor));
    }
  }
  return gpus;
}

}  // namespace clrun
