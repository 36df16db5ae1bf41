#include "suites/language/printf/capture.h"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include "core/util/text.h"

namespace clrun::language::printing {

// In memory, since a full disk would look like a driver that prints nothing.
Capture::Capture()
    : file_(fdopen(memfd_create("printf", MFD_CLOEXEC), "r+"), std::fclose), standard_output_(dup(STDOUT_FILENO)) {
  std::fflush(stdout);
  if (!file_ || standard_output_ < 0 || dup2(fileno(file_.get()), STDOUT_FILENO) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot capture standard output");
  }
}

Capture::~Capture() {
  std::fflush(stdout);
  dup2(standard_output_, STDOUT_FILENO);
  close(standard_output_);
}

std::string Capture::output_of(const Event& launch) {
  cl_event event = launch;
  CL(clWaitForEvents)(1, &event);
  std::fflush(stdout);
  std::string text;
  std::array<char, 4096> block;
  for (ssize_t length; (length = pread(fileno(file_.get()), block.data(), block.size(), taken_)) > 0;
       taken_ += length) {
    text.append(block.data(), length);
  }
  return text;
}

bool Capture::heard_anything(Test& t) const {
  return t.expect_or_warn(taken_ > 0, "printf wrote nothing to standard output, so nothing could be compared");
}

std::string shown_output(std::string_view text) { return show_text(printable(text)); }

}  // namespace clrun::language::printing
