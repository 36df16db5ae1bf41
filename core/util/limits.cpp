#include "core/util/limits.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <vector>

#include "core/util/text.h"

namespace clrun {
namespace {

// This process's control group and those above it, any of which may hold a limit. Version 1 has a tree for each
// controller, and version 2 one for all.
std::vector<std::string> control_group_folders(const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string number, controllers, path;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    if (!controllers.empty() && !contains("," + controllers + ",", "," + controller + ",")) continue;
    const std::string root = "/sys/fs/cgroup/" + controllers;
    for (; path.size() > 1; path.resize(path.rfind('/'))) folders.push_back(root + path);
    folders.push_back(root);
  }
  return folders;
}

uint64_t physical_memory_bytes() { return static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE); }

rlim_t address_space_limit() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return limit.rlim_cur;
}

uint64_t address_space_left() {
  uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const uint64_t limit = address_space_limit();
  return limit - std::min(limit, pages * sysconf(_SC_PAGESIZE));
}

}  // namespace

unsigned usable_cpus() {
  cpu_set_t allowed;
  double cpus =
      sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
  for (const std::string& folder : control_group_folders("cpu")) {
    double quota = 0;
    double period = 0;
    const bool read = std::ifstream(folder + "/cpu.max") >> quota >> period ||
                      (std::ifstream(folder + "/cpu.cfs_quota_us") >> quota &&
                       std::ifstream(folder + "/cpu.cfs_period_us") >> period);
    if (read && quota > 0) cpus = std::min(cpus, std::ceil(quota / period));
  }
  return std::max(1U, static_cast<unsigned>(cpus));
}

std::optional<uint64_t> container_memory_bytes() {
  uint64_t bytes = physical_memory_bytes();
  for (const std::string& folder : control_group_folders("memory")) {
    for (const char* file : {"/memory.max", "/memory.limit_in_bytes"}) {
      if (uint64_t limit = 0; std::ifstream(folder + file) >> limit) bytes = std::min(bytes, limit);
    }
  }
  return bytes < physical_memory_bytes() ? std::optional(bytes) : std::nullopt;
}

uint64_t usable_memory_bytes() {
  return std::min(container_memory_bytes().value_or(physical_memory_bytes()), address_space_left());
}

bool address_space_is_limited() { return address_space_limit() != RLIM_INFINITY; }

}  // namespace clrun
