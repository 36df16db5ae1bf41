#pragma once

#include <CL/cl.h>

#include <vector>

#include "core/model/device.h"

namespace clrun {

std::vector<cl_device_id> devices_of(cl_platform_id platform);

// Every property that the driver gives. The id, host and library are for the main process to fill in.
DeviceInfo describe_device(cl_platform_id platform, cl_device_id device);
PlatformInfo describe_platform(cl_platform_id platform);

}  // namespace clrun
