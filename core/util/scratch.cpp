#include "core/util/scratch.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "core/util/host.h"

namespace clrun {
namespace {

std::string folder_in(const std::string& variable, const std::string& otherwise) {
  const std::string folder = environment_variable(variable).value_or("");
  return folder.empty() ? otherwise : folder;
}

// Of the drivers that keep a cache, PoCL cannot do without.
std::string cache_folder() {
  return folder_in("POCL_CACHE_DIR", folder_in("XDG_CACHE_HOME", folder_in("HOME", "/tmp") + "/.cache") + "/pocl");
}

std::string trouble_with(const std::string& folder) {
  constexpr uintmax_t least_room = uintmax_t{16} << 20;
  std::error_code ignored;
  // The driver makes what is missing of the path.
  std::filesystem::path existing = std::filesystem::absolute(folder, ignored);
  while (existing.has_relative_path() && !std::filesystem::exists(existing, ignored)) existing = existing.parent_path();
  if (!std::filesystem::is_directory(existing, ignored)) return fmt::format("{} is not a folder", existing.string());
  if (access(existing.c_str(), W_OK) != 0) return fmt::format("{} cannot be written: {}", folder, std::strerror(errno));
  return std::filesystem::space(existing, ignored).available < least_room ? folder + " is on a full disk" : "";
}

}  // namespace

std::string scratch_folder_trouble() {
  const std::string trouble = trouble_with(cache_folder());
  return trouble.empty() ? trouble_with(folder_in("TMPDIR", "/tmp")) : trouble;
}

}  // namespace clrun
