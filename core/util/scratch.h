#pragma once

#include <string>

namespace clrun {

// Some drivers compile through files. Says which of their folders is full or cannot be written, or nothing.
std::string scratch_folder_trouble();

constexpr const char* scratch_folder_cure =
    "Make room there, or set XDG_CACHE_HOME and TMPDIR to folders that you may write.";

}  // namespace clrun
