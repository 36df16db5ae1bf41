// Random graphs of commands over several queues, and from several threads, against a model on the host.
#include <future>

#include "suites/runtime/events/gate.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::events {
namespace {

// One word, with the commands that a later use of it must wait for.
struct Cell {
  Memory memory;
  cl_uint expected = 0;
  std::optional<size_t> writer;
  std::vector<size_t> readers;
};

// Each command waits for just what its data needs, so any dependency that the driver drops can change the result.
class Graph {
 public:
  Graph(Test& t, const std::vector<cl_command_queue_properties>& orders)
      : t_(t), orders_(orders), kernel_(t.kernel("runtime/commands.cl", "mix_in")), cells_(6) {
    for (const auto order : orders) queues_.push_back(t.new_queue(order));
    for (Cell& cell : cells_) {
      cell.memory = make_buffer(t.context(), sizeof(cl_uint));
      cell.expected = t.rng().any<cl_uint>();
      write_bytes(t.queue(), cell.memory, 0, sizeof(cl_uint), &cell.expected);
    }
  }

  void add_command() {
    Random& random = t_.rng();
    const size_t queue = random.below(queues_.size());
    const size_t first = random.below(cells_.size());
    Cell& to = cells_[first];
    Cell& from = cells_[(first + 1 + random.below(cells_.size() - 1)) % cells_.size()];
    const std::vector<cl_event> waits = wait_list(queue, to, from);
    const cl_event* list = waits.empty() ? nullptr : waits.data();
    Event event;
    if (random.below(4) == 0) {
      CL(clEnqueueCopyBuffer)
      (queues_[queue], from.memory, to.memory, 0, 0, sizeof(cl_uint), waits.size(), list, event.out());
      to.expected = from.expected;
    } else {
      const auto salt = random.any<cl_uint>();
      const size_t items = 1;
      kernel_.set_arguments(to.memory, from.memory, salt);
      CL(clEnqueueNDRangeKernel)(queues_[queue], kernel_, 1, nullptr, &items, &items, waits.size(), list, event.out());
      to.expected = to.expected * 31 + from.expected + salt;
    }
    to.writer = commands_.size();
    to.readers.clear();
    from.readers.push_back(commands_.size());
    commands_.push_back({queue, std::move(event)});
  }

  // Lets the held commands go from the last to the first, which is the order most likely to go wrong.
  void run_and_check() {
    const std::vector<cl_command_queue> queues(queues_.begin(), queues_.end());
    gates_.front().push(queues);
    for (size_t i = gates_.size(); i-- > 0;) gates_[i].open();
    for (const Enqueued& command : commands_) wait_for(command.event);
    for (size_t i = 0; i < cells_.size(); ++i) {
      cl_uint value = 0;
      read_bytes(t_.queue(), cells_[i].memory, 0, sizeof value, &value);
      t_.expect_value(fmt::format("cell {}", i), value, cells_[i].expected);
    }
  }

 private:
  struct Enqueued {
    size_t queue;
    Event event;
  };

  std::vector<cl_event> wait_list(size_t queue, const Cell& to, const Cell& from) {
    // A driver cannot tell that a kernel only reads a buffer, so uses of one buffer never overlap.
    std::vector<size_t> earlier = to.readers;
    if (!from.readers.empty()) earlier.push_back(from.readers.back());
    for (const auto& writer : {to.writer, from.writer}) {
      if (writer) earlier.push_back(*writer);
    }
    std::vector<cl_event> waits;
    for (const size_t index : earlier) {
      const bool is_implied = commands_[index].queue == queue && orders_[queue] == 0;
      if (!is_implied) waits.push_back(commands_[index].event);
    }
    if (gates_.empty() || t_.rng().below(8) == 0) waits.push_back(gates_.emplace_back(t_.context()));
    return waits;
  }

