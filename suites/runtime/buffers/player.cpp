#include "suites/runtime/buffers/player.h"

#include <algorithm>
#include <cstdlib>
#include <deque>

#include "suites/runtime/memory/objects.h"

namespace clrun::runtime::buffers {
namespace {

using memory::Bytes;
using memory::HostBytes;

// A command that was enqueued, with what must outlive it.
struct Step {
  const Command& command;
  std::string name;
  cl_command_queue queue;
  Random random;
  std::vector<cl_event> after;
  Event done;
  std::optional<HostBytes> host;

  const cl_event* wait_list() const { return after.empty() ? nullptr : after.data(); }
};

class Player {
 public:
  Player(Test& t, const Stage& stage, const Script& script) : t_(t), stage_(stage), script_(script) {}
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  // After an error, commands may still be using host memory.
  ~Player() {
    for (cl_command_queue queue : stage_.queues) CL(clFinish).status(queue);
    for (const Step& step : steps_) {
      if (step.done != nullptr) CL(clWaitForEvents).status(1, step.done.address());
    }
    steps_.clear();
    if (!script_.releases_parents_first) std::reverse(buffers_.begin(), buffers_.end());
    for (Handle<cl_mem>& buffer : buffers_) buffer = {};
  }

  Verdict play() {
    for (const BufferPlan& plan : script_.buffers) create(plan);
    for (const Command& command : script_.commands) enqueue(command);
    for (cl_command_queue queue : stage_.queues) CL(clFinish)(queue);
    for (const Step& step : steps_) {
      // A clFinish that returns early is for runtime/buffers/flushed_transfers to find.
      CL(clWaitForEvents)(1, step.done.address());
      judge_host_memory(step);
    }
    for (size_t i = 0; i < buffers_.size(); ++i) {
      if (!script_.buffers[i].parent) judge_buffer(i);
    }
    return verdict_;
  }

 private:
  static std::vector<Window> windows_of(const BufferPlan& plan) {
    return plan.windows.empty() ? std::vector{Window{0, plan.size}} : plan.windows;
  }

  uint8_t* model(size_t buffer) const {
    return models_[script_.root_of(buffer)].get() + script_.buffers[buffer].origin;
  }

  void create(const BufferPlan& plan) {
    if (plan.parent) {
      const cl_buffer_region region{plan.origin, plan.size};
      buffers_.push_back(
          CL(clCreateSubBuffer)(buffers_[*plan.parent], plan.flags, CL_BUFFER_CREATE_TYPE_REGION, &region));
      models_.emplace_back(nullptr, std::free);
      return;
    }
    // The pages of a huge model that nothing touches take no memory.
    uint8_t* contents = models_.emplace_back(static_cast<uint8_t*>(std::malloc(plan.size)), std::free).get();
    if (contents == nullptr) throw std::bad_alloc();
    Random random(buffers_.size());
    for (const Window& window : windows_of(plan)) memory::randomize({contents + window.offset, window.size}, random);
    if (memory::takes_pointer(plan.flags)) {
      const std::span host = t_.host_output<uint8_t>(plan.host_skew + plan.size).subspan(plan.host_skew);
      std::copy_n(contents, plan.size, host.begin());
      buffers_.push_back(CL(clCreateBuffer)(stage_.context, plan.flags, plan.size, host.data()));
      if ((plan.flags & CL_MEM_COPY_HOST_PTR) != 0) std::fill(host.begin(), host.end(), poison_byte);
      return;
    }
    buffers_.push_back(CL(clCreateBuffer)(stage_.context, plan.flags, plan.size, nullptr));
    for (const Window& window : windows_of(plan)) upload(buffers_.back(), plan.flags, window, contents + window.offset);
  }

  void upload(cl_mem buffer, cl_mem_flags flags, const Window& window, uint8_t* bytes) const {
    cl_command_queue queue = stage_.queues[0];
    if (memory::host_may_write(flags)) {
      CL(clEnqueueWriteBuffer)(queue, buffer, CL_TRUE, window.offset, window.size, bytes, 0, nullptr, nullptr);
    } else {
      const auto staging = CL(clCreateBuffer)(stage_.context, CL_MEM_COPY_HOST_PTR, window.size, bytes);
      CL(clEnqueueCopyBuffer)(queue, staging, buffer, 0, window.offset, window.size, 0, nullptr, nullptr);
    }
    CL(clFinish)(queue);
  }

