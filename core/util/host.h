#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace clrun {

std::optional<std::string> environment_variable(const std::string& name);
std::string host_name();

// What this process may use, given its affinity and its container's limits.
unsigned usable_cpus();
uint64_t usable_memory_bytes();

// From an arbitrary start; never goes back.
double monotonic_seconds();

// The present, as in 2027-01-02T16:00:00Z.
std::string utc_timestamp();

}  // namespace clrun
