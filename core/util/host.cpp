#include "core/util/host.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <ctime>
#include <fstream>
#include <vector>

#include "core/util/files.h"

namespace clrun {
namespace {

// This process's control group and those above it, any of which may hold a limit.
std::vector<std::string> control_group_folders() {
  const std::string root = "/sys/fs/cgroup";
  std::vector<std::string> folders{root};
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (std::string path = line.substr(3); path.size() > 1; path.resize(path.rfind('/'))) {
      folders.push_back(root + path);
    }
  }
  return folders;
}

}  // namespace

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

std::string host_name() {
  utsname names{};
  uname(&names);
  return names.nodename;
}

unsigned usable_cpus() {
  cpu_set_t allowed;
  double cpus =
      sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
  for (const std::string& folder : control_group_folders()) {
    double quota = 0;
    double period = 0;
    if (std::ifstream(folder + "/cpu.max") >> quota >> period) cpus = std::min(cpus, std::ceil(quota / period));
  }
  return std::max(1U, static_cast<unsigned>(cpus));
}

uint64_t usable_memory_bytes() {
  uint64_t bytes = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  for (const std::string& folder : control_group_folders()) {
    if (uint64_t limit = 0; std::ifstream(folder + "/memory.max") >> limit) bytes = std::min(bytes, limit);
  }
  return bytes;
}

uint64_t peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<uint64_t>(usage.ru_maxrss) * 1024;
}

bool other_threads_are_asleep() {
  const std::vector<std::string> threads = list_folder("/proc/self/task");
  const auto awake = std::count_if(threads.begin(), threads.end(), [](const std::string& thread) {
    std::string line;
    std::getline(std::ifstream(thread + "/stat"), line);
    // The state follows the thread's name, which is in parentheses.
    const size_t name_end = line.rfind(") ");
    return name_end != std::string::npos && line[name_end + 2] != 'S';
  });
  return awake == 1;
}

double monotonic_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string utc_timestamp() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&now, &parts))};
}

}  // namespace clrun