  Bytes download(cl_mem buffer, cl_mem_flags flags, const Window& window) const {
    cl_command_queue queue = stage_.queues[0];
    if (!memory::host_may_read(flags)) {
      const auto staging = CL(clCreateBuffer)(stage_.context, 0, window.size, nullptr);
      CL(clEnqueueCopyBuffer)(queue, buffer, staging, window.offset, 0, window.size, 0, nullptr, nullptr);
      return download(staging, 0, {0, window.size});
    }
    Bytes bytes(window.size, poison_byte);
    CL(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, window.offset, window.size, bytes.data(), 0, nullptr, nullptr);
    return bytes;
  }

  void judge(size_t count, const Mismatches& found) {
    verdict_.checked += count;
    if (verdict_.wrong.count == 0) verdict_.wrong = found;
  }

  void judge_host_memory(const Step& step) {
    if (step.host) judge(step.host->size(), step.host->compare("the host memory of " + step.name));
  }

  void judge_buffer(size_t buffer) {
    const BufferPlan& plan = script_.buffers[buffer];
    for (const Window& window : windows_of(plan)) {
      judge(window.size,
            memory::compare_bytes(fmt::format("b{}", buffer), download(buffers_[buffer], plan.flags, window),
                                  {model(buffer) + window.offset, window.size}, window.offset));
    }
  }

  // A map or a migration of a sub-buffer concerns its parent too.
  bool disturbs(const Command& writer, const Command& other) const {
    const bool takes_root = writer.operation == Operation::map || writer.operation == Operation::migrate;
    const size_t written = takes_root ? script_.root_of(writer.buffer) : writer.buffer;
    return writer.writes_buffer() && (script_.share_bytes(written, other.buffer) ||
                                      (other.has_source() && script_.share_bytes(written, other.source)));
  }

  std::vector<cl_event> dependencies(const Command& command, cl_command_queue queue) const {
    const auto properties = CL(clGetCommandQueueInfo).get<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES);
    const bool in_order = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
    std::vector<cl_event> events;
    for (const Step& earlier : steps_) {
      if (in_order && earlier.queue == queue) continue;
      if (disturbs(earlier.command, command) || disturbs(command, earlier.command)) events.push_back(earlier.done);
    }
    return events;
  }

  void enqueue(const Command& command) {
    const auto scope = t_.scope("{}", describe(command));
    cl_command_queue queue = stage_.queues[command.queue];
    steps_.push_back({command, fmt::format("step {}", steps_.size() + 1), queue, Random(command.seed),
                      dependencies(command, queue)});
    Step& step = steps_.back();
    switch (command.operation) {
      case Operation::read:
      case Operation::read_rect: read(step); break;
      case Operation::write:
      case Operation::write_rect: write(step); break;
      case Operation::copy:
      case Operation::copy_rect: copy(step); break;
      case Operation::fill: fill(step); break;
      case Operation::map: map(step); break;
      case Operation::migrate: migrate(step); break;
      case Operation::kernel: transform(step); break;
    }
    if (stage_.queues.size() > 1) CL(clFlush)(queue);  // before another queue may wait for it
    if (script_.finishes_each_command) CL(clFinish)(queue);
  }

  // Reads and writes have the same arguments.
  template <class Linear, class Rectangular>
  void transfer(Step& step, const Linear& linear, const Rectangular& rectangular) {
    const Command& command = step.command;
    const Place& place = command.place;
    const Place& host = command.other_place;
    if (command.is_rectangular()) {
      rectangular(step.queue, buffers_[command.buffer], command.blocking, place.origin.data(), host.origin.data(),
                  command.region.data(), place.row_pitch, place.slice_pitch, host.row_pitch, host.slice_pitch,
                  step.host->data(), step.after.size(), step.wait_list(), step.done.out());
    } else {
      linear(step.queue, buffers_[command.buffer], command.blocking, place.origin[0], command.region[0],
             step.host->data() + host.origin[0], step.after.size(), step.wait_list(), step.done.out());
    }
  }

  void read(Step& step) {
    const Command& command = step.command;
    HostBytes& host = step.host.emplace(command.other_place.end(command.region), step.random);
    memory::copy_region(host.expected(), command.other_place, model(command.buffer), command.place, command.region);
    transfer(step, CL(clEnqueueReadBuffer), CL(clEnqueueReadBufferRect));
    if (!command.blocking) return;
    judge_host_memory(step);
    host.reuse();
  }

  void write(Step& step) {
    const Command& command = step.command;
    HostBytes& host = step.host.emplace(command.other_place.end(command.region), step.random);
    memory::copy_region(model(command.buffer), command.place, host.data(), command.other_place, command.region);
    transfer(step, CL(clEnqueueWriteBuffer), CL(clEnqueueWriteBufferRect));
    if (command.blocking) host.reuse();
  }

