#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace clrun {

std::optional<std::string> environment_variable(const std::string& name);
std::string host_name();

// The most memory that this process has held so far.
uint64_t peak_resident_bytes();

// Whether every other thread of this process waits for something. One that only waits for a CPU is not asleep, so
// this tells a driver with nothing left to do from one on a busy machine.
bool other_threads_are_asleep();

// From an arbitrary start; never goes back.
double monotonic_seconds();

// The present, as in 2027-01-02T16:00:00Z.
std::string utc_timestamp();

}  // namespace clrun
