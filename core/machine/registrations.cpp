#include "core/machine/registrations.h"

#include <filesystem>

#include "core/util/errors.h"
#include "core/util/files.h"
#include "core/util/host.h"
#include "core/util/text.h"

namespace clrun {
namespace {

Registration read_icd_file(const std::string& path) {
  constexpr size_t largest_icd_file = 65536;
  Registration entry{path};
  try {
    std::error_code ignored;
    if (std::filesystem::is_other(path, ignored)) throw UsageError(path + " is not a regular file");
    const std::string text = read_text_file(path, largest_icd_file);
    const std::string_view content = trim(text);
    entry.library = trim(content.substr(0, content.find('\n')));
    const std::string bytes = read_file(path, largest_icd_file);
    entry.has_stray_characters = bytes != entry.library && bytes != entry.library + "\n";
  } catch (const UsageError& error) {
    entry.error = error.what();
  }
  return entry;
}

}  // namespace

Registrations find_registrations() {
  const auto variable = [](const char* name) { return environment_variable(name).value_or(""); };
  const std::string chosen = variable("OCL_ICD_VENDORS");
  const std::string vendor_path = variable("OPENCL_VENDOR_PATH");
  Registrations found{vendor_path.empty() ? system_vendors_folder : vendor_path, !chosen.empty()};
  for (const std::string& library : split(variable("OCL_ICD_FILENAMES"), ':')) {
    found.entries.push_back({"OCL_ICD_FILENAMES", library});
  }

  std::error_code ignored;
  const bool is_folder = std::filesystem::is_directory(chosen, ignored);
  if (!is_folder && chosen.ends_with(".icd")) {
    const std::string in_folder = found.folder + "/" + chosen;
    const bool is_in_folder = !contains(chosen, "/") && std::filesystem::exists(in_folder, ignored);
    found.entries.push_back(read_icd_file(is_in_folder ? in_folder : chosen));
  } else if (!is_folder && contains(std::filesystem::path(chosen).filename().string(), ".so")) {
    found.entries.push_back({"OCL_ICD_VENDORS", chosen});
  } else {
    if (found.narrowed) found.folder = chosen;
    for (const std::string& path : list_folder(found.folder)) {
      if (path.ends_with(".icd")) found.entries.push_back(read_icd_file(path));
    }
  }
  return found;
}

}  // namespace clrun
