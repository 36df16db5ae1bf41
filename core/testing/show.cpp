#include "core/testing/show.h"

#include <fmt/core.h>

#include <bit>

namespace clrun {

std::string show(float value) {
  return fmt::format("{} ({:a}, {:#010x})", value, double{value}, std::bit_cast<uint32_t>(value));
}

std::string show(double value) { return fmt::format("{0} ({0:a}, {1:#018x})", value, std::bit_cast<uint64_t>(value)); }

std::string show_text(std::string_view text) {
  constexpr size_t longest = 200;
  return fmt::format("\"{}\"{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string show_pointer(const void* pointer) { return fmt::format("{}", pointer); }

}  // namespace clrun
