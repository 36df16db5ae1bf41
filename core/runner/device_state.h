#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "core/model/result.h"

namespace clrun {

// What the lanes that test one device share: whose turn it is, and whether the device is still worth testing.
class DeviceState {
 public:
  // While it lives, its owner may run a job.
  class Turn {
   public:
    // `make_room` is called before waiting, so that a waiting lane can give back what it holds on the device.
    Turn(DeviceState& device, bool alone, const std::function<void()>& make_room);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    DeviceState& device_;
    bool alone_;
  };

  void note_pass();

  // A worker crashed or hung. True when it is time for a health check.
  bool note_loss(Status status, const std::string& message);

  struct Reason {
    std::string cause;
    std::string cure = "Look at the driver's output in the report and at the kernel's log (dmesg).";
  };
  void give_up(Reason reason);
  std::optional<Reason> reason_given_up() const;

 private:
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  unsigned turns_ = 0;
  bool wanted_alone_ = false;
  unsigned losses_ = 0;
  unsigned losses_since_pass_ = 0;
  unsigned hangs_since_pass_ = 0;
  std::optional<Reason> given_up_;
};

}  // namespace clrun
