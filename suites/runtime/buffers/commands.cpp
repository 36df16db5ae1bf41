// Each command alone, at awkward offsets and sizes.
#include <algorithm>

#include "core/util/limits.h"
#include "suites/runtime/buffers/check.h"
#include "suites/runtime/buffers/random_commands.h"
#include "suites/runtime/memory/objects.h"

namespace clrun::runtime::buffers {
namespace {

constexpr size_t mebibyte = size_t{1} << 20;

Command linear(Operation operation, size_t buffer, size_t offset, size_t size) {
  return {.operation = operation, .buffer = buffer, .place = {{offset}}, .region = {size, 1, 1}};
}

// Around the sizes of words, vectors, cache lines and pages, where a driver changes its way of copying.
std::vector<size_t> awkward_sizes(const Test& t) {
  if (t.level() == Level::quick) return {1, 3, 4, 17, 64, 255, 4097};
  std::vector<size_t> sizes = {1, 2};
  for (size_t power = 4; power <= t.by_level<size_t>(0, 4096, 65536); power *= 2)
    sizes.insert(sizes.end(), {power - 1, power, power + 1});
  return sizes;
}

// Tries `model` with every awkward size and offset, counted in patterns, in a buffer and in a sub-buffer.
void sweep(Test& t, const Command& model) {
  const size_t unit = model.pattern_size;
  const size_t alignment = t.device().base_alignment;
  const Stage stage = model.operation == Operation::kernel ? kernel_stage(t) : plain_stage(t);
  for (const size_t count : awkward_sizes(t)) {
    const size_t last_offset = 37;
    const size_t size = (count + last_offset) * unit;
    Script script;
    const size_t source = script.add_buffer({.size = size});
    const size_t whole = script.add_buffer({.size = size});
    const size_t part = script.add_sub_buffer(script.add_buffer({.size = size + 2 * alignment}), alignment, size);
    for (const size_t buffer : {whole, part}) {
      for (const size_t offset : {size_t{0}, size_t{1}, size_t{16}, last_offset}) {
        Command command = model;
        command.buffer = buffer;
        command.source = source;
        command.place.origin[0] = offset * unit;
        command.other_place.origin[0] = t.rng().pick(std::array<size_t, 5>{0, 1, 4, 16, last_offset});
        command.region[0] = count * unit;
        add_and_read_back(t, script, command);
      }
    }
    check_script(t, stage, script);
  }
}

CLRUN_TEST("runtime/buffers/read", api_spec("clEnqueueReadBuffer")) {
  for (const bool blocking : {true, false}) sweep(t, {.operation = Operation::read, .blocking = blocking});
}

CLRUN_TEST("runtime/buffers/write", api_spec("clEnqueueWriteBuffer")) {
  for (const bool blocking : {true, false}) sweep(t, {.operation = Operation::write, .blocking = blocking});
}

CLRUN_TEST("runtime/buffers/copy", api_spec("clEnqueueCopyBuffer")) { sweep(t, {Operation::copy}); }

CLRUN_TEST("runtime/buffers/fill", api_spec("clEnqueueFillBuffer"), .requirements = {needs_version(1, 2)}) {
  for (const size_t size : memory::pattern_sizes(t.device()))
    sweep(t, {.operation = Operation::fill, .pattern_size = size});
}

CLRUN_TEST("runtime/buffers/map", api_spec("clEnqueueMapBuffer")) {
  for (const cl_map_flags flags : memory::map_flag_combinations(t.device())) {
    for (const bool blocking : {true, false})
      sweep(t, {.operation = Operation::map, .flags = flags, .blocking = blocking});
  }
}

CLRUN_TEST("runtime/buffers/kernel", api_spec("clSetKernelArg"), .cost = 0.05, .batch = kernel_batch) {
  if (!t.device().has_compiler) Test::skip("a compiler");
  sweep(t, {Operation::kernel});
}

using BufferSize = std::function<size_t(const Place&, const Triple&)>;

void check_rectangle(Test& t, Operation operation, bool in_sub_buffers, const BufferSize& size_for) {
  const size_t alignment = t.device().base_alignment;
  Command command = random_rectangle(t.rng(), operation, 300);
  Script script;
  const auto add_buffer_for = [&](const Place& place) {
    const size_t size = size_for(place, command.region);
    if (!in_sub_buffers) return script.add_buffer({.size = size});
    return script.add_sub_buffer(script.add_buffer({.size = size + 2 * alignment}), alignment, size);
  };
  command.buffer = add_buffer_for(command.place);
  if (command.has_source()) {
    command.source = add_buffer_for(command.other_place);
  } else {
    command.blocking = t.rng().below(2) == 0;
  }
  command.seed = t.rng().bits();
  script.commands = {command};
  check_script(t, plain_stage(t), script);
}

// Half of the buffers end with the padding of the rectangle's last row or slice.
void check_rectangles(Test& t, Operation operation, bool in_sub_buffers) {
  for (int i = 0; i < t.by_level(40, 400, 4000); ++i) {
    check_rectangle(t, operation, in_sub_buffers,
                    [&](const Place& place, const Triple& region) { return room_for(place, region) + i % 2 * 1000; });
  }
}

// The buffer ends with the rectangle's last byte. A driver may take that for out of bounds, but not get it wrong.
CLRUN_TEST("runtime/buffers/short_last_slice", api_spec("clEnqueueReadBufferRect"), .cost = 0.02) {
  for (int i = 0; i < t.by_level(45, 450, 4500); ++i) {
    const auto scope = t.scope("rectangle {}", i);
    try {
      check_rectangle(t, rectangle_operations.at(i % rectangle_operations.size()), false, &Place::end);
    } catch (const ClError& error) {
      if (error.code() != CL_INVALID_VALUE) throw;
      if (!t.warned())
        t.warn("a rectangle was refused whose last row or slice has its padding beyond the buffer's end");
    }
  }
}

// Inside one buffer; or inside one sub-buffer, and between two sub-buffers of one buffer.
void check_copies_within(Test& t, Operation operation, bool in_sub_buffers) {
  const size_t half = round_up(4096, t.device().base_alignment);
  for (int round = 0; round < t.by_level(1, 10, 100); ++round) {
    Script script;
    const size_t whole = script.add_buffer({.size = 2 * half});
    const size_t low = in_sub_buffers ? script.add_sub_buffer(whole, 0, half) : whole;
    const size_t high = in_sub_buffers ? script.add_sub_buffer(whole, half, half) : whole;
    if (operation == Operation::copy) {
      for (const size_t to : {1, 102}) {
        Command touching = linear(operation, high, to, 101);
        touching.source = high;
        touching.other_place.origin[0] = 103 - to;
        add_and_read_back(t, script, touching);
      }
    }
    for (int i = 0; i < 10; ++i) {
      for (const auto& [buffer, source] : {std::pair{high, high}, {low, high}, {high, low}}) {
        if (const auto command = random_command(t, script, operation, buffer, source))
          add_and_read_back(t, script, *command);
      }
    }
    check_script(t, plain_stage(t), script);
  }
}

CLRUN_TESTS {
  struct Kind {
    const char* name;
    const char* anchor;
    Operation operation;
    void (*check)(Test&, Operation, bool);
  };
  for (const Kind& kind : {Kind{"read_rect", "clEnqueueReadBufferRect", Operation::read_rect, check_rectangles},
                           {"write_rect", "clEnqueueWriteBufferRect", Operation::write_rect, check_rectangles},
                           {"copy_rect", "clEnqueueCopyBufferRect", Operation::copy_rect, check_rectangles},
                           {"copy_within", "clEnqueueCopyBuffer", Operation::copy, check_copies_within},
                           {"copy_rect_within", "check-copy-overlap", Operation::copy_rect, check_copies_within}}) {
    for (const bool in_sub_buffers : {false, true}) {
      tests.add(fmt::format("runtime/buffers/{}/{}", kind.name, in_sub_buffers ? "sub_buffer" : "buffer"),
                api_spec(kind.anchor), {.cost = 0.02},
                [kind, in_sub_buffers](Test& t) { kind.check(t, kind.operation, in_sub_buffers); });
    }
  }
}

CLRUN_TEST("runtime/buffers/migrate", api_spec("clEnqueueMigrateMemObjects"), .requirements = {needs_version(1, 2)}) {
  for (const cl_mem_flags storage : {0, CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR}) {
    const size_t alignment = t.device().base_alignment;
    Script script;
    const size_t whole = script.add_buffer({.size = 3 * alignment + 1, .flags = storage});
    for (const size_t buffer : {whole, script.add_sub_buffer(whole, alignment, alignment + 3)}) {
      for (const cl_mem_migration_flags flags : {0, 1, 0, 2, 3, 0}) {  // to the device, the host, and with no contents
        const Command migration{.operation = Operation::migrate, .buffer = buffer, .flags = flags};
        if (!script.allows(migration, t.device())) continue;
        add_and_read_back(t, script, linear(Operation::write, buffer, 5, 50));
        add_and_read_back(t, script, migration);
      }
    }
    check_script(t, plain_stage(t), script);
  }
}

// Drivers split large transfers into pieces, and stage them through other memory.
CLRUN_TEST("runtime/buffers/large_transfers", api_spec("clEnqueueCopyBuffer"), .cost = 0.1) {
  const size_t size = std::min<size_t>(t.by_level(4, 17, 130) * mebibyte, t.device().max_allocation / 2);
  Script script;
  const size_t first = script.add_buffer({.size = size});
  const size_t second = script.add_buffer({.size = size});
  const size_t rows = size / 4096 - 1;
  Command copy = linear(Operation::copy, second, 5, size - 11);
  copy.source = first;
  Command map = linear(Operation::map, second, 7, size - 9);
  map.flags = CL_MAP_READ | CL_MAP_WRITE;
  Command fill = linear(Operation::fill, first, 16, size - 48);
  fill.pattern_size = 16;
  const Command rectangle{
      .operation = Operation::write_rect, .buffer = first, .place = {{3, 1}, 4096}, .region = {2001, rows, 1}};
  for (Command command : {linear(Operation::write, first, 3, size - 4), copy, map, fill, rectangle}) {
    command.seed = t.rng().bits();
    if (script.allows(command, t.device())) script.commands.push_back(command);
  }
  check_script(t, plain_stage(t), script);
}

// Every command just past each power of two at which an offset could overflow. Only those parts of the buffer are used.
CLRUN_TEST("runtime/buffers/large_offsets", api_spec("clEnqueueReadBuffer"), .cost = 0.1, .exclusive = true) {
  const size_t reach = round_up(2048, t.device().base_alignment);
  const auto size = std::min<uint64_t>({t.by_level<uint64_t>(17, 4097, 4097) * mebibyte, t.device().max_allocation,
                                        usable_memory_bytes() / 4}) /
                    reach * reach;
  Script script{.finishes_each_command = true};
  const size_t small = script.add_buffer({.size = reach});
  const size_t huge = script.add_buffer({.size = size, .windows = {{0, 2 * reach}}});
  std::vector<uint64_t> boundaries = {1U << 16, 1U << 24, 1U << 31, uint64_t{1} << 32};
  std::erase_if(boundaries, [&](uint64_t boundary) { return boundary + 3 * reach > size; });
  boundaries.push_back(size - reach);
  for (const size_t boundary : boundaries) {
    script.buffers[huge].windows.push_back({boundary - reach, 2 * reach});
    const size_t part = script.add_sub_buffer(huge, boundary, reach);
    const auto add = [&](Command command) {
      command.seed = t.rng().bits();
      script.commands.push_back(command);
      script.commands.push_back(linear(Operation::read, huge, boundary - reach, 2 * reach));
    };
    for (const Operation operation : linear_operations) {
      std::optional<Command> command = random_command(t, script, operation, part, small);
      if (!command || operation == Operation::migrate) continue;
      add(*command);
      command->buffer = huge;
      command->place.origin[0] += boundary;
      add(*command);
    }
    for (const Operation operation : rectangle_operations) {
      add({.operation = operation,
           .buffer = huge,
           .place = {{9, boundary / 256 - 2}, 256},
           .region = {33, 5, 1},
           .source = small});
    }
  }
  check_script(t, kernel_stage(t), script);
  t.note(fmt::format("offsets up to {} MiB", size / mebibyte));
}

}  // namespace
}  // namespace clrun::runtime::buffers