  Test& t_;
  std::vector<cl_command_queue_properties> orders_;
  Kernel kernel_;
  std::vector<Queue> queues_;
  std::vector<Cell> cells_;
  std::vector<Enqueued> commands_;
  std::deque<Gate> gates_;
};

void check_graphs(Test& t, const std::vector<cl_command_queue_properties>& orders) {
  for (int round = 0; round < t.by_level(5, 30, 300) && !t.failed(); ++round) {
    const auto scope = t.scope("graph {}", round);
    Graph graph(t, orders);
    for (int i = 0; i < 40; ++i) graph.add_command();
    graph.run_and_check();
  }
}

CLRUN_TESTS {
  constexpr cl_command_queue_properties unordered = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  const auto add = [&](const char* name, const std::vector<cl_command_queue_properties>& orders) {
    TestOptions options{.requirements = {needs_version(1, 1)}};
    if (orders.back() == unordered)
      options.requirements.push_back(needs_claim(has_out_of_order_queues, "out-of-order queues"));
    tests.add(fmt::format("runtime/events/graph/{}", name), api_spec("execution-model-sync"), options,
              [orders](Test& t) { check_graphs(t, orders); });
  };
  add("in_order", {0});
  add("across_queues", {0, 0, 0});
  add("out_of_order", {unordered});
  add("mixed_queues", {0, unordered, 0, unordered});
}

constexpr size_t thread_count = 4;

// Gives what each thread returned. An error in one ends the test.
std::vector<cl_uint> in_threads(const std::function<cl_uint(size_t)>& work) {
  std::vector<std::future<cl_uint>> threads;
  threads.reserve(thread_count);
  for (size_t i = 0; i < thread_count; ++i) threads.push_back(std::async(std::launch::async, work, i));
  std::vector<cl_uint> results;
  results.reserve(thread_count);
  for (auto& thread : threads) results.push_back(thread.get());
  return results;
}

// Each thread makes its own kernel, buffers and events from a shared context and program.
void check_threads(Test& t, bool share_queue) {
  const Kernel original = t.kernel("runtime/commands.cl", "mix_in");
  auto* const program = CL(clGetKernelInfo).get<cl_program>(original, CL_KERNEL_PROGRAM);
  cl_context context = t.context();
  cl_command_queue shared = t.queue();
  cl_device_id device = t.device().id;
  const cl_uint rounds = t.by_level(50, 300, 5000);
  const auto results = in_threads([&](size_t thread) {
    const Queue own = make_queue(context, device);
    cl_command_queue queue = share_queue ? shared : own.get();
    const Kernel kernel(program, "mix_in", device, queue);
    cl_uint value = thread;
    for (cl_uint round = 0; round < rounds; ++round) {
      const Memory cell = CL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, sizeof value, &value);
      wait_for(kernel.run({1, 1}, cell, cell, round + value / 7));
      read_bytes(queue, cell, 0, sizeof value, &value);
    }
    return value;
  });
  t.expect_equal("the result of thread", results, [&](size_t thread) {
    cl_uint value = thread;
    for (cl_uint round = 0; round < rounds; ++round) value = value * 32 + round + value / 7;
    return value;
  });
}

CLRUN_TEST("runtime/events/threads/own_queues", api_spec("shared-opencl-objects"),
           .requirements = {needs_version(1, 1)}) {
  check_threads(t, false);
}

CLRUN_TEST("runtime/events/threads/shared_queue", api_spec("shared-opencl-objects"),
           .requirements = {needs_version(1, 1)}) {
  check_threads(t, true);
}

CLRUN_TEST("runtime/events/threads/one_event", api_spec("clWaitForEvents"), .requirements = {needs_version(1, 1)},
           .cost = 0.01) {
  Gate gate(t.context());
  gate.open_soon();
  const auto woke_in_time = in_threads([&](size_t) -> cl_uint {
    wait_for(gate);
    return gate.is_open();
  });
  t.expect_equal("whether clWaitForEvents waited, in thread", woke_in_time, [](size_t) { return 1; });
}

}  // namespace
}  // namespace clrun::runtime::events
