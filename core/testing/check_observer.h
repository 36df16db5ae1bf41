#pragma once

#include <cstddef>
#include <string_view>

namespace clrun {

struct KernelCase;

// Learns from a test's checks what the right values were.
class CheckObserver {
 public:
  virtual ~CheckObserver() = default;

  // The `size` bytes at `actual` were compared with those at `right`.
  virtual void compared(const void* actual, const void* right, size_t size) = 0;
  virtual void went_wrong(std::string_view message) = 0;
  virtual bool wants_case() const = 0;
  virtual void take_case(KernelCase failing) = 0;
};

// Null except under `clrun repro`.
inline CheckObserver* check_observer = nullptr;

}  // namespace clrun
