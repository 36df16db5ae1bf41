#pragma once

#include <optional>
#include <string>
#include <vector>

#include "suites/runtime/memory/bytes.h"

// A script is buffers and commands as plain data. Most buffer tests write one and hand it to check_script.
namespace clrun::runtime::buffers {

using memory::Place;
using memory::Triple;

struct Window {
  size_t offset;
  size_t size;
};

struct BufferPlan {
  size_t size;
  cl_mem_flags flags = 0;
  size_t host_skew = 0;          // how far its host pointer is from an aligned address
  std::optional<size_t> parent;  // for a sub-buffer
  size_t origin = 0;
  std::vector<Window> windows;  // the only parts of a huge buffer that have contents; none means all of it
};

enum class Operation { read, write, copy, fill, read_rect, write_rect, copy_rect, map, migrate, kernel };

struct Command {
  Operation operation;
  size_t buffer = 0;
  Place place;
  Triple region{1, 1, 1};
  size_t source = 0;  // of a copy or a kernel
  Place other_place;  // in the source, or in host memory
  size_t pattern_size = 1;
  cl_bitfield flags = 0;  // of a map or a migration
  bool blocking = false;
  size_t queue = 0;
  uint64_t seed = 0;  // of the data that it writes

  bool has_source() const;
  bool is_rectangular() const;
  bool writes_buffer() const;
};

struct Script {
  std::vector<BufferPlan> buffers;
  std::vector<Command> commands;
  bool finishes_each_command = false;  // so that a command which breaks the queue is the one that gets the error
  bool releases_parents_first = false;

  // These give the new buffer's index.
  size_t add_buffer(BufferPlan plan);
  size_t add_sub_buffer(size_t parent, size_t origin, size_t size, cl_mem_flags flags = 0);

  size_t root_of(size_t buffer) const { return buffers[buffer].parent.value_or(buffer); }
  cl_mem_flags flags_of(size_t buffer) const;  // with those that it inherits
  bool share_bytes(size_t first, size_t second) const;

  // Whether the specification allows the command, and defines its result.
  bool allows(const Command& command, const Device& device) const;

  std::string describe() const;
};

// The size of a buffer that surely has room for the region. It is unclear whether the padding of the last row and of
// the last slice counts.
size_t room_for(const Place& place, const Triple& region);

std::string describe(const Command& command);

}  // namespace clrun::runtime::buffers
