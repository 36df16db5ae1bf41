#pragma once

#include <optional>

#include "suites/runtime/buffers/script.h"

namespace clrun::runtime::buffers {

inline constexpr std::array linear_operations = {Operation::read, Operation::write,   Operation::copy,  Operation::fill,
                                                 Operation::map,  Operation::migrate, Operation::kernel};
inline constexpr std::array rectangle_operations = {Operation::read_rect, Operation::write_rect, Operation::copy_rect};

// A rectangle command with a random region, origins and pitches, which fit no buffer in particular.
Command random_rectangle(Random& random, Operation operation, size_t widest);

// A random command on these buffers, or none when the script allows no such command.
std::optional<Command> random_command(Test& t, const Script& script, Operation operation, size_t buffer, size_t source);

// Adds the command and a read of all around it, so that no later command can hide what it did.
void add_and_read_back(Test& t, Script& script, Command command);

}  // namespace clrun::runtime::buffers