  void copy(Step& step) {
    const Command& command = step.command;
    const Place& to = command.place;
    const Place& from = command.other_place;
    memory::copy_region(model(command.buffer), to, model(command.source), from, command.region);
    if (command.is_rectangular()) {
      CL(clEnqueueCopyBufferRect)
      (step.queue, buffers_[command.source], buffers_[command.buffer], from.origin.data(), to.origin.data(),
       command.region.data(), from.row_pitch, from.slice_pitch, to.row_pitch, to.slice_pitch, step.after.size(),
       step.wait_list(), step.done.out());
    } else {
      CL(clEnqueueCopyBuffer)
      (step.queue, buffers_[command.source], buffers_[command.buffer], from.origin[0], to.origin[0], command.region[0],
       step.after.size(), step.wait_list(), step.done.out());
    }
  }

  void fill(Step& step) {
    const Command& command = step.command;
    const size_t offset = command.place.origin[0];
    HostBytes& pattern = step.host.emplace(command.pattern_size, step.random);
    memory::repeat_pattern({model(command.buffer) + offset, command.region[0]}, {pattern.data(), pattern.size()});
    CL(clEnqueueFillBuffer)
    (step.queue, buffers_[command.buffer], pattern.data(), pattern.size(), offset, command.region[0], step.after.size(),
     step.wait_list(), step.done.out());
    pattern.reuse();
  }

  void map(Step& step) {
    const Command& command = step.command;
    const size_t offset = command.place.origin[0];
    const std::span expected(model(command.buffer) + offset, command.region[0]);
    Event mapped;
    auto* bytes = static_cast<uint8_t*>(CL(clEnqueueMapBuffer)(step.queue, buffers_[command.buffer], command.blocking,
                                                               command.flags, offset, expected.size(),
                                                               step.after.size(), step.wait_list(), mapped.out()));
    if (!command.blocking) CL(clWaitForEvents)(1, mapped.address());
    const bool keeps_contents = command.flags != CL_MAP_WRITE_INVALIDATE_REGION;
    if (keeps_contents) {
      judge(expected.size(), memory::compare_bytes("the map of " + step.name, {bytes, expected.size()}, expected));
    }
    if (command.flags != CL_MAP_READ) {
      // What the host leaves alone must survive too.
      const std::span changed = expected.first(expected.size() - (keeps_contents ? expected.size() / 4 : 0));
      memory::randomize(changed, step.random);
      std::copy(changed.begin(), changed.end(), bytes);
    }
    CL(clEnqueueUnmapMemObject)(step.queue, buffers_[command.buffer], bytes, 1, mapped.address(), step.done.out());
  }

  void migrate(Step& step) {
    const Command& command = step.command;
    const Handle<cl_mem>& buffer = buffers_[command.buffer];
    CL(clEnqueueMigrateMemObjects)
    (step.queue, 1, buffer.address(), command.flags, step.after.size(), step.wait_list(), step.done.out());
    if ((command.flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED) == 0) return;
    const Event migrated = std::move(step.done);
    HostBytes& host = step.host.emplace(script_.buffers[command.buffer].size, step.random);
    std::copy_n(host.data(), host.size(), model(command.buffer));
    CL(clEnqueueWriteBuffer)
    (step.queue, buffer, CL_FALSE, 0, host.size(), host.data(), 1, migrated.address(), step.done.out());
  }

  void transform(Step& step) {
    const Command& command = step.command;
    const size_t to = command.place.origin[0];
    const size_t from = command.other_place.origin[0];
    const auto key = step.random.between<cl_uchar>(1, 255);
    const auto count = static_cast<cl_uint>(command.region[0]);
    uint8_t* to_bytes = model(command.buffer) + to;
    const uint8_t* from_bytes = model(command.source) + from;
    for (size_t i = 0; i < count; ++i) to_bytes[i] = from_bytes[i] ^ key;

    const auto split = [](size_t offset) { return cl_uint2{{cl_uint(offset / 65536), cl_uint(offset % 65536)}}; };
    const Kernel& kernel = stage_.kernel.value();
    kernel.set_arguments(buffers_[command.buffer], split(to), buffers_[command.source], split(from), count, key);
    const size_t group = std::min<size_t>(32, t_.device().max_group_size);
    const size_t items = round_up(count, group);
    CL(clEnqueueNDRangeKernel)
    (step.queue, kernel, 1, nullptr, &items, &group, step.after.size(), step.wait_list(), step.done.out());
  }

  Test& t_;
  const Stage& stage_;
  const Script& script_;
  std::vector<std::unique_ptr<uint8_t, void (*)(void*)>> models_;
  std::vector<Handle<cl_mem>> buffers_;
  std::deque<Step> steps_;
  Verdict verdict_;
};

}  // namespace

Verdict play(Test& t, const Stage& stage, const Script& script) { return Player(t, stage, script).play(); }

}  // namespace clrun::runtime::buffers
