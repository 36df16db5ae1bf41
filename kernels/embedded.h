#pragma once

#include <span>
#include <string_view>

namespace clrun {

struct EmbeddedFile {
  std::string_view path;  // under kernels/
  std::string_view text;
};

// Written at build time by cmake/Embed.cmake.
std::span<const EmbeddedFile> embedded_kernels();

}  // namespace clrun
