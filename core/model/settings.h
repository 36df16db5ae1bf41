#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/model/enum_names.h"

namespace clrun {

enum class Level { quick, standard, full };
constexpr std::array<std::string_view, 3> names_of(Level /*unused*/) { return {"quick", "standard", "full"}; }

constexpr double default_timeout_seconds = 30;

// What the user chose that a worker needs to know.
struct RunSettings {
  Level level = Level::quick;
  uint64_t seed = 1;
  double timeout_seconds = default_timeout_seconds;
  std::optional<double> duration_seconds;
  unsigned jobs = 1;
  std::optional<unsigned> memory_percent;  // for stress/memory
};

}  // namespace clrun
