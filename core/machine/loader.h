#pragma once

#include <string>

#include "core/runner/worker_process.h"

namespace clrun {

// The ICD loader that workers use.
struct Loader {
  std::string first;        // the one that the dynamic linker gives to programs
  std::string replacement;  // preloaded in its place, because `first` cannot be limited to one driver
  bool is_limited = true;

  // Starts a worker in which the loader takes `library` and, if it can be limited, nothing else.
  WorkerLaunch launch(const std::string& library, const RunSettings& settings, const std::string& preloaded = "") const;
};

// Tries loaders in workers until one loads no driver when told to load none.
Loader choose_loader(const RunSettings& settings);

}  // namespace clrun
