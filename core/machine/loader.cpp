#include "core/machine/loader.h"

#include <dlfcn.h>
#include <link.h>

#include <filesystem>
#include <set>

#include "core/machine/probe.h"
#include "core/util/host.h"
#include "core/util/text.h"

namespace clrun {
namespace {

constexpr const char* loader_name = "libOpenCL.so.1";

std::string first_loader() {
  link_map* loaded = nullptr;
  void* handle = dlopen(loader_name, RTLD_LAZY | RTLD_NOLOAD);
  return handle != nullptr && dlinfo(handle, RTLD_DI_LINKMAP, &loaded) == 0 ? loaded->l_name : loader_name;
}

std::vector<std::string> other_loaders(const std::string& first) {
  std::vector<std::string> folders = split(environment_variable("LD_LIBRARY_PATH").value_or(""), ':');
  folders.insert(folders.end(), {"/usr/local/lib", "/usr/lib/" CLRUN_MULTIARCH, "/usr/lib64", "/usr/lib"});
  std::error_code missing;
  std::set<std::string> seen{std::filesystem::canonical(first, missing)};
  std::vector<std::string> loaders;
  for (const std::string& folder : folders) {
    const std::string path = std::filesystem::canonical(folder + "/" + loader_name, missing);
    if (!missing && seen.insert(path).second) loaders.push_back(path);
  }
  return loaders;
}

bool can_be_limited(const Loader& loader, const RunSettings& settings) {
  WorkerLaunch launch = loader.launch("/dev/null/no-driver", settings);
  launch.assignment.library.clear();
  launch.environment["OPENCL_LAYERS"] = std::nullopt;
  const Probe found = probe(launch);
  return !found.started || (found.status == DriverStatus::empty && found.platforms.empty());
}

}  // namespace

WorkerLaunch Loader::launch(const std::string& library, const RunSettings& settings,
                            const std::string& preloaded) const {
  // ocl-icd takes a library in the first variable. Khronos' loader finds no folder there, and reads the second.
  EnvironmentChanges environment{{"OCL_ICD_VENDORS", library}, {"OCL_ICD_FILENAMES", library}};
  if (!replacement.empty() || !preloaded.empty()) {
    environment["LD_PRELOAD"] = environment_variable("LD_PRELOAD").value_or("") + " " + replacement + " " + preloaded;
  }
  return {environment, {library, is_limited, std::nullopt, settings}};
}

Loader choose_loader(const RunSettings& settings) {
  Loader first{first_loader()};
  if (can_be_limited(first, settings)) return first;
  for (const std::string& path : other_loaders(first.first)) {
    if (Loader other{first.first, path}; can_be_limited(other, settings)) return other;
  }
  return {first.first, "", false};
}

}  // namespace clrun
