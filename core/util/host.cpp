#include "core/util/host.h"

#include <sys/resource.h>
#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <fstream>
#include <vector>

#include "core/util/files.h"

namespace clrun {

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

std::string host_name() {
  utsname names{};
  uname(&names);
  return names.nodename;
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
