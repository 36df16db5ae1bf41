#include "suites/runtime/support/partitions.h"

namespace clrun::runtime {

bool can_partition(const Device& device, cl_device_partition_property scheme) {
  if (device.version < Version{1, 2} || device.info<cl_uint>(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) < 2) return false;
  const auto schemes = device.info<Partition>(CL_DEVICE_PARTITION_PROPERTIES);
  return std::find(schemes.begin(), schemes.end(), scheme) != schemes.end();
}

Requirement needs_partition(cl_device_partition_property scheme) {
  return [scheme](const Device& device) { return can_partition(device, scheme) ? "" : "this way to partition it"; };
}

Requirement needs_two_sub_devices() {
  return [](const Device& device) {
    return can_partition(device, single_units(device).front()) ? "" : "a partition by counts or into equal parts";
  };
}

Partition single_units(const Device& device) {
  return can_partition(device, CL_DEVICE_PARTITION_BY_COUNTS) ? two_units
                                                              : Partition{CL_DEVICE_PARTITION_EQUALLY, 1, 0};
}

SubDevices::SubDevices(cl_device_id parent, const Partition& partition) {
  cl_uint count = 0;
  CL(clCreateSubDevices)(parent, partition.data(), 0, nullptr, &count);
  ids_.resize(count);
  CL(clCreateSubDevices)(parent, partition.data(), count, ids_.data(), nullptr);
}

SubDevices::~SubDevices() {
  for (cl_device_id id : ids_) release(id);
}

}  // namespace clrun::runtime
