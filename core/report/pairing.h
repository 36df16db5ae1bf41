#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/report.h"

// Which device of one report is which device of another.
namespace clrun {

std::vector<const DeviceInfo*> infos_of(std::span<const DeviceReport> devices);

// Devices pair only within their class, and the most alike pair first: by UUID or PCI address, by driver, by host.
// Gives the place in `before` for each of `now`. With `may_share`, a device that is left over gets the most alike of
// its class even if that is taken.
std::vector<std::optional<size_t>> pair_devices(std::span<const DeviceInfo* const> before,
                                                std::span<const DeviceInfo* const> now, bool may_share);

// Tells a report's devices apart: "0:0", or "node7 0:0" when they are on several hosts.
std::vector<std::string> short_labels(const Report& report);

}  // namespace clrun
