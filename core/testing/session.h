#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/model/settings.h"
#include "core/opencl/device.h"
#include "core/testing/registry.h"

namespace clrun {

// What the tests in one worker share: a device, a context and the programs built so far.
class Session {
 public:
  Session(Device device, const RunSettings& settings) : device_(std::move(device)), settings_(settings) {}

  const Device& device() const { return device_; }
  const RunSettings& settings() const { return settings_; }
  cl_context context();
  cl_command_queue queue();

  // Built once for each worker. Nothing is kept between runs, since that would hide the compiler.
  cl_program embedded_program(std::string_view path, const std::string& options);

 private:
  Device device_;
  RunSettings settings_;
  Handle<cl_context> context_;
  Handle<cl_command_queue> queue_;
  std::map<std::string, Handle<cl_program>> programs_;
};

// The tests that run together, and the work that they share.
struct Batch {
  std::vector<const TestCase*> members;  // only those that the device can run
  std::map<std::string, std::shared_ptr<void>> shared;
};

}  // namespace clrun
