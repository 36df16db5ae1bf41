#pragma once

#include <optional>
#include <span>

#include "core/opencl/constant.h"
#include "suites/runtime/support/objects.h"

// Every kind of command as one row, so that what holds for all commands is written once.
namespace clrun::runtime::events {

// Where a command takes its bytes from, or leaves them.
enum class Place { none, host, buffer, image, svm, mapping };

// The last three parameters of every clEnqueue... call.
struct Waits {
  cl_uint count;
  const cl_event* list;
  cl_event* done;
};

struct Rig;

struct Command {
  std::string_view name;
  NamedConstant type;
  Version since;
  Place from;
  Place to;
  cl_int (*enqueue)(Rig& rig, cl_command_queue queue, Waits waits);

  bool is_kernel() const { return type.value == CL_COMMAND_NDRANGE_KERNEL || type.value == CL_COMMAND_TASK; }
  bool uses(Place place) const { return from == place || to == place; }

  // What the device lacks for this command, or nothing.
  std::string missing(const Device& device) const;
};

std::span<const Command> all_commands();
const Command& command_called(std::string_view name);

// The objects that one command needs. They show whether it ran, and whether it ran after `prepare`.
struct Rig {
  static constexpr size_t size = 1024;
  static constexpr Triple pixels = {16, 16, 1};
  using Bytes = std::array<cl_uchar, size>;

  Rig(Test& test, const Command& its_command, cl_context its_context = nullptr);
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;
  ~Rig();

  // Before each use of the command: its source gets old bytes, and its target poison.
  void reset();

  // Enqueues a write that the command must come after: the right bytes into its source, or else poison into its target.
  Event prepare(cl_command_queue queue, std::initializer_list<cl_event> after = {});

  // Enqueues the command.
  Event enqueue(cl_command_queue queue, std::initializer_list<cl_event> after = {});

  // Resets and prepares, and waits for that.
  void make_ready();

  // Once the command is complete, its target must hold the right bytes.
  void check_result();

  // In place of that: ends the mapping that the command made, if any.
  void unmap_result();

  // The objects of a place that a command can have on both sides.
  struct Side {
    Memory memory;
    void* svm = nullptr;
  };

  Test& t;
  const Command& command;
  cl_context context;
  Queue own_queue;
  Side source;
  Side target;
  Memory spare;
  Program program;
  std::optional<Kernel> kernel;
  void* mapping = nullptr;
  size_t row_pitch = 0;  // of a mapped image
  std::array<cl_uint, 4> right_colour{};
  Bytes right_bytes{};
  Bytes old_bytes{};
  Bytes poison_bytes{};
  Bytes host_target{};

 private:
  Side make_side(Place place);
  Event put(cl_command_queue queue, Place place, const Side& side, const Bytes& bytes,
            std::initializer_list<cl_event> after);
  Bytes result();
  void map_target();
  void end_mapping(Place place, const Side& side);
};

}  // namespace clrun::runtime::events
