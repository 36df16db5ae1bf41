// Kernels and the host share addresses, and fine-grained memory even while the kernels run.
#include <algorithm>
#include <atomic>
#include <numeric>
#include <thread>

#include "core/util/host.h"
#include "suites/runtime/memory/objects.h"
#include "suites/runtime/support/objects.h"
#include "suites/runtime/svm/allocation.h"

namespace clrun::runtime::svm {
namespace {

// The leading arguments are shared pointers.
class SharedKernel {
 public:
  SharedKernel(Test& t, const std::string& name, const char* file = "runtime/svm.cl")
      : kernel_(t.kernel(file, name, t.device().newest_language_option())), group_(kernel_.largest_group(16)) {}

  const Kernel& kernel() const { return kernel_; }

  // The last argument is `count`.
  Event run(cl_command_queue queue, size_t count, std::initializer_list<const void*> pointers,
            std::initializer_list<cl_uint> numbers = {}) const {
    cl_uint index = 0;
    for (const void* pointer : pointers) CL(clSetKernelArgSVMPointer)(kernel_, index++, pointer);
    for (const cl_uint number : numbers) kernel_.set_argument(index++, number);
    kernel_.set_argument(index, static_cast<cl_uint>(count));
    return kernel_.enqueue(queue, range(count));
  }

  Range range(size_t count) const { return {round_up(count, group_), group_}; }

