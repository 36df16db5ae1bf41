#pragma once

#include <cstdint>
#include <optional>

// What this process may use, given its affinity, its container and its resource limits.
namespace clrun {

unsigned usable_cpus();
uint64_t usable_memory_bytes();

// Its container's limit, if that is less than the machine has.
std::optional<uint64_t> container_memory_bytes();

// Under `ulimit -v`, memory that is never touched counts too.
bool address_space_is_limited();

}  // namespace clrun
