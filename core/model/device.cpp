#include "core/model/device.h"

#include <cctype>

#include "core/util/text.h"

namespace clrun {
namespace {

// Drops what stands in parentheses: trade marks, and the versions that Mesa puts in a GPU's name.
std::string slug(std::string_view text) {
  std::string words;
  int depth = 0;
  for (const char letter : lowercase(text)) {
    if (letter == '(') ++depth;
    words += depth == 0 && std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : ' ';
    if (letter == ')' && depth > 0) --depth;
  }
  const std::string joined = join(split(words, ' '), "-");
  return joined.empty() ? "unnamed" : joined;
}

}  // namespace

uint64_t DeviceInfo::number(std::string_view property) const {
  for (const Property& candidate : properties) {
    const auto* value = std::get_if<uint64_t>(&candidate.value);
    if (value != nullptr && candidate.name == property) return *value;
  }
  return 0;
}

std::string device_class(std::string_view platform, DeviceType type, std::string_view name) {
  const std::string kind = slug(platform) + "." + std::string(name_of(type));
  return type == DeviceType::gpu ? kind + "." + slug(name) : kind;
}

}  // namespace clrun
