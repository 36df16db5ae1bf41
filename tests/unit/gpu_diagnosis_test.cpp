#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "core/machine/diagnosis.h"

namespace clrun {
namespace {

using ::testing::HasSubstr;

// A machine with a CPU device, whose GPUs are files in a folder.
class GpuDiagnosis : public ::testing::Test {
 protected:
  GpuDiagnosis() {
    machine.vendors_folder = system_vendors_folder;
    machine.devices.push_back({{.id = "0:0"}});
  }
  ~GpuDiagnosis() override { std::filesystem::remove_all(root); }

  void write(const std::string& path, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(root + path).parent_path());
    std::ofstream(root + path) << text;
  }

  void plug_in(const std::string& address, int minor, bool with_node = true) {
    write("/sys/bus/pci/devices/" + address + "/class", "0x030200\n");
    write("/sys/bus/pci/devices/" + address + "/vendor", "0x10de\n");
    std::filesystem::create_symlink("../drivers/nvidia", root + "/sys/bus/pci/devices/" + address + "/driver");
    write("/proc/driver/nvidia/gpus/" + address + "/information", "Device Minor: \t " + std::to_string(minor) + "\n");
    if (with_node) write("/dev/nvidia" + std::to_string(minor), "");
    machine.gpus = find_gpus(root);
  }

  void list(const std::string& address) {
    machine.devices.push_back(
        {{.pci_bus_id = address, .type = DeviceType::gpu, .properties = {{"CL_DEVICE_VENDOR_ID", uint64_t{0x10de}}}}});
  }

  Finding only_finding(const Wanted& wanted = {.all_devices = true}) const {
    const std::vector<Finding> findings = diagnose(machine, wanted);
    EXPECT_EQ(findings.size(), 1U);
    return findings.at(0);
  }

  const std::string root = ::testing::TempDir() + "clrun-gpus-" + std::to_string(getpid());
  const Driver nvidia{{"nvidia.icd", "libnvidia-opencl.so.1"},
                      {.status = DriverStatus::ok, .platforms = {{.devices = {{}}}}}};
  Machine machine;
};

TEST_F(GpuDiagnosis, AnUnregisteredGpuLeavesARunOfAllDevicesWithoutAVerdict) {
  plug_in("0000:3b:00.0", 0);
  machine.unregistered = {nvidia};
  EXPECT_EQ(only_finding().severity, Severity::untested);
  EXPECT_THAT(only_finding().cure, HasSubstr("echo libnvidia-opencl.so.1 | sudo tee /etc/OpenCL/vendors/nvidia.icd"));
  EXPECT_EQ(only_finding({.patterns = {"cpu"}}).severity, Severity::problem);
  machine.narrowed = true;
  EXPECT_TRUE(diagnose(machine, {.all_devices = true}).empty());
}

TEST_F(GpuDiagnosis, OneLostGpuOfTwoIsNamed) {
  plug_in("0000:3b:00.0", 0);
  plug_in("0000:3c:00.0", 1);
  machine.drivers = {nvidia};
  list("0000:3b:00.0");
  EXPECT_EQ(only_finding().severity, Severity::untested);
  EXPECT_THAT(only_finding().cause, HasSubstr("GPU at 0000:3c:00.0, though"));
  machine.environment = {{"CUDA_VISIBLE_DEVICES", "0"}};
  EXPECT_THAT(only_finding().cause, HasSubstr("CUDA_VISIBLE_DEVICES is set to '0'"));
}

TEST_F(GpuDiagnosis, AGpuThatTheContainerWasNotGivenIsNotMissed) {
  plug_in("0000:3b:00.0", 0);
  plug_in("0000:3c:00.0", 1, false);
  machine.drivers = {nvidia};
  list("0000:3b:00.0");
  EXPECT_TRUE(diagnose(machine, {.all_devices = true}).empty());
}

TEST_F(GpuDiagnosis, AGpuWithoutANodeIsLostOnAHostAndANoteInAContainer) {
  plug_in("0000:3b:00.0", 0, false);
  machine.drivers = {nvidia};
  EXPECT_EQ(only_finding().severity, Severity::note);
  write("/proc/self/mounts", "udev /dev devtmpfs rw 0 0\n");
  machine.gpus = find_gpus(root);
  EXPECT_EQ(only_finding().severity, Severity::untested);
}

TEST_F(GpuDiagnosis, AGpuWithNoDriverInstalledDoesNotSpoilTheRun) {
  plug_in("0000:3b:00.0", 0);
  EXPECT_EQ(only_finding().severity, Severity::problem);
  EXPECT_THAT(only_finding().cause, HasSubstr("is not installed"));
}

TEST_F(GpuDiagnosis, ANodeThatTheUserMayNotOpenIsNamed) {
  constexpr uid_t nobody = 65534;
  plug_in("0000:3b:00.0", 0);
  machine.drivers = {nvidia};
  std::filesystem::permissions(root + "/dev/nvidia0", std::filesystem::perms::none);
  const bool is_root = geteuid() == 0;  // who may open anything
  ASSERT_TRUE(!is_root || setresuid(nobody, nobody, 0) == 0);
  machine.gpus = find_gpus(root);
  ASSERT_TRUE(!is_root || setresuid(0, 0, 0) == 0);
  EXPECT_THAT(only_finding().cause, HasSubstr("you may not open /dev/nvidia0"));
  EXPECT_THAT(only_finding().cure, HasSubstr("usermod -aG"));
}

}  // namespace
}  // namespace clrun
