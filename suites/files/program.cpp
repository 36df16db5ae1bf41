#include "suites/files/program.h"

#include <fcntl.h>

#include <filesystem>
#include <map>

#include "core/util/text.h"
#include "suites/files/format/pattern.h"

namespace clrun::files {
namespace {

// The newest version in which all older programs are still valid. It is 1.2 on most OpenCL 3.0 devices.
Version compatible_language(const Device& device) {
  if (device.version < Version{1, 1}) return device.version;
  return Version::in_text(device.info<std::string>(CL_DEVICE_OPENCL_C_VERSION));
}

Version language_for(const Program& program, const Device& device) {
  const Version usual = program.least_language >= Version{3, 0} ? device.newest_language : compatible_language(device);
  const Version most = program.most_language.value_or(usual);
  if (usual <= most) return usual;
  // OpenCL C 3.0 does not include 2.0, but a device that has all of 2.0 says so in its features.
  return most.major == 2 ? (device.has("__opencl_c_device_enqueue") ? Version{2, 0} : Version{1, 2}) : most;
}

// What -cl-std asks for; 0.0 without it.
Version language_in(std::string_view options) {
  const std::string_view option = options.substr(std::min(options.rfind("-cl-std"), options.size()));
  return Version::in_text(option.substr(0, option.find(' ')));
}

std::string options_with_language(const Program& program, const Device& device) {
  const Version language = language_for(program, device);
  if (contains(program.build_options, "-cl-std") || language < Version{1, 1}) return program.build_options;
  return std::string(trim(fmt::format("{} -cl-std=CL{}", program.build_options, language.text())));
}

std::string first_absent(const std::string& wanted, const std::vector<std::string>& claimed) {
  for (const std::string& name : split(wanted, ' ')) {
    if (std::find(claimed.begin(), claimed.end(), name) == claimed.end()) return name;
  }
  return {};
}

// Drivers disagree on how to quote a path in build options, so an awkward one gets a plain second name.
std::string plain_name_of(const std::string& folder) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || contains("/._-", std::string(1, letter));
  };
  if (std::all_of(folder.begin(), folder.end(), is_plain)) return folder;
  static std::map<std::string, int> descriptors;
  if (!descriptors.contains(folder)) descriptors[folder] = open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
  return fmt::format("/proc/self/fd/{}", descriptors[folder]);
}

Handle<cl_program> build_binary(Test& t, const Program& program) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(program.text.data());
  const size_t length = program.text.size();
  auto built = CL(clCreateProgramWithBinary)(t.context(), 1, &t.device().id, &length, &bytes, nullptr);
  CL(clBuildProgram)(built, 1, &t.device().id, program.build_options.c_str(), nullptr, nullptr);
  return built;
}

}  // namespace

std::string missing_for_program(const Program& program, const Device& device) {
  const auto platform_text = [&](cl_platform_info name) {
    return CL(clGetPlatformInfo).get<std::string>(device.platform, name);
  };
  if (!Pattern(program.platform_pattern).found_in(platform_text(CL_PLATFORM_NAME))) {
    return "a platform name that matches " + program.platform_pattern;
  }
  if (!Pattern(program.device_pattern).found_in(device.info<std::string>(CL_DEVICE_NAME))) {
    return "a name that matches " + program.device_pattern;
  }
  if (language_for(program, device) < program.least_language) return "OpenCL C " + program.least_language->text();
  const Version asked = language_in(program.build_options);
  if (asked > device.newest_language && !program.expect_build_failure) return "OpenCL C " + asked.text();
  if (program.needs_images && !device.has("__opencl_c_images")) return "images";
  if (!program.is_binary && !device.has_compiler) return "a compiler";
  for (const std::string& extension : split(program.device_extensions, ' ')) {
    if (!device.has(extension)) return extension;
  }
  return first_absent(program.platform_extensions, split(platform_text(CL_PLATFORM_EXTENSIONS), ' '));
}

void set_host_options(Program& program, std::string options) {
  // Without -cl-std a program is OpenCL C 1.x, while a file gets the device's own version.
  program.most_language = contains(options, "-cl-std") ? std::nullopt : std::optional(Version{1, 2});
  program.build_options = std::move(options);
}

std::vector<std::string> include_folders(const Program& program) {
  if (program.folder.empty()) return {};
  std::vector<std::string> folders{program.folder};
  const std::vector<std::string> options = split(program.build_options, ' ');
  for (size_t i = 0; i < options.size(); ++i) {
    if (!options[i].starts_with("-I")) continue;
    const std::string named = options[i] == "-I" && i + 1 < options.size() ? options[i + 1] : options[i].substr(2);
    std::error_code ignored;
    const std::filesystem::path beside = std::filesystem::path(program.folder) / named;
    if (std::filesystem::is_directory(beside, ignored)) folders.push_back(beside);
  }
  return folders;
}

Handle<cl_program> build_file_program(Test& t, const Program& program) {
  if (program.is_binary) return build_binary(t, program);
  std::string options;
  if (contains(program.text, "include")) {
    for (const std::string& folder : include_folders(program)) options += fmt::format("-I {} ", plain_name_of(folder));
  }
  return t.build(program.text, options + options_with_language(program, t.device()));
}

}  // namespace clrun::files
