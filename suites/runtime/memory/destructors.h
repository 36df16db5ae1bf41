#pragma once

#include <memory>
#include <string>

#include "core/testing/test.h"

namespace clrun::runtime::memory {

// Records the destructor callbacks of memory objects, each as one letter.
class Destructors {
 public:
  Destructors();

  // The callback overwrites `host_memory`, as a program may.
  void watch(cl_mem object, char letter, std::span<uint8_t> host_memory = {});

  // The letters of the callbacks so far, in their order. One that was given the wrong object is a '?'.
  std::string called() const;

  // A callback may come late and from another thread, so this waits for as many as `expected` has.
  void expect_eventually(Test& t, std::string_view expected) const;

 private:
  struct Log;
  struct Registration;

  std::shared_ptr<Log> log_;
};

}  // namespace clrun::runtime::memory
