#include "core/opencl/driver.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <filesystem>

#include "core/opencl/call.h"

namespace clrun {
namespace {

std::vector<cl_platform_id> platforms_from(std::string_view name, decltype(&clGetPlatformIDs) function) {
  const auto call = api_call(name, function);
  cl_uint count = 0;
  const cl_int code = call.status(0, nullptr, &count);
  if (code == CL_PLATFORM_NOT_FOUND_KHR) return {};
  if (code != CL_SUCCESS) throw ClError(name, code);
  std::vector<cl_platform_id> platforms(count);
  if (count > 0) call(count, platforms.data(), nullptr);
  return platforms;
}

// Asks the driver itself, the way a loader does.
std::vector<cl_platform_id> own_platforms(void* library) {
  constexpr const char* name = "clIcdGetPlatformIDsKHR";
  void* entry = nullptr;
  if (void* lookup = dlsym(library, "clGetExtensionFunctionAddress")) {
    entry = api_call("clGetExtensionFunctionAddress", reinterpret_cast<void* (*)(const char*)>(lookup)).raw(name);
  }
  if (entry == nullptr) throw std::runtime_error(std::string("it is not an OpenCL driver: it has no ") + name);
  return platforms_from(name, reinterpret_cast<decltype(&clGetPlatformIDs)>(entry));
}

void* open_library(const std::string& name) {
  const WatchedCall watched("dlopen");
  void* library = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  return library;
}

}  // namespace

std::vector<cl_platform_id> loader_platforms() { return platforms_from("clGetPlatformIDs", clGetPlatformIDs); }

LoadedDriver load_driver(const std::string& library, bool loader_is_limited) {
  // Loaders keep quiet about a library that does not open.
  void* handle = open_library(library);
  link_map* loaded = nullptr;
  dlinfo(handle, RTLD_DI_LINKMAP, &loaded);
  LoadedDriver driver{std::filesystem::weakly_canonical(loaded->l_name), loader_platforms()};
  if (loader_is_limited && !driver.platforms.empty()) return driver;

  const std::vector<cl_platform_id> own = own_platforms(handle);
  const bool all_taken = std::all_of(own.begin(), own.end(), [&](cl_platform_id platform) {
    return std::find(driver.platforms.begin(), driver.platforms.end(), platform) != driver.platforms.end();
  });
  if (!all_taken) throw std::runtime_error("it has a platform, but the ICD loader did not accept it");
  driver.platforms = own;
  return driver;
}

}  // namespace clrun
