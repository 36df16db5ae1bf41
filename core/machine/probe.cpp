#include "core/machine/probe.h"

#include <algorithm>

namespace clrun {

Probe probe(const WorkerLaunch& launch) {
  WorkerProcess worker(launch);
  std::optional<Listing> listing = worker.receive<Listing>();
  if (!listing) {
    const Loss& loss = worker.loss();
    const DriverStatus status = loss.status == Status::crash     ? DriverStatus::crash
                                : loss.status == Status::timeout ? DriverStatus::timeout
                                                                 : DriverStatus::unloadable;
    return {status, loss.message, worker.take_output()};
  }
  if (!listing->error.empty()) return {DriverStatus::unloadable, listing->error, worker.take_output()};
  const bool has_device = std::any_of(listing->platforms.begin(), listing->platforms.end(),
                                      [](const PlatformInfo& platform) { return !platform.devices.empty(); });
  return {has_device ? DriverStatus::ok : DriverStatus::empty, "", "", listing->path, std::move(listing->platforms)};
}

std::string missing_file(const Probe& probe) {
  const size_t end = probe.message.find(": cannot open shared object file: No such file");
  return end == std::string::npos ? "" : probe.message.substr(0, end);
}

}  // namespace clrun
