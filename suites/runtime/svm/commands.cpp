// Allocating and freeing shared memory, and the commands that work on it.
#include <algorithm>
#include <mutex>

#include "suites/runtime/memory/objects.h"
#include "suites/runtime/support/waiting.h"
#include "suites/runtime/svm/allocation.h"

namespace clrun::runtime::svm {
namespace {

constexpr size_t room = 4500;

size_t rounds(const Test& t) { return t.by_level(12, 200, 4000); }

struct Part {
  size_t offset;
  size_t size;
};

// In whole units, and as often short as long.
Part random_part(Random& random, size_t limit, size_t unit = 1) {
  const size_t count = random.between<size_t>(1, std::min(limit / unit, size_t{2} << random.below(13)));
  return {random.below(limit / unit - count + 1) * unit, count * unit};
}

void test_allocate(Test& t, const Sharing& sharing) {
  std::vector<size_t> alignments = memory::pattern_sizes(t.device());
  const size_t largest_type = alignments.back();
  alignments.push_back(0);
  for (const cl_svm_mem_flags access : {0, CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY}) {
    const auto scope = t.scope("{}", memory::describe_flags(sharing.flags | access));
    // All are held at once, so that they cannot all be one well-aligned block.
    std::vector<uint8_t*> blocks;
    for (const size_t alignment : alignments) {
      for (const size_t size : {1, 24, 1000}) {
        blocks.push_back(allocate(t, sharing.flags | access, size, alignment));
        t.expect(reinterpret_cast<uintptr_t>(blocks.back()) % (alignment != 0 ? alignment : largest_type) == 0,
                 "clSVMAlloc with alignment {} gave {}", alignment, show_pointer(blocks.back()));
      }
    }
    for (uint8_t* block : blocks) CL(clSVMFree).raw(t.context(), block);
    const Allocation first(t, sharing, 1001, access);
    const Allocation second(t, sharing, 1001, access);
    first.expect_contents("after another allocation was written");
  }
  CL(clSVMFree).raw(t.context(), nullptr);
}

void copy(Test& t, void* to, const void* from, size_t size) {
  const cl_bool blocking = t.rng().below(2);
  Event done;
  CL(clEnqueueSVMMemcpy)(t.queue(), blocking, to, from, size, 0, nullptr, done.out());
  if (blocking == CL_FALSE) CL(clWaitForEvents)(1, done.address());
}

void test_memcpy(Test& t, const Sharing& sharing) {
  Allocation target(t, sharing, 2 * room);
  Allocation source(t, sharing, room);
  for (size_t round = 0; round < rounds(t) && !t.failed(); ++round) {
    const auto [to, size] = random_part(t.rng(), room);
    const size_t from = t.rng().below(room - size + 1);
    const auto scope = t.scope("{} bytes from offset {} to offset {}", size, from, to);
    memory::HostBytes host(size, t.rng());
    std::copy_n(host.data(), size, target.model() + to);
    copy(t, target.data() + to, host.data(), size);
    host.reuse();
    target.expect_contents("after a copy from the host");

    std::copy_n(source.model() + from, size, host.expected());
    copy(t, host.data(), source.data() + from, size);
    t.record(size, host.compare("the host memory after a copy to it"));

    std::copy_n(source.model() + from, size, target.model() + to);
    copy(t, target.data() + to, source.data() + from, size);
    target.expect_contents("after a copy from another allocation");

    std::copy_n(target.model() + to + size, size, target.model() + to);
    copy(t, target.data() + to, target.data() + to + size, size);
    target.expect_contents("after a copy from the bytes next to it");

    memory::HostBytes other(size, t.rng());
    std::copy_n(host.data(), size, other.expected());
    copy(t, other.data(), host.data(), size);
    t.record(size, other.compare("the host memory after a copy from host memory"));
  }
}

void test_fill(Test& t, const Sharing& sharing) {
  Allocation allocation(t, sharing, room);
  const std::vector<size_t> pattern_sizes = memory::pattern_sizes(t.device());
  for (size_t round = 0; round < 2 * rounds(t) && !t.failed(); ++round) {
    memory::Bytes pattern = memory::random_bytes(pattern_sizes[round % pattern_sizes.size()], t.rng());
    const auto [offset, size] = random_part(t.rng(), room, pattern.size());
    const auto scope = t.scope("{} bytes at offset {}, a pattern of {}", size, offset, pattern.size());
    memory::repeat_pattern({allocation.model() + offset, size}, pattern);
    CL(clEnqueueSVMMemFill)
    (t.queue(), allocation.data() + offset, pattern.data(), pattern.size(), size, 0, nullptr, nullptr);
    std::fill(pattern.begin(), pattern.end(), poison_byte);
    allocation.expect_contents("after a fill");
  }
}

// Copies change and read the memory, so that a map has to bring the host up to date and an unmap the device.
void test_map(Test& t, const Sharing& sharing) {
  Allocation allocation(t, sharing, room);
  const std::span model(allocation.model(), room);
  const std::vector<cl_map_flags> combinations = memory::map_flag_combinations(t.device());
  for (size_t round = 0; round < rounds(t) && !t.failed(); ++round) {
    const cl_map_flags flags = combinations[round % combinations.size()];
    const auto [offset, size] = random_part(t.rng(), room);
    const auto scope = t.scope("{} bytes at offset {}, {}", size, offset, memory::describe_map_flags(flags));
    memory::randomize(model, t.rng());
    copy(t, allocation.data(), model.data(), room);

    const std::span mapped(allocation.data() + offset, size);
    const cl_bool blocking = t.rng().below(2);
    Event done;
    CL(clEnqueueSVMMap)(t.queue(), blocking, flags, mapped.data(), size, 0, nullptr, done.out());
    if (blocking == CL_FALSE) CL(clWaitForEvents)(1, done.address());
    if (flags != CL_MAP_WRITE_INVALIDATE_REGION)
      memory::expect_bytes(t, "the map", mapped, model.subspan(offset, size));
    if (flags != CL_MAP_READ) {
      memory::randomize(model.subspan(offset, size), t.rng());
      std::copy_n(&model[offset], size, mapped.begin());
    }
    CL(clEnqueueSVMUnmap)(t.queue(), mapped.data(), 0, nullptr, nullptr);
    memory::Bytes after(room);
    copy(t, after.data(), allocation.data(), room);
    memory::expect_bytes(t, "the shared memory after an unmap", after, model);
  }
}

void test_migrate(Test& t, const Sharing& sharing) {
  Allocation first(t, sharing, room);
  Allocation second(t, sharing, room);
  for (const cl_mem_migration_flags flags : {0, 1, 2, 3, 0}) {  // to the device, the host, and with no contents
    for (const bool with_sizes : {false, true}) {
      const auto scope = t.scope("flags {}, {} sizes", flags, with_sizes ? "with" : "without");
      const Part part = random_part(t.rng(), room);
      std::array<const void*, 2> pointers = {first.data() + part.offset, second.data()};
      const std::array<size_t, 2> sizes = {part.size, 0};  // 0 is the whole allocation
      CL(clEnqueueSVMMigrateMem)
      (t.queue(), pointers.size(), pointers.data(), with_sizes ? sizes.data() : nullptr, flags, 0, nullptr, nullptr);
      for (Allocation* allocation : {&first, &second}) {
        if ((flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED) != 0)
          copy(t, allocation->data(), allocation->model(), room);
        allocation->expect_contents("after a migration");
      }
    }
  }
}

// What the callback of clEnqueueSVMFree was given.
struct FreeCalls {
  std::mutex mutex;
  cl_context context;  // in which it frees them; none for system memory
  std::vector<cl_command_queue> queues;
  std::vector<void*> pointers;
};

void record_free(cl_command_queue queue, cl_uint count, void** pointers, void* user_data) {
  auto& calls = *static_cast<FreeCalls*>(user_data);
  const std::lock_guard lock(calls.mutex);
  for (cl_uint i = 0; i < count && calls.context != nullptr; ++i) clSVMFree(calls.context, pointers[i]);
  calls.queues.push_back(queue);
  calls.pointers.insert(calls.pointers.end(), pointers, pointers + count);
}

// With a callback, the driver leaves the freeing to it. Either way, earlier commands still have the memory.
void test_free(Test& t, const Sharing& sharing) {
  static FreeCalls calls;  // outlives a late callback
  calls.context = sharing.is_system() ? nullptr : t.context();
  for (const bool with_callback : {true, false}) {
    if (sharing.is_system() && !with_callback) break;
    const auto scope = t.scope("{} a callback", with_callback ? "with" : "without");
    const auto blocks = Test::generate<void*>(3, [&](size_t) {
      return sharing.is_system() ? t.host_output<uint8_t>(room).data() : allocate(t, sharing.flags, room);
    });
    const memory::Bytes contents = memory::random_bytes(room, t.rng());
    const std::span copied = t.host_output<uint8_t>(room);
    const auto gate = CL(clCreateUserEvent)(t.context());
    CL(clEnqueueSVMMemcpy)(t.queue(), CL_FALSE, blocks[0], contents.data(), room, 1, gate.address(), nullptr);
    CL(clEnqueueSVMMemcpy)(t.queue(), CL_FALSE, copied.data(), blocks[0], room, 0, nullptr, nullptr);
    std::vector<void*> list = blocks;
    CL(clEnqueueSVMFree)
    (t.queue(), list.size(), list.data(), with_callback ? record_free : nullptr, &calls, 0, nullptr, nullptr);
    std::fill(list.begin(), list.end(), nullptr);
    std::unique_lock lock(calls.mutex);
    t.expect(calls.queues.empty(), "the callback of clEnqueueSVMFree came before the commands in front of it");
    lock.unlock();
    CL(clSetUserEventStatus)(gate, CL_COMPLETE);
    CL(clFinish)(t.queue());
    memory::expect_bytes(t, "a copy from memory that was to be freed", copied, contents);
    if (!with_callback) continue;
    eventually(t, Worker::host, [&] {
      const std::lock_guard while_looking(calls.mutex);
      return !calls.queues.empty();
    });
    lock.lock();
    t.expect_equal("the callback's queues", std::exchange(calls.queues, {}), std::vector{t.queue()});
    t.expect_equal("the callback's pointers", std::exchange(calls.pointers, {}), blocks);
  }
}

CLRUN_TESTS {
  add_tests(tests, "allocate", "clSVMAlloc", {coarse, fine, fine_atomics}, test_allocate);
  add_tests(tests, "memcpy", "clEnqueueSVMMemcpy", {coarse, fine, fine_system}, test_memcpy);
  add_tests(tests, "fill", "clEnqueueSVMMemFill", {coarse, fine, fine_system}, test_fill);
  add_tests(tests, "map", "clEnqueueSVMMap", {coarse, fine}, test_map);
  add_tests(tests, "migrate", "clEnqueueSVMMigrateMem", {coarse, fine}, test_migrate,
            {.requirements = {needs_version(2, 1)}, .cost = 0.01});
  add_tests(tests, "free", "clEnqueueSVMFree", {coarse, fine, fine_system}, test_free, {.own_process = true});
}

}  // namespace
}  // namespace clrun::runtime::svm
