// Random commands over buffers of every kind, their sub-buffers, and several queues.
#include <algorithm>

#include "suites/runtime/buffers/check.h"
#include "suites/runtime/buffers/random_commands.h"
#include "suites/runtime/memory/objects.h"
#include "suites/runtime/support/objects.h"
#include "suites/runtime/support/partitions.h"

namespace clrun::runtime::buffers {
namespace {

// Flags that a sub-buffer of such a buffer may have: none, the same, or narrower ones.
cl_mem_flags random_sub_buffer_flags(Test& t, cl_mem_flags parent) {
  const cl_mem_flags kernel_access = parent & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
  const cl_mem_flags host_access = parent & memory::host_access_flags;
  const cl_mem_flags any_kernel_access =
      t.rng().pick(std::array{CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY});
  const cl_mem_flags any_host_access =
      t.rng().pick(memory::host_flag_combinations(t.device())) & memory::host_access_flags;
  cl_mem_flags flags = 0;
  if (t.rng().below(3) == 0) flags |= kernel_access != 0 ? kernel_access : any_kernel_access;
  if (t.rng().below(3) == 0)
    flags |= host_access != 0 && any_host_access != CL_MEM_HOST_NO_ACCESS ? host_access : any_host_access;
  return flags;
}

// Sub-buffers may overlap, and may reach the buffer's end.
void add_family(Test& t, Script& script, cl_mem_flags flags, size_t sub_buffers, size_t skew = 0) {
  Random& random = t.rng();
  const size_t alignment = t.device().base_alignment;
  const size_t size = std::max<size_t>(4 * alignment, 2048) + random.below(4096);

  const size_t parent = script.add_buffer({.size = size, .flags = flags, .host_skew = skew});
  for (size_t i = 0; i < sub_buffers; ++i) {
    const size_t origin = random.below(size / alignment) * alignment;
    const size_t length = random.below(4) == 0 ? size - origin : random.between<size_t>(1, size - origin);
    script.add_sub_buffer(parent, origin, length, random_sub_buffer_flags(t, flags));
  }
}

// Every command on a buffer and on one sub-buffer of it. Sub-buffers that overlap are for the sequences.
Script script_for_flags(Test& t, cl_mem_flags flags, bool misaligned) {
  Script script;
  const size_t plain = script.add_buffer({.size = 4096});
  add_family(t, script, flags, 1, misaligned ? 1U << t.rng().below(6) : 0);
  const auto add = [&](Operation operation, size_t buffer) {
    if (const auto into = random_command(t, script, operation, buffer, plain)) add_and_read_back(t, script, *into);
    if (!Command{operation}.has_source()) return;
    if (const auto out_of = random_command(t, script, operation, plain, buffer)) add_and_read_back(t, script, *out_of);
  };
  for (size_t buffer = plain + 1; buffer < script.buffers.size(); ++buffer) {
    for (const Operation operation : linear_operations) {
      // sequences/migrations moves sub-buffers.
      if (operation != Operation::migrate || !script.buffers[buffer].parent) add(operation, buffer);
    }
  }
  for (const Operation operation : rectangle_operations) add(operation, plain + 1);
  return script;
}

void check_flags(Test& t, cl_mem_flags storage, bool misaligned) {
  const Stage stage = kernel_stage(t);
  for (const cl_mem_flags host_flags : memory::host_flag_combinations(t.device())) {
    if ((host_flags & memory::storage_flags) != storage) continue;
    for (const cl_mem_flags access : {0, CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY}) {
      for (int round = 0; round < t.by_level(1, 3, 12); ++round)
        check_script(t, stage, script_for_flags(t, host_flags | access, misaligned));
    }
  }
}

CLRUN_TESTS {
  const auto add = [&](const std::string& name, cl_mem_flags storage, bool misaligned = false) {
    tests.add("runtime/buffers/flags/" + name, api_spec("memory-flags-table"), {.cost = 0.05, .batch = kernel_batch},
              [=](Test& t) { check_flags(t, storage, misaligned); });
  };
  add("plain", 0);
  add("use_host_ptr", CL_MEM_USE_HOST_PTR);
  add("use_misaligned_host_ptr", CL_MEM_USE_HOST_PTR, true);
  add("alloc_host_ptr", CL_MEM_ALLOC_HOST_PTR);
  add("copy_host_ptr", CL_MEM_COPY_HOST_PTR);
  add("alloc_and_copy_host_ptr", CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR);
}

// `more` are commands that drivers often get wrong. They have tests of their own, so as not to hide other faults.
void check_sequences(Test& t, const Stage& stage, const std::vector<Operation>& more = {}, const Script& start = {}) {
  Random& random = t.rng();
  std::vector operations(linear_operations.begin(), linear_operations.end());
  std::erase(operations, Operation::migrate);
  operations.insert(operations.end(), more.begin(), more.end());
  for (int round = 0; round < t.by_level(8, 60, 2000) && !t.failed(); ++round) {
    Script script = start;
    for (int i = 0; i < 3; ++i) {
      const cl_mem_flags flags = random.pick(memory::host_flag_combinations(t.device()));
      add_family(t, script, i == 0 ? flags : flags & memory::storage_flags, random.below(4));
    }
    while (script.commands.size() < 48) {
      const Operation operation = random.pick(operations);
      const size_t buffer = random.below(script.buffers.size());
      std::optional<Command> command =
          random_command(t, script, operation, buffer, random.below(script.buffers.size()));
      if (!command) continue;
      command->queue = random.below(stage.queues.size());
      script.commands.push_back(*command);
    }
    const auto scope = t.scope("sequence {}", round);
    check_script(t, stage, script);
  }
}

void check_sequences_on_three_queues(Test& t, cl_command_queue_properties properties,
                                     const std::vector<Operation>& more = {}) {
  const auto second = t.new_queue(properties);
  const auto third = t.new_queue(properties);
  Stage stage = kernel_stage(t);
  stage.queues = {t.queue(), second, third};
  check_sequences(t, stage, more);
}

CLRUN_TEST("runtime/buffers/sequences/one_queue", api_spec("memory-consistency-model"), .cost = 0.05,
           .batch = kernel_batch) {
  check_sequences(t, kernel_stage(t));
}

CLRUN_TEST("runtime/buffers/sequences/parents_released_first", api_spec("clReleaseMemObject"), .cost = 0.05,
           .batch = kernel_batch) {
  check_sequences(t, kernel_stage(t), {}, {.releases_parents_first = true});
}

CLRUN_TEST("runtime/buffers/sequences/queues", api_spec("memory-consistency-model"), .cost = 0.05,
           .batch = kernel_batch) {
  check_sequences_on_three_queues(t, 0);
}

CLRUN_TEST("runtime/buffers/sequences/rectangles", api_spec("memory-consistency-model"), .cost = 0.05,
           .batch = kernel_batch) {
  check_sequences_on_three_queues(t, 0, {rectangle_operations.begin(), rectangle_operations.end()});
}

CLRUN_TEST("runtime/buffers/sequences/migrations", api_spec("clEnqueueMigrateMemObjects"),
           .requirements = {needs_version(1, 2)}, .cost = 0.05, .batch = kernel_batch) {
  check_sequences_on_three_queues(t, 0, {Operation::migrate});
}

CLRUN_TEST("runtime/buffers/sequences/out_of_order", api_spec("memory-consistency-model"), .cost = 0.05,
           .batch = kernel_batch) {
  if (!has_out_of_order_queues(t.device())) Test::skip("out-of-order queues");
  check_sequences_on_three_queues(t, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

// Two parts of the device share buffers as two devices would.
CLRUN_TEST("runtime/buffers/sequences/sub_devices", api_spec("clEnqueueMigrateMemObjects"),
           .requirements = {needs_two_sub_devices()}, .cost = 0.3, .own_process = true) {
  if (!t.device().has_compiler) Test::skip("a compiler");
  const SubDevices parts(t.device().id, single_units(t.device()));
  const std::vector devices = {parts.ids().at(0), parts.ids().at(1)};
  const Context context = make_context(t.device(), devices);
  const Queue first = make_queue(context, devices[0]);
  const Queue second = make_queue(context, devices[1]);
  const Program program = make_program(context, kernel_source("runtime/buffers.cl"));
  CL(clBuildProgram)(program, devices.size(), devices.data(), "", nullptr, nullptr);
  check_sequences(t, {context, {first, second}, Kernel(program, "transform", devices[0], first)}, {Operation::migrate});
}

}  // namespace
}  // namespace clrun::runtime::buffers
