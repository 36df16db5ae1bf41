#pragma once

#include <CL/cl.h>

#include <string>
#include <vector>

// Loading drivers. Only workers may call these.
namespace clrun {

// The platforms of every driver that the loader takes.
std::vector<cl_platform_id> loader_platforms();

struct LoadedDriver {
  std::string path;  // of the file that was loaded, without links
  std::vector<cl_platform_id> platforms;
};

// One driver's platforms, through the loader. `loader_is_limited` says that the loader takes this driver only;
// otherwise its platforms are picked from among the others. Throws with the cause when it does not load.
LoadedDriver load_driver(const std::string& library, bool loader_is_limited);

}  // namespace clrun
