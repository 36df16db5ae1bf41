#include "core/testing/registry.h"

#include <fmt/core.h>

#include <mutex>
#include <stdexcept>

#include "core/model/selector.h"
#include "core/opencl/device.h"
#include "core/util/text.h"

namespace clrun {
namespace {

std::vector<void (*)(Registry&)>& test_adders() {
  static std::vector<void (*)(Registry&)> adders;
  return adders;
}

}  // namespace

Requirement needs(std::string_view claims) {
  return [claims = std::string(claims)](const Device& device) {
    for (const std::string& claim : split(claims, ' ')) {
      const bool is_type = !contains(claim, "_");
      if (!(is_type ? device.has_type(claim) : device.has(claim))) return is_type ? "the type " + claim : claim;
    }
    return std::string();
  };
}

Requirement needs_version(unsigned major, unsigned minor) {
  return [wanted = Version{major, minor}](const Device& device) {
    return device.version >= wanted ? "" : "OpenCL " + wanted.text();
  };
}

Requirement needs_language(unsigned major, unsigned minor) {
  return [wanted = Version{major, minor}](const Device& device) {
    return device.newest_language >= wanted ? "" : "OpenCL C " + wanted.text();
  };
}

void Registry::add(std::string id, std::string spec, TestOptions options, std::function<void(Test&)> body) {
  if (!is_valid_id(id) || tests_.contains(id)) throw std::logic_error("malformed or repeated test id: " + id);
  TestCase& added = tests_[id];
  added = {std::move(id), std::move(spec), std::move(options), std::move(body)};
}

const TestCase* Registry::find(const std::string& id) const {
  if (const auto listed = tests_.find(id); listed != tests_.end()) return &listed->second;
  static std::mutex making;
  const std::lock_guard lock(making);
  for (const Maker& make : makers_) {
    if (std::optional<TestCase> test = make(id)) return &made_.try_emplace(id, std::move(*test)).first->second;
  }
  return nullptr;
}

const TestCase& Registry::at(const std::string& id) const {
  const TestCase* test = find(id);
  if (test == nullptr) throw std::out_of_range("there is no test " + id);
  return *test;
}

Registry& registry() {
  static Registry all = [] {
    Registry made;
    for (const auto add_tests : test_adders()) add_tests(made);
    return made;
  }();
  return all;
}

bool register_tests(void (*add_tests)(Registry&)) {
  test_adders().push_back(add_tests);
  return true;
}

std::string api_spec(std::string_view anchor) {
  return fmt::format("https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_API.html#{}", anchor);
}

std::string c_spec(std::string_view anchor) {
  return fmt::format("https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#{}", anchor);
}

}  // namespace clrun
