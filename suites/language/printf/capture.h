#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "core/testing/test.h"

namespace clrun::language::printing {

// While it lives, what the process writes to its standard output comes here.
class Capture {
 public:
  Capture();
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture();

  // Waits for the launch, whose end must flush its output, and gives what is new since the last call.
  std::string output_of(const Event& launch);

  // Where printf writes is the implementation's choice, so silence is a warning. Says whether there is output to judge.
  bool heard_anything(Test& t) const;

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  int standard_output_;
  size_t taken_ = 0;
};

// In quotes and on one line.
std::string shown_output(std::string_view text);

}  // namespace clrun::language::printing
