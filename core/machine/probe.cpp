#include "core/machine/probe.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "core/util/text.h"

namespace clrun {
namespace {

std::string text_between(const std::string& text, std::string_view before, std::string_view after) {
  const size_t start = text.find(before);
  const size_t end = text.find(after, start);
  return end == std::string::npos ? "" : text.substr(start + before.size(), end - start - before.size());
}

}  // namespace

Probe probe(const WorkerLaunch& launch) {
  WorkerProcess worker(launch);
  std::optional<Listing> listing = worker.receive<Listing>();
  if (!listing) {
    const Loss& loss = worker.loss();
    const DriverStatus status = loss.status == Status::crash     ? DriverStatus::crash
                                : loss.status == Status::timeout ? DriverStatus::timeout
                                                                 : DriverStatus::unloadable;
    return {.status = status,
            .message = loss.message,
            .output = worker.take_output(),
            .started = loss.status != Status::not_run};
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

std::string own_cxx_runtime(const std::string& library, const Probe& probe) {
  if (probe.message.find("/libstdc++.so.6: version") == std::string::npos) return {};
  // ldd resolves it as a C program would, without running any of the driver's code.
  const std::unique_ptr<FILE, int (*)(FILE*)> ldd(popen(("ldd 2>&1 -- " + shell_quote(library)).c_str(), "r"), pclose);
  std::array<char, 1 << 16> output{};
  const size_t length = ldd ? std::fread(output.data(), 1, output.size(), ldd.get()) : 0;
  const std::string runtime = text_between({output.data(), length}, "libstdc++.so.6 => ", " (0x");
  return probe.message.starts_with(runtime) ? "" : runtime;
}

}  // namespace clrun
