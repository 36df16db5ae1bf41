#include "suites/runtime/memory/destructors.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace clrun::runtime::memory {

struct Destructors::Log {
  std::mutex mutex;
  std::condition_variable changed;
  std::string letters;
};

struct Destructors::Registration {
  std::shared_ptr<Log> log;
  cl_mem object;
  char letter;
  std::span<uint8_t> host_memory;
};

Destructors::Destructors() : log_(std::make_shared<Log>()) {}

void Destructors::watch(cl_mem object, char letter, std::span<uint8_t> host_memory) {
  // Never freed, since a faulty driver may call back twice, or after the test.
  static auto* const registrations = new std::deque<Registration>;
  registrations->push_back({log_, object, letter, host_memory});
  const auto callback = [](cl_mem destroyed, void* user_data) {
    const auto& registration = *static_cast<const Registration*>(user_data);
    std::fill(registration.host_memory.begin(), registration.host_memory.end(), poison_byte);
    const std::lock_guard lock(registration.log->mutex);
    registration.log->letters += destroyed == registration.object ? registration.letter : '?';
    registration.log->changed.notify_all();
  };
  CL(clSetMemObjectDestructorCallback)(object, +callback, &registrations->back());
}

std::string Destructors::called() const {
  const std::lock_guard lock(log_->mutex);
  return log_->letters;
}

void Destructors::expect_eventually(Test& t, std::string_view expected) const {
  std::unique_lock lock(log_->mutex);
  log_->changed.wait_for(lock, std::chrono::seconds(t.failed() ? 0 : 3),
                         [&] { return log_->letters.size() >= expected.size(); });
  t.expect(log_->letters == expected, "the destructor callbacks were {}, expected {}", show(log_->letters),
           show(expected));
}

}  // namespace clrun::runtime::memory
