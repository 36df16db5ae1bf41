#pragma once

#include <vector>

#include "core/testing/test.h"

namespace clrun::runtime {

using Partition = std::vector<cl_device_partition_property>;

// Whether the device lists this way to partition it, and can give two sub-devices.
bool can_partition(const Device& device, cl_device_partition_property scheme);
Requirement needs_partition(cl_device_partition_property scheme);

class SubDevices {
 public:
  SubDevices(cl_device_id parent, const Partition& partition);
  SubDevices(const SubDevices&) = delete;
  SubDevices& operator=(const SubDevices&) = delete;
  ~SubDevices();

  const std::vector<cl_device_id>& ids() const { return ids_; }

 private:
  std::vector<cl_device_id> ids_;
};

// Two sub-devices of one compute unit each.
inline const Partition two_units = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};

// Two or more such sub-devices, in a way that the device lists.
Requirement needs_two_sub_devices();
Partition single_units(const Device& device);

}  // namespace clrun::runtime
