#include "core/report/pairing.h"

#include <algorithm>
#include <tuple>

namespace clrun {
namespace {

// Higher is more alike. A CPU has no address, and two versions of its driver can share a class and a host.
unsigned likeness(const DeviceInfo& a, const DeviceInfo& b) {
  const bool same_host = a.host == b.host;
  const bool same_hardware = (a.uuid && a.uuid == b.uuid && a.type != DeviceType::cpu) ||
                             (same_host && a.pci_bus_id && a.pci_bus_id == b.pci_bus_id);
  unsigned score = 0;
  for (const bool same :
       {same_hardware, same_host, a.driver_version == b.driver_version, a.library == b.library, a.id == b.id}) {
    score = 2 * score + (same ? 1 : 0);
  }
  return score;
}

}  // namespace

std::vector<const DeviceInfo*> infos_of(std::span<const DeviceReport> devices) {
  std::vector<const DeviceInfo*> infos;
  for (const DeviceReport& device : devices) infos.push_back(&device.device);
  return infos;
}

std::vector<std::optional<size_t>> pair_devices(std::span<const DeviceInfo* const> before,
                                                std::span<const DeviceInfo* const> now, bool may_share) {
  std::vector<std::tuple<unsigned, size_t, size_t>> candidates;
  for (size_t n = 0; n < now.size(); ++n) {
    for (size_t b = 0; b < before.size(); ++b) {
      if (before[b]->device_class == now[n]->device_class)
        candidates.emplace_back(~likeness(*before[b], *now[n]), n, b);
    }
  }
  std::sort(candidates.begin(), candidates.end());
  std::vector<std::optional<size_t>> partners(now.size());
  std::vector<bool> taken(before.size());
  for (const bool sharing : {false, may_share}) {
    for (const auto& [unlikeness, n, b] : candidates) {
      if (partners[n] || (taken[b] && !sharing)) continue;
      partners[n] = b;
      taken[b] = true;
    }
  }
  return partners;
}

std::vector<std::string> short_labels(const Report& report) {
  const bool one_host = std::all_of(report.devices.begin(), report.devices.end(), [&](const DeviceReport& device) {
    return device.device.host == report.devices.front().device.host;
  });
  std::vector<std::string> labels;
  labels.reserve(report.devices.size());
  for (const DeviceReport& device : report.devices) {
    labels.push_back(one_host ? device.device.id : device.device.host + " " + device.device.id);
  }
  return labels;
}

}  // namespace clrun
