// Address spaces as the host sets them up: through arguments, and in variables that outlive a launch.
#include "suites/language/kernel_file.h"
#include "suites/language/launch.h"

namespace clrun::language::address_spaces {
namespace {

constexpr size_t most_items = 64;

KernelFile arguments_file(Dialect dialect) { return KernelFile("address_spaces/arguments", dialect, "address_spaces"); }

void check_aliased_arguments(Test& t, const Kernel& kernel) {
  const auto before = t.random<cl_uint>(most_items);
  const auto words = t.buffer(before);
  kernel.run({before.size()}, words, words, words);
  t.expect_equal("words", words, [&](size_t i) {
    const cl_uint doubled = 2 * (before[i] + 1);
    return doubled ^ doubled >> 3;
  });
}

void check_local_arguments(Test& t, const Kernel& kernel) {
  const size_t group = kernel.largest_group(37);
  const auto out = t.output<cl_uint>(3 * group);
  kernel.run(repeated(group, 3), out, LocalMemory{group}, LocalMemory{group * sizeof(cl_uint4)},
             LocalMemory{group * sizeof(cl_ushort)});
  t.expect_equal("out", out, [&](size_t id) { return 22 * (id - id % group + group - 1 - id % group) + 7; });
}

// The implementation may need some local memory for itself, so this asks for seven eighths.
void check_large_local(Test& t, const Kernel& kernel) {
  const auto bytes = std::min<cl_ulong>(t.device().info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE), 16 << 20);
  const auto length = static_cast<cl_uint>(bytes / sizeof(cl_uint) / 8 * 7);
  const size_t group = kernel.largest_group(most_items);
  const auto scope = t.scope("{} bytes", length * sizeof(cl_uint));
  const auto sums = t.output<cl_uint>(3 * group);
  kernel.run(repeated(group, 3), sums, LocalMemory{length * sizeof(cl_uint)}, length);
  t.expect_equal("sums", sums, [&](size_t id) {
    cl_uint sum = 0;
    for (size_t i = id % group; i < length; i += group)
      sum = sum * 3 + (length - 1 - i) * (length - 1 - i) + id / group;
    return sum;
  });
}

void check_large_constant(Test& t, const Kernel& kernel) {
  const auto bytes = std::min<cl_ulong>(t.device().info<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), 4 << 20);
  const auto table = t.random<cl_uint>(bytes / sizeof(cl_uint) / 8 * 7);
  auto indices = t.random<cl_uint>(256, 0, table.size() - 1);
  indices.back() = table.size() - 1;
  const auto scope = t.scope("{} bytes", table.size() * sizeof(cl_uint));
  const auto out = t.output<cl_uint>(indices.size());
  kernel.run({indices.size()}, out, t.input(table), t.input(indices));
  t.expect_equal("out", out, [&](size_t i) { return table[indices[i]]; });
}

void check_generic_casts(Test& t, const Kernel& kernel) {
  const Range range = repeated(kernel.largest_group(most_items), 3);
  const auto out = t.output<cl_uint>(range.global[0]);
  kernel.run(range, out);
  const std::span<const cl_uint> casts = out.read();
  constexpr const char* spaces[] = {"global", "local", "private"};
  bool only_own_space = true;
  for (size_t id = 0; id < casts.size(); ++id) {
    const cl_uint own_space = 1 << id % 3;
    t.expect(casts[id] < 8 && (casts[id] & own_space) != 0, "to_{0} did not give back a pointer to {0} memory",
             spaces[id % 3]);
    only_own_space &= casts[id] == own_space;
  }
  // The result is null unless the function "can cast" the pointer, which a device with one flat memory always can.
  t.expect_or_warn(only_own_space, "to_global, to_local or to_private gave back a pointer into another address space");
}

void check_shared_variables(Test& t, const Kernel& kernel) {
  const KernelFile file = arguments_file(Dialect::newest);
  const std::string name = "add_to_ledger";
  const Kernel& add = file.kernel(t, name);
  add.run({most_items}, cl_uint{100});
  add.run({most_items}, cl_uint{11});
  const auto out = t.output<cl_uint>(most_items);
  kernel.run({most_items}, out);
  t.expect_equal("out", out, [](size_t id) {
    const size_t initial = id < 2 ? 10 * (id + 1) : 0;
    return initial + 100 * id + (11 * id + 1) + 3 * 2;
  });
}

CLRUN_TESTS {
  const KernelFile file = arguments_file(Dialect::default_1_x);
  file.add(tests, {"aliased_arguments", "aliasing-rules", {}, check_aliased_arguments});
  file.add(tests, {"local_arguments", "local-or-local", {}, check_local_arguments});
  file.add(tests, {"large_local", "local-or-local", {}, check_large_local});
  file.add(tests, {"large_constant", "constant-or-constant", {}, check_large_constant});
  const KernelFile newest = arguments_file(Dialect::newest);
  newest.add(tests, {"generic_casts", "address-space-qualifier-functions", needs_features("generic_address_space"),
                     check_generic_casts});
  newest.add(tests, {"shared_variables", "global-or-global", needs_features("program_scope_global_variables"),
                     check_shared_variables});
}

}  // namespace
}  // namespace clrun::language::address_spaces
