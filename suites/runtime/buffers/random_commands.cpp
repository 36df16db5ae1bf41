#include "suites/runtime/buffers/random_commands.h"

#include <algorithm>
#include <bit>

#include "suites/runtime/memory/objects.h"

namespace clrun::runtime::buffers {
namespace {

// From 1 to `most`, and as often small as large.
size_t random_size(Random& random, size_t most) {
  return random.between<size_t>(1, std::min(most, size_t{2} << random.below(std::bit_width(most))));
}

// Often at one end of the buffer.
size_t random_offset(Random& random, size_t largest) {
  return random.pick(std::array<size_t, 4>{0, largest, random.below(largest + 1), random.below(largest + 1)});
}

Triple random_origin(Random& random, const Triple& region, size_t row_pitch, size_t slice_pitch) {
  const size_t rows = slice_pitch != 0 ? slice_pitch / std::max(row_pitch, region[0]) : region[1] + 2;
  const size_t columns = row_pitch != 0 ? row_pitch : region[0] + 5;
  return {random.below(columns - region[0] + 1), random.below(rows - region[1] + 1), random.below(4)};
}

Place random_place(Random& random, const Triple& region) {
  const size_t row_pitch = random.below(4) == 0 ? 0 : region[0] + random.below(2 * region[0] + 8);
  const size_t rows = region[1] + random.below(2 * region[1] + 2);
  const size_t slice_pitch = random.below(4) == 0 ? 0 : std::max(row_pitch, region[0]) * rows;
  return {random_origin(random, region, row_pitch, slice_pitch), row_pitch, slice_pitch};
}

Command random_linear(Test& t, Operation operation, size_t buffer_size, size_t other_size) {
  Random& random = t.rng();
  Command command{operation};
  if (operation == Operation::fill) command.pattern_size = random.pick(memory::pattern_sizes(t.device()));
  if (operation == Operation::map) command.flags = random.pick(memory::map_flag_combinations(t.device()));
  if (operation == Operation::migrate) command.flags = random.below(4);  // both, either or neither
  const size_t unit = command.pattern_size;
  const size_t units = std::max<size_t>(1, buffer_size / unit);
  const size_t count = random_size(random, command.has_source() ? std::min(units, other_size) : units);
  command.region[0] = count * unit;
  command.place.origin[0] = random_offset(random, units - count) * unit;
  command.other_place.origin[0] = random_offset(random, command.has_source() ? other_size - count : 15);
  return command;
}

}  // namespace

Command random_rectangle(Random& random, Operation operation, size_t widest) {
  const Triple region = {random_size(random, widest), random_size(random, 9), random_size(random, 4)};
  return {.operation = operation,
          .place = random_place(random, region),
          .region = region,
          .other_place = random_place(random, region)};
}

std::optional<Command> random_command(Test& t, const Script& script, Operation operation, size_t buffer,
                                      size_t source) {
  for (int attempt = 0; attempt < 40; ++attempt) {
    Command command = Command{operation}.is_rectangular()
                          ? random_rectangle(t.rng(), operation, 64)
                          : random_linear(t, operation, script.buffers[buffer].size, script.buffers[source].size);
    if (operation == Operation::copy_rect && source == buffer) {
      const Place& grid = command.place;
      command.other_place = grid;
      command.other_place.origin = random_origin(t.rng(), command.region, grid.row_pitch, grid.slice_pitch);
    }
    command.buffer = buffer;
    command.source = source;
    const bool can_block = !command.has_source() && operation != Operation::fill && operation != Operation::migrate;
    command.blocking = can_block && t.rng().below(3) == 0;
    command.seed = t.rng().bits();
    if (script.allows(command, t.device())) return command;
  }
  return std::nullopt;
}

void add_and_read_back(Test& t, Script& script, Command command) {
  command.seed = t.rng().bits();
  script.commands.push_back(command);
  const size_t root = script.root_of(command.buffer);
  const Command read{.operation = Operation::read, .buffer = root, .region = {script.buffers[root].size, 1, 1}};
  if (command.writes_buffer() && script.allows(read, t.device())) script.commands.push_back(read);
}

}  // namespace clrun::runtime::buffers
