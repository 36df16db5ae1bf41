#include "suites/runtime/memory/destructors.h"

#include <deque>
#include <mutex>

#include "suites/runtime/support/waiting.h"

namespace clrun::runtime::memory {

struct Destructors::Log {
  std::mutex mutex;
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
  };
  CL(clSetMemObjectDestructorCallback)(object, +callback, &registrations->back());
}

std::string Destructors::called() const {
  const std::lock_guard lock(log_->mutex);
  return log_->letters;
}

void Destructors::expect_eventually(Test& t, std::string_view expected) const {
  eventually(t, Worker::host, [&] { return t.failed() || called().size() >= expected.size(); });
  const std::string letters = called();
  t.expect(letters == expected, "the destructor callbacks were {}, expected {}", show(letters), show(expected));
}

}  // namespace clrun::runtime::memory
