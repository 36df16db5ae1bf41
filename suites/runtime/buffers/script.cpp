#include "suites/runtime/buffers/script.h"

#include <algorithm>

#include "core/util/text.h"
#include "suites/runtime/memory/objects.h"

namespace clrun::runtime::buffers {
namespace {

constexpr size_t most_commands_shown = 10;

bool are_apart(size_t first, size_t first_size, size_t second, size_t second_size) {
  return first + first_size <= second || second + second_size <= first;
}

// Rectangles in one buffer must have the same pitches, and then may interleave.
bool are_apart_in_one_buffer(const Command& command) {
  const Place& to = command.place;
  const Place& from = command.other_place;
  const Triple& region = command.region;
  if (to.row_pitch != from.row_pitch || to.slice_pitch != from.slice_pitch) return false;
  if (to.end(region) <= from.offset(region) || from.end(region) <= to.offset(region)) return true;
  const auto is_inside_grid = [&](const Place& place) {
    return place.origin[0] + region[0] <= to.row_pitch &&
           (place.origin[1] + region[1]) * to.row_pitch <= to.slice_pitch;
  };
  const auto are_apart_along = [&](size_t axis) {
    return are_apart(to.origin[axis], region[axis], from.origin[axis], region[axis]);
  };
  return is_inside_grid(to) && is_inside_grid(from) && (are_apart_along(0) || are_apart_along(1) || are_apart_along(2));
}

bool allows_source(const Script& script, const Command& command) {
  if (room_for(command.other_place, command.region) > script.buffers[command.source].size) return false;
  return command.source == command.buffer ? are_apart_in_one_buffer(command)
                                          : !script.share_bytes(command.source, command.buffer);
}

std::string describe_place(const Command& command, const Place& place) {
  if (!command.is_rectangular()) return fmt::format("at {}", place.origin[0]);
  return fmt::format("at {} with pitches {} and {}", memory::describe(place.origin), place.row_pitch,
                     place.slice_pitch);
}

std::string describe_buffer(size_t index, const BufferPlan& plan) {
  std::string text = fmt::format("b{} = {} bytes", index, plan.size);
  if (plan.parent) text += fmt::format(" of b{} at {}", *plan.parent, plan.origin);
  if (plan.flags != 0) text += " " + memory::describe_flags(plan.flags);
  if (memory::takes_pointer(plan.flags) && plan.host_skew != 0)
    text += fmt::format(" misaligned by {}", plan.host_skew);
  return text;
}

}  // namespace

bool Command::has_source() const {
  return operation == Operation::copy || operation == Operation::copy_rect || operation == Operation::kernel;
}

bool Command::is_rectangular() const {
  return operation == Operation::read_rect || operation == Operation::write_rect || operation == Operation::copy_rect;
}

bool Command::writes_buffer() const { return operation != Operation::read && operation != Operation::read_rect; }

size_t Script::add_buffer(BufferPlan plan) {
  buffers.push_back(std::move(plan));
  return buffers.size() - 1;
}

size_t Script::add_sub_buffer(size_t parent, size_t origin, size_t size, cl_mem_flags flags) {
  return add_buffer({.size = size, .flags = flags, .parent = parent, .origin = origin});
}

cl_mem_flags Script::flags_of(size_t buffer) const {
  cl_mem_flags flags = buffers[buffer].flags;
  for (const cl_mem_flags group : {memory::kernel_access_flags, memory::host_access_flags, memory::storage_flags}) {
    if ((flags & group) == 0) flags |= buffers[root_of(buffer)].flags & group;
  }
  return flags;
}

bool Script::share_bytes(size_t first, size_t second) const {
  return root_of(first) == root_of(second) &&
         !are_apart(buffers[first].origin, buffers[first].size, buffers[second].origin, buffers[second].size);
}

bool Script::allows(const Command& command, const Device& device) const {
  const BufferPlan& plan = buffers[command.buffer];
  if (room_for(command.place, command.region) > plan.size) return false;
  if (command.has_source() && !allows_source(*this, command)) return false;
  const cl_mem_flags flags = flags_of(command.buffer);
  switch (command.operation) {
    case Operation::read:
    case Operation::read_rect: return memory::host_may_read(flags);
    case Operation::write:
    case Operation::write_rect: return memory::host_may_write(flags);
    case Operation::map: return memory::host_may_map(flags, command.flags);
    case Operation::fill: return device.version >= Version{1, 2};
    case Operation::migrate:
      return device.version >= Version{1, 2} && (!(command.flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED) ||
                                                 (!plan.parent && memory::host_may_write(flags)));
    case Operation::kernel:
      return device.has_compiler && !(flags & CL_MEM_READ_ONLY) && !(flags_of(command.source) & CL_MEM_WRITE_ONLY);
    default: return true;
  }
}

std::string Script::describe() const {
  std::vector<std::string> lines;
  for (size_t i = 0; i < buffers.size(); ++i) lines.push_back(describe_buffer(i, buffers[i]));
  for (size_t i = 0; i < std::min(commands.size(), most_commands_shown); ++i) {
    lines.push_back(fmt::format("step {}: {}", i + 1, buffers::describe(commands[i])));
  }
  if (commands.size() > most_commands_shown) lines.push_back(counted(commands.size(), "step") + " in all");
  return join(lines, "; ");
}

size_t room_for(const Place& place, const Triple& region) {
  const Place first_slice{{0, 0, place.origin[2]}, place.row_pitch, place.slice_pitch};
  const Place first_row{{0, place.origin[1], place.origin[2]}, place.row_pitch, place.slice_pitch};
  return std::max({place.end(region), first_row.offset(region, region[1], region[2] - 1),
                   first_slice.offset(region, 0, region[2])});
}

std::string describe(const Command& command) {
  constexpr std::array names = {"read",       "write",     "copy", "fill",    "read_rect",
                                "write_rect", "copy_rect", "map",  "migrate", "kernel"};
  std::string text = fmt::format("{} b{}", names.at(static_cast<size_t>(command.operation)), command.buffer);
  if (command.operation == Operation::migrate) {
    text += fmt::format(" with flags {}", command.flags);
  } else {
    const std::string size = command.is_rectangular() ? memory::describe(command.region) : show(command.region[0]);
    text += fmt::format(" {}, size {}", describe_place(command, command.place), size);
  }
  if (command.has_source()) {
    text += fmt::format(", from b{} {}", command.source, describe_place(command, command.other_place));
  } else if (command.is_rectangular()) {
    text += ", host memory " + describe_place(command, command.other_place);
  }
  if (command.operation == Operation::fill) text += ", a pattern of " + counted(command.pattern_size, "byte");
  if (command.operation == Operation::map) text += ", " + memory::describe_map_flags(command.flags);
  if (command.blocking) text += ", blocking";
  if (command.queue != 0) text += fmt::format(", on queue {}", command.queue);
  return text;
}

}  // namespace clrun::runtime::buffers
