#include "core/runner/worker.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "core/opencl/describe.h"
#include "core/opencl/driver.h"
#include "core/runner/protocol.h"

namespace clrun {
namespace {

// Skips the drivers' destructors, which may hang or crash when there is no test left to blame.
[[noreturn]] void leave() { std::_Exit(0); }

void attach_to(int main_process) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != main_process) leave();
  // The main process decides what an interrupt means, and kills this group with any helpers that the driver starts.
  setpgid(0, 0);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, [](int) {});
  prctl(PR_SET_NAME, "clrun-worker");

  void* shared = mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE, MAP_SHARED, worker_activity_descriptor, 0);
  if (shared == MAP_FAILED) leave();
  publish_activity_in(*static_cast<Activity*>(shared));
  close(worker_activity_descriptor);
  fcntl(worker_channel_descriptor, F_SETFD, FD_CLOEXEC);
  // So that a crash does not swallow the driver's last words.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
}

class Channel {
 public:
  template <class Message>
  Message receive() {
    const ssize_t length = getline(&line_, &capacity_, input_);
    std::optional<Message> message = length > 0 ? decode<Message>(line_) : std::nullopt;
    if (!message) leave();
    return std::move(*message);
  }

  template <class Message>
  void send(const Message& message) {
    std::fflush(stdout);
    const std::string line = encode(message);
    for (std::string_view rest = line; !rest.empty();) {
      const ssize_t written = write(worker_channel_descriptor, rest.data(), rest.size());
      if (written < 0 && errno != EINTR) leave();
      if (written > 0) rest.remove_prefix(written);
    }
  }

 private:
  FILE* input_ = fdopen(worker_channel_descriptor, "r");
  char* line_ = nullptr;
  size_t capacity_ = 0;
};

Listing list_devices(const Assignment& assignment) {
  Listing listing;
  try {
    const LoadedDriver driver = assignment.library.empty()
                                    ? LoadedDriver{"", loader_platforms()}
                                    : load_driver(assignment.library, assignment.loader_is_limited);
    listing.path = driver.path;
    for (cl_platform_id platform : driver.platforms) listing.platforms.push_back(describe_platform(platform));
  } catch (const std::exception& error) {
    listing.error = error.what();
  }
  return listing;
}

Device open_device(const Assignment& assignment) {
  const DeviceAddress& address = *assignment.device;
  const auto platforms = load_driver(assignment.library, assignment.loader_is_limited).platforms;
  cl_platform_id platform = address.platform < platforms.size() ? platforms[address.platform] : nullptr;
  const auto devices = platform != nullptr ? devices_of(platform) : std::vector<cl_device_id>();
  if (address.device >= devices.size()) throw std::runtime_error("the driver no longer lists " + address.identity);
  if (const std::string held = identity_of(describe_device(platform, devices[address.device]));
      held != address.identity) {
    throw std::runtime_error(fmt::format("the driver now lists {} in place of {}", held, address.identity));
  }
  return {platform, devices[address.device]};
}

void run_job(const Job& job, Session& session, Channel& channel, const FileServices& files) {
  if (!job.file.empty() && registry().find(job.members.front()) == nullptr) {
    files.add_test_file(registry(), {job.file.begin(), job.file.end()});
  }
  Batch batch;
  if (job.tests.empty()) channel.send(execute(health_check(), session, batch));
  for (const std::string& id : job.members) {
    const TestCase& member = registry().at(id);
    if (missing_for(member, session.device()).empty()) batch.members.push_back(&member);
  }
  for (const std::string& id : job.tests) {
    const TestCase& test = registry().at(id);
    const Outcome outcome = job.evidence_folder.empty()
                                ? execute(test, session, batch)
                                : files.execute_and_record(test, session, batch, job.evidence_folder);
    // Releasing the shared objects can crash too, and then the next job's test must not get the blame.
    if (!outcome.poisoned && (ends_job(outcome) || id == job.tests.back())) batch.shared.clear();
    channel.send(outcome);
    if (outcome.poisoned) leave();
    if (ends_job(outcome)) return;
  }
}

}  // namespace

void serve_as_worker(int main_process, const FileServices& files) {
  attach_to(main_process);
  Channel channel;
  const auto assignment = channel.receive<Assignment>();
  if (!assignment.device) {
    channel.send(list_devices(assignment));
    leave();
  }
  try {
    Session session(open_device(assignment), assignment.settings);
    while (true) run_job(channel.receive<Job>(), session, channel, files);
  } catch (const std::exception& error) {
    channel.send(Outcome{.result = {.status = Status::not_run, .message = error.what()}, .poisoned = true});
  }
  leave();
}

}  // namespace clrun
