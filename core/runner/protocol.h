#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/device.h"
#include "core/model/settings.h"
#include "core/testing/execute.h"

// What the main process and a worker say to each other: one line of JSON for each message.
//
//   Assignment with no device -> Listing, and the worker ends
//   Assignment with a device, then any number of: Job -> an Outcome for each test, until one ends the job
namespace clrun {

// The first argument of a worker's command line, and the descriptors that it starts with. Standard output belongs to
// the driver.
constexpr std::string_view worker_argument = "--worker";
constexpr int worker_channel_descriptor = 3;
constexpr int worker_activity_descriptor = 4;

struct DeviceAddress {
  size_t platform = 0;  // among its driver's platforms
  size_t device = 0;
  std::string identity;
};

// What a worker compares, to confirm that it holds the device that was listed.
std::string identity_of(const DeviceInfo& device);

struct Assignment {
  std::string library;  // empty for whatever the loader takes
  bool loader_is_limited = true;
  std::optional<DeviceAddress> device;
  RunSettings settings;
};

struct Listing {
  std::string error;
  std::string path;
  std::vector<PlatformInfo> platforms;
};

// With no tests, the health check.
struct Job {
  std::vector<std::string> members;  // the batch as it is to be built
  std::vector<std::string> tests;    // those of the members to run, in order
  std::vector<uint8_t> file;         // the path of their kernel test file; bytes, since it need not be UTF-8
  std::string evidence_folder;       // for `clrun repro`: where to record what the test does
};

constexpr bool ends_job(const Outcome& outcome) { return outcome.poisoned || outcome.in_shared_step; }

// For each message above. Decoding gives nothing for a line that is not such a message.
template <class Message>
std::string encode(const Message& message);
template <class Message>
std::optional<Message> decode(const std::string& line);

}  // namespace clrun
