#pragma once

#include <map>
#include <memory>

#include "suites/files/format/test_file.h"
#include "suites/files/repro/call_log.h"

namespace clrun::files {

// Follows the samplers and images that piglit's format can give a kernel: read-only 2D images that the host filled.
class ImageWatcher {
 public:
  // For a call that succeeded.
  void after_call(const Call& call);

  // Null for an object that it cannot describe.
  std::shared_ptr<const Argument> argument_for(uint64_t object) const;

 private:
  void note_image(const Call& call, size_t width, size_t height, size_t row_pitch, const std::byte* pixels);
  void fill(uint64_t image, size_t row_pitch, const std::byte* pixels);

  std::map<uint64_t, ImageShape> shapes_;
  std::map<uint64_t, std::shared_ptr<const Argument>> arguments_;
};

}  // namespace clrun::files
