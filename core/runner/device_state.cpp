#include "core/runner/device_state.h"

#include <fmt/core.h>

namespace clrun {
namespace {

// A bad test costs two workers, so this is after every second one.
constexpr unsigned losses_between_health_checks = 4;

// For a device that passes the health check and nothing else. A whole family of tests may crash on a useful device,
// and a crash takes no time; a hang takes the whole time limit.
constexpr unsigned most_losses_since_pass = 400;
constexpr unsigned most_hangs_since_pass = 16;

}  // namespace

DeviceState::Turn::Turn(DeviceState& device, bool alone, const std::function<void()>& make_room)
    : device_(device), alone_(alone) {
  std::unique_lock lock(device.mutex_);
  if (device.wanted_alone_) {
    lock.unlock();
    make_room();
    lock.lock();
    device.changed_.wait(lock, [&] { return !device.wanted_alone_; });
  }
  if (alone) {
    device.wanted_alone_ = true;
    device.changed_.wait(lock, [&] { return device.turns_ == 0; });
  }
  ++device.turns_;
}

DeviceState::Turn::~Turn() {
  const std::lock_guard lock(device_.mutex_);
  --device_.turns_;
  if (alone_) device_.wanted_alone_ = false;
  device_.changed_.notify_all();
}

void DeviceState::note_pass() {
  const std::lock_guard lock(mutex_);
  losses_since_pass_ = hangs_since_pass_ = 0;
}

bool DeviceState::note_loss(Status status, const std::string& message) {
  const std::lock_guard lock(mutex_);
  ++losses_since_pass_;
  if (status == Status::timeout) ++hangs_since_pass_;
  if (!given_up_ && (losses_since_pass_ >= most_losses_since_pass || hangs_since_pass_ >= most_hangs_since_pass)) {
    given_up_ = Reason{fmt::format("it took down {} workers in a row; the last time, {}", losses_since_pass_, message)};
  }
  return ++losses_ % losses_between_health_checks == 0 && !given_up_;
}

void DeviceState::give_up(Reason reason) {
  const std::lock_guard lock(mutex_);
  if (!given_up_) given_up_ = std::move(reason);
}

std::optional<DeviceState::Reason> DeviceState::reason_given_up() const {
  const std::lock_guard lock(mutex_);
  return given_up_;
}

}  // namespace clrun
