#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "suites/files/format/test_file.h"
#include "suites/files/repro/call_log.h"
#include "suites/files/repro/image_watcher.h"

namespace clrun::files {

// A launch that a test made, with the right values that its checks revealed for one buffer.
struct WatchedCase {
  TestFile file;
  size_t checked_argument = 0;
  Bytes seen;                   // what the test read from that buffer
  bool inputs_are_sure = true;  // no earlier launch can have changed them
  bool all_judged = true;       // else the values that the test did not compare are the device's own
};

// Works out from a test's calls and checks what it launched. It makes no calls itself: inputs are what the host wrote,
// so a driver that loses a write cannot get its mistake into the case.
class LaunchWatcher {
 public:
  explicit LaunchWatcher(size_t guard_size) : guard_size_(guard_size) {}

  void after_call(const Call& call);
  void compared(const void* actual, const void* right, size_t size);

  // The build, kernel or launch that `call` is about to start, if it is one that a file can describe.
  std::optional<TestFile> step_of(const Call& call, size_t most_bytes) const;

  std::optional<WatchedCase> first_wrong_case() const { return case_of(first_wrong_.get()); }
  std::optional<WatchedCase> last_checked_case() const { return case_of(last_checked_.get()); }

 private:
  struct Launch;

  // A buffer, with its sub-buffers.
  struct Storage {
    std::shared_ptr<Bytes> written;  // by the host; null once something else has filled it
    bool launched_on = false;
    std::shared_ptr<const Launch> last_launch;
  };
  struct View {
    std::shared_ptr<Storage> storage;
    size_t offset = 0;
    size_t size = 0;
    bool read_only = false;
  };
  struct GivenArgument {
    std::optional<Argument::Kind> kind;  // none for an image, a sampler, or what is not followed
    Bytes value;
    uint64_t object = 0;
    std::shared_ptr<const Argument> image_or_sampler;
    const Storage* storage = nullptr;
    std::shared_ptr<const Bytes> contents;
    size_t offset = 0;
    size_t size = 0;
  };
  struct Launch {
    std::shared_ptr<const Program> program;
    std::string kernel;
    std::map<size_t, GivenArgument> arguments;
    Range range;
    bool inputs_are_sure = true;
  };
  struct ReadBack {
    const std::byte* host = nullptr;
    std::shared_ptr<const Launch> launch;
    const Storage* storage = nullptr;
    size_t offset = 0;
    Bytes seen;
    Bytes right;
    size_t judged = 0;
  };

  void watch_programs(const Call& call);
  void watch_buffers(const Call& call);
  void note_argument(const Call& call);
  void note_write(const View& view, size_t offset, size_t size, std::span<const std::byte> pattern);
  void note_launch(const Call& call);
  std::optional<Launch> launch_of(const Call& call) const;
  static std::optional<TestFile> file_of(const Launch& launch);
  static std::optional<WatchedCase> case_of(const ReadBack* read);

  size_t guard_size_;
  std::map<uint64_t, std::shared_ptr<Program>> programs_;
  std::map<uint64_t, Launch> kernels_;
  std::map<uint64_t, View> buffers_;
  ImageWatcher images_;
  std::set<uint64_t> other_objects_;
  std::deque<std::shared_ptr<ReadBack>> reads_;  // the latest first
  std::shared_ptr<ReadBack> first_wrong_;
  std::shared_ptr<ReadBack> last_checked_;
};

}  // namespace clrun::files