 private:
  Kernel kernel_;
  size_t group_;
};

// What `invert` does.
void invert_in_model(Allocation& allocation, size_t offset, size_t stride, size_t count) {
  for (size_t i = 0; i < count; ++i) allocation.model()[offset + i * stride] ^= 0xff;
}

// An argument may point anywhere inside an allocation.
void test_arguments(Test& t, const Sharing& sharing) {
  const SharedKernel invert(t, "invert");
  Allocation allocation(t, sharing, 5000);
  for (const size_t offset : {0, 1, 128, 4097, 4999}) {
    const auto scope = t.scope("offset {}", offset);
    const size_t count = std::min<size_t>(300, allocation.size() - offset);
    invert.run(t.queue(), count, {allocation.data() + offset}, {1});
    invert_in_model(allocation, offset, 1, count);
    allocation.expect_contents("after a kernel");
  }
}

// One argument is a shared pointer and a buffer in turn.
void test_replaced_argument(Test& t, const Sharing& sharing) {
  const SharedKernel invert(t, "invert");
  Allocation allocation(t, sharing, 100);
  for (int round = 0; round < 2; ++round) {
    const auto pointer_scope = t.scope("a shared pointer");
    invert.run(t.queue(), allocation.size(), {allocation.data()}, {1});
    invert_in_model(allocation, 0, 1, allocation.size());
    const auto buffer_scope = t.scope("then a buffer");
    const memory::Bytes bytes = memory::random_bytes(50, t.rng());
    const auto buffer = t.buffer(bytes);
    invert.kernel().run(invert.range(bytes.size()), buffer, cl_uint{1}, cl_uint(bytes.size()));
    t.expect_equal("the buffer", buffer, [&](size_t i) { return ~bytes[i]; });
    allocation.expect_contents("after both kernels");
  }
}

// An empty set of indirect pointers replaces an earlier one.
void test_no_indirect_pointers(Test& t, const Sharing& sharing) {
  const SharedKernel invert(t, "invert");
  Allocation allocation(t, sharing, 100);
  {
    const Allocation other(t, sharing, 100);
    const void* pointer = other.data();
    CL(clSetKernelExecInfo)(invert.kernel(), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof pointer, &pointer);
    CL(clSetKernelExecInfo)(invert.kernel(), CL_KERNEL_EXEC_INFO_SVM_PTRS, 0, nullptr);
  }
  invert.run(t.queue(), allocation.size(), {allocation.data()}, {1});
  invert_in_model(allocation, 0, 1, allocation.size());
  allocation.expect_contents("after a kernel");
}

// Kernels on two queues take turns, and parts of the memory move between the turns. A list may name an allocation
// twice.
void test_migrate_between_kernels(Test& t, const Sharing& sharing) {
  const SharedKernel invert(t, "invert");
  const size_t half = 20'000;
  Allocation allocation(t, sharing, 2 * half);
  const std::array queues = {t.new_queue(0), t.new_queue(0)};
  CL(clFinish)(t.queue());
  for (size_t turn = 0; turn < 6; ++turn) {
    cl_command_queue queue = queues[turn % 2];
    std::array<const void*, 2> pointers = {allocation.data() + turn, allocation.data() + half + turn};
    const std::array<size_t, 2> sizes = {1 + t.rng().below(half - turn), 1 + t.rng().below(half - turn)};
    const cl_mem_migration_flags flags = turn % 3 == 2 ? CL_MIGRATE_MEM_OBJECT_HOST : 0;
    CL(clEnqueueSVMMigrateMem)(queue, pointers.size(), pointers.data(), sizes.data(), flags, 0, nullptr, nullptr);
    const size_t stride = turn + 1;
    invert.run(queue, allocation.size() / stride, {allocation.data()}, {cl_uint(stride)});
    invert_in_model(allocation, 0, stride, allocation.size() / stride);
    CL(clFinish)(queue);
  }
  allocation.expect_contents("after kernels and migrations");
}

// Two kernels at once may use different bytes of one allocation.
void test_two_queues(Test& t, const Sharing& sharing) {
  const SharedKernel invert(t, "invert");
  const size_t half = t.by_level(5001, 100'001, 1'000'001);
  Allocation allocation(t, sharing, 2 * half);
  const std::array queues = {t.new_queue(0), t.new_queue(0)};
  CL(clFinish)(t.queue());
  for (size_t i = 0; i < queues.size(); ++i) {
    invert.run(queues[i], half, {allocation.data() + i * half}, {1});
    CL(clFlush)(queues[i]);
  }
  for (const auto& queue : queues) CL(clFinish)(queue);
  invert_in_model(allocation, 0, 1, 2 * half);
  allocation.expect_contents("after two kernels");
}

// The host changes the odd bytes while a kernel changes the even ones.
void test_neighbours(Test& t, const Sharing& sharing) {
  const SharedKernel invert(t, "invert");
  const size_t count = t.by_level(20'000, 200'000, 2'000'000);
  Allocation allocation(t, sharing, 2 * count);
  for (int round = 0; round < 5; ++round) {
    invert.run(t.queue(), count, {allocation.data()}, {2});
    CL(clFlush)(t.queue());
    volatile uint8_t* bytes = allocation.data();
    for (size_t i = count; i-- > 0;) bytes[2 * i + 1] = bytes[2 * i + 1] ^ 0xff;
    invert_in_model(allocation, 0, 1, 2 * count);
    allocation.expect_contents("after the host and a kernel changed neighbouring bytes");
  }
}

// A buffer and its sub-buffer over shared memory are that memory.
void test_buffer(Test& t, const Sharing& sharing) {
  const SharedKernel invert(t, "invert");
  const SharedKernel invert_buffer(t, "invert");
  const cl_buffer_region region{t.device().base_alignment, 200};
  Allocation allocation(t, sharing, 2 * region.origin + region.size);
  const auto whole = CL(clCreateBuffer)(t.context(), CL_MEM_USE_HOST_PTR, allocation.size(), allocation.data());
  const auto part = CL(clCreateSubBuffer)(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  for (cl_mem buffer : {whole.get(), part.get()}) {
    const size_t origin = buffer == part ? region.origin : 0;
    const auto scope = t.scope("a {}buffer", buffer == part ? "sub-" : "");

    invert_buffer.kernel().run(invert_buffer.range(region.size), buffer, cl_uint{1}, cl_uint(region.size));
    invert.run(t.queue(), 50, {allocation.data() + origin + 7}, {1});
    invert_in_model(allocation, origin, 1, region.size);
    invert_in_model(allocation, origin + 7, 1, 50);
    auto* mapped = static_cast<uint8_t*>(CL(clEnqueueMapBuffer)(t.queue(), buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                                                0, region.size, 0, nullptr, nullptr));
    t.expect_value("the map's offset from the shared pointer", mapped - allocation.data(), origin);
    memory::expect_bytes(t, "the map", {mapped, region.size}, {allocation.model() + origin, region.size});
    mapped[11] = allocation.model()[origin + 11] = t.rng().any<uint8_t>();
    CL(clEnqueueUnmapMemObject)(t.queue(), buffer, mapped, 0, nullptr, nullptr);
    invert.run(t.queue(), 50, {allocation.data() + origin}, {1});
    invert_in_model(allocation, origin, 1, 50);
    allocation.expect_contents("after kernels used it as a buffer and as a pointer");
  }
}

void test_buffer_queries(Test& t, const Sharing& sharing) {
  const cl_buffer_region region{t.device().base_alignment, 200};
  const Allocation allocation(t, sharing, region.origin + region.size);
  const auto whole = CL(clCreateBuffer)(t.context(), CL_MEM_USE_HOST_PTR, allocation.size(), allocation.data());
  memory::expect_facts(t, whole, {.flags = CL_MEM_USE_HOST_PTR, .host_pointer = allocation.data(), .uses_svm = true});
  const auto scope = t.scope("a sub-buffer");
  memory::expect_facts(t, CL(clCreateSubBuffer)(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region),
                       {.flags = CL_MEM_USE_HOST_PTR,
                        .host_pointer = allocation.data() + region.origin,
                        .parent = whole,
                        .offset = region.origin,
                        .uses_svm = true});
}

struct Node {
  Node* next;
  cl_uint value;
  cl_uint total;  // of the values up to this node
};

// The host links lists through three allocations, two of which the kernel knows only from clSetKernelExecInfo. The
// kernel adds up each list and reverses it, and the host follows the new pointers.
void test_linked_lists(Test& t, const Sharing& sharing) {
  const SharedKernel reverse(t, "reverse_lists");
  const size_t lists = t.by_level(20, 200, 5000);
  constexpr size_t length = 8;
  Allocation heads(t, sharing, lists * sizeof(Node*));
  std::array<Allocation, 2> pools = {
      {{t, sharing, lists * length / 2 * sizeof(Node)}, {t, sharing, lists * length / 2 * sizeof(Node)}}};
  std::vector<size_t> order(lists * length);
  std::iota(order.begin(), order.end(), 0);
  for (size_t i = order.size(); i > 1; --i) std::swap(order[i - 1], order[t.rng().below(i)]);
  const auto shared_node = [&](size_t i) { return reinterpret_cast<Node*>(pools[order[i] % 2].data()) + order[i] / 2; };
  const auto model_node = [&](size_t i) { return reinterpret_cast<Node*>(pools[order[i] % 2].model()) + order[i] / 2; };
  auto* model_heads = reinterpret_cast<Node**>(heads.model());

  for (size_t i = 0; i < order.size(); ++i) model_node(i)->next = (i + 1) % length != 0 ? shared_node(i + 1) : nullptr;
  for (size_t list = 0; list < lists; ++list) model_heads[list] = shared_node(list * length);
  for (Allocation* allocation : {&heads, &pools[0], &pools[1]}) allocation->store_model();

  if (sharing.is_system()) {
    const cl_bool uses_system_memory = CL_TRUE;
    CL(clSetKernelExecInfo)
    (reverse.kernel(), CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, sizeof uses_system_memory, &uses_system_memory);
  } else {
    const std::array<void*, 2> reachable = {pools[0].data(), pools[1].data() + sizeof(Node)};  // any pointer into it
    CL(clSetKernelExecInfo)(reverse.kernel(), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof reachable, reachable.data());
  }
  reverse.run(t.queue(), lists, {heads.data()});

  for (size_t i = 0; i < order.size(); ++i) {
    const bool is_first = i % length == 0;
    model_node(i)->next = is_first ? nullptr : shared_node(i - 1);
    model_node(i)->total = model_node(i)->value + (is_first ? 0 : model_node(i - 1)->total);
    model_heads[i / length] = shared_node(i);
  }
  heads.expect_contents("that holds the lists' heads");
  for (const Allocation& pool : pools) pool.expect_contents("that holds the nodes");
}

bool has_atomics_across_devices(const Device& device) {
  return device.has("__opencl_c_atomic_scope_all_devices") ||
         claims(device, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, {3, 0}, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES);
}

// The host and a kernel take tickets from one counter at once. Each ticket must go to exactly one of them.
void test_atomics(Test& t, const Sharing& sharing) {
  const SharedKernel take(t, "take_tickets", "runtime/svm_atomics.cl");
  const size_t count = t.by_level(20'000, 200'000, 2'000'000);
  Allocation shared(t, sharing, (count + 1) * sizeof(cl_uint));
  auto* words = reinterpret_cast<cl_uint*>(shared.data());
  const std::atomic_ref counter(words[count]);
  counter = 0;
  const Event done = take.run(t.queue(), count, {&words[count], words});
  CL(clFlush)(t.queue());
  std::vector<cl_uint> tickets;
  const auto is_running = [&] {
    return CL(clGetEventInfo).get<cl_int>(done, CL_EVENT_COMMAND_EXECUTION_STATUS) > CL_COMPLETE;
  };
  // Or the host could finish before the kernel starts.
  for (const double end = monotonic_seconds() + 5; counter == 0 && is_running() && monotonic_seconds() < end;)
    std::this_thread::yield();
  for (size_t i = 0; i < count; ++i) tickets.push_back(counter++);
  CL(clFinish)(t.queue());
  tickets.insert(tickets.end(), words, words + count);
  std::sort(tickets.begin(), tickets.end());
  t.expect_value("the counter", counter.load(), tickets.size());
  t.expect_equal("the sorted tickets", tickets, [](size_t i) { return i; });
}

CLRUN_TESTS {
  const TestOptions options{.cost = 0.05, .batch = "runtime/svm"};
  add_tests(tests, "arguments", "clSetKernelArgSVMPointer", {coarse, fine, fine_system}, test_arguments, options);
  add_tests(tests, "two_queues", "shared-virtual-memory", {coarse, fine, fine_system}, test_two_queues, options);
  add_tests(tests, "neighbours", "shared-virtual-memory", {fine, fine_system}, test_neighbours, options);
  add_tests(tests, "buffer", "clCreateBuffer", {coarse, fine}, test_buffer, options);
  add_tests(tests, "buffer_queries", "clGetMemObjectInfo", {coarse, fine}, test_buffer_queries);
  add_tests(tests, "linked_lists", "clSetKernelExecInfo", {coarse, fine, fine_system}, test_linked_lists, options);
  add_tests(tests, "replaced_argument", "clSetKernelArgSVMPointer", {coarse}, test_replaced_argument, options);
  add_tests(tests, "no_indirect_pointers", "clSetKernelExecInfo", {coarse}, test_no_indirect_pointers, options);
  add_tests(tests, "migrate_between_kernels", "clEnqueueSVMMigrateMem", {coarse, fine}, test_migrate_between_kernels,
            {.requirements = {needs_version(2, 1)}, .cost = options.cost, .batch = options.batch});
  add_tests(tests, "atomics", "shared-virtual-memory", {fine_atomics, system_atomics}, test_atomics,
            {.requirements = {needs_claim(has_atomics_across_devices, "atomics across all devices")},
             .cost = 0.5,
             .batch = options.batch});
}

}  // namespace
}  // namespace clrun::runtime::svm
