#include "core/runner/worker_process.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>
#include <uv.h>

#include <array>
#include <cstring>
#include <ctime>
#include <system_error>

#include "core/runner/watchdog.h"
#include "core/util/host.h"
#include "core/util/interrupt.h"
#include "core/util/limits.h"
#include "core/util/log.h"

namespace clrun {
namespace {

constexpr uint64_t tick_milliseconds = 50;
constexpr size_t output_kept = 4096;
constexpr size_t longest_line = size_t{256} << 20;

// Time in which the main process did not run, as after Ctrl-Z or a suspend, is not held against the worker.
constexpr double longest_tick_seconds = 0.5;

// A worker stuck in a kernel driver can outlast SIGKILL, and the run must go on without it.
constexpr double longest_wait_for_death_seconds = 5;

std::vector<std::string> changed_environment(const EnvironmentChanges& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!changes.contains({*entry, std::strcspn(*entry, "=")})) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : changes) {
    if (value) entries.push_back(name + "=" + *value);
  }
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

double cpu_seconds_of(int process) {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &used);
  return used.tv_sec + used.tv_nsec * 1e-9;
}

template <class Handle>
uv_stream_t* as_stream(Handle& handle) {
  return reinterpret_cast<uv_stream_t*>(&handle);
}

}  // namespace

// Memory that a worker writes and this process reads.
class SharedActivity {
 public:
  SharedActivity() : descriptor_(memfd_create("clrun-activity", MFD_CLOEXEC)) {
    if (descriptor_ >= 0 && ftruncate(descriptor_, sizeof(Activity)) == 0) {
      memory_ = mmap(nullptr, sizeof(Activity), PROT_READ, MAP_SHARED, descriptor_, 0);
    }
    if (memory_ == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "cannot share memory");
  }
  SharedActivity(const SharedActivity&) = delete;
  SharedActivity& operator=(const SharedActivity&) = delete;
  ~SharedActivity() {
    munmap(memory_, sizeof(Activity));
    close(descriptor_);
  }

  int descriptor() const { return descriptor_; }
  const Activity& get() const { return *static_cast<const Activity*>(memory_); }

 private:
  int descriptor_;
  void* memory_ = MAP_FAILED;
};

// Each worker has an event loop of its own, so that its owner can be plain blocking code.
struct WorkerProcess::State {
  explicit State(double timeout_seconds) : watchdog(activity.get(), timeout_seconds) {
    if (const int error = uv_loop_init(&loop); error != 0) throw std::runtime_error(uv_strerror(error));
    loop.data = this;
    uv_pipe_init(&loop, &channel, 0);
    uv_pipe_init(&loop, &output_pipe, 0);
    uv_timer_init(&loop, &timer);
    uv_timer_start(
        &timer, [](uv_timer_t* fired) { of(fired).tick(); }, tick_milliseconds, tick_milliseconds);
  }

  ~State() {
    kill();
    const double deadline = monotonic_seconds() + longest_wait_for_death_seconds;
    while (running && monotonic_seconds() < deadline) uv_run(&loop, UV_RUN_ONCE);
    uv_walk(
        &loop, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
  }

  template <class Handle>
  static State& of(Handle* handle) {
    return *static_cast<State*>(handle->loop->data);
  }

  int spawn(const EnvironmentChanges& changes) {
    std::array<uv_file, 2> ends{};
    if (const int error = uv_pipe(ends.data(), UV_NONBLOCK_PIPE, 0); error != 0) return error;
    uv_pipe_open(&output_pipe, ends[0]);

    std::array<uv_stdio_container_t, worker_activity_descriptor + 1> descriptors{};
    descriptors[STDOUT_FILENO] = descriptors[STDERR_FILENO] = {UV_INHERIT_FD, {.fd = ends[1]}};
    descriptors[worker_channel_descriptor] = {
        static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE), {as_stream(channel)}};
    descriptors[worker_activity_descriptor] = {UV_INHERIT_FD, {.fd = activity.descriptor()}};
    std::vector<std::string> arguments{"clrun", std::string(worker_argument), std::to_string(getpid())};
    std::vector<std::string> environment = changed_environment(changes);
    std::vector<char*> argument_pointers = pointers_to(arguments);
    std::vector<char*> environment_pointers = pointers_to(environment);

    uv_process_options_t options{};
    options.exit_cb = [](uv_process_t* ended, int64_t status, int signal) { of(ended).note_exit(status, signal); };
    options.file = "/proc/self/exe";  // the same program even if its file is replaced during the run
    options.args = argument_pointers.data();
    options.env = environment_pointers.data();
    options.stdio_count = descriptors.size();
    options.stdio = descriptors.data();
    const int error = uv_spawn(&loop, &process, &options);
    close(ends[1]);
    if (error != 0) return error;

    running = true;
    for (uv_pipe_t* pipe : {&channel, &output_pipe}) {
      uv_read_start(
          as_stream(*pipe),
          [](uv_handle_t* handle, size_t, uv_buf_t* buffer) {
            *buffer = uv_buf_init(of(handle).block.data(), of(handle).block.size());
          },
          [](uv_stream_t* stream, ssize_t count, const uv_buf_t*) { of(stream).note_read(stream, count); });
    }
    return 0;
  }

  void note_read(uv_stream_t* stream, ssize_t count) {
    if (count < 0) uv_read_stop(stream);
    if (count <= 0) return;
    if (stream == as_stream(channel)) {
      received.append(block.data(), count);
    } else {
      output.append(block.data(), count);
      if (output.size() > output_kept) output.erase(0, output.size() - output_kept);
    }
  }

  void note_exit(int64_t status, int signal) {
    ::kill(-process.pid, SIGKILL);
    running = false;
    const std::string call = watchdog.current_call();
    const std::string where = call.empty() ? "" : " in " + call;
    if (signal == SIGKILL && !loss) return note_killed(where);
    lose(Status::crash, signal != 0
                            ? fmt::format("the process died of signal {} ({}){}", signal,
                                          sigdescr_np(signal) != nullptr ? sigdescr_np(signal) : "unnamed", where)
                            : fmt::format("the process exited with status {}{}", status, where));
  }

  // Without a container's limit, it is more likely that the driver took all of the machine's memory.
  void note_killed(const std::string& where) {
    const std::optional<uint64_t> limit = container_memory_bytes();
    lose(Status::crash, fmt::format("the process was killed{}, as happens when memory runs out{}", where,
                                    limit ? fmt::format("; its container allows {} MiB", *limit >> 20) : ""));
    loss->out_of_resources = true;
    loss->starved = limit.has_value();
  }

  void tick() {
    const double now = monotonic_seconds();
    const double elapsed = std::min(now - std::exchange(last_tick, now), longest_tick_seconds);
    if (!running) return;
    const double cpu_seconds = cpu_seconds_of(process.pid);
    const bool computed = cpu_seconds - std::exchange(last_cpu_seconds, cpu_seconds) > elapsed / 100;
    if (const auto hang = watchdog.tick(elapsed, computed)) lose(Status::timeout, *hang);
  }

  void lose(Status status, std::string message) {
    if (const std::string scope = watchdog.current_scope(); !scope.empty()) message += " (" + scope + ")";
    if (!loss) loss = Loss{status, std::move(message), activity.get().in_shared_step};
    kill();
  }

  void kill() const {
    if (!running) return;
    ::kill(-process.pid, SIGKILL);
    ::kill(process.pid, SIGKILL);
  }

  SharedActivity activity;
  Watchdog watchdog;
  uv_loop_t loop{};
  uv_process_t process{};
  uv_pipe_t channel{};
  uv_pipe_t output_pipe{};
  uv_timer_t timer{};
  std::array<char, 65536> block{};
  std::string received;
  std::string output;
  double last_tick = monotonic_seconds();
  double last_cpu_seconds = 0;
  bool running = false;
  std::optional<Loss> loss;
};

WorkerProcess::WorkerProcess(const WorkerLaunch& launch)
    : state_(std::make_unique<State>(launch.assignment.settings.timeout_seconds)) {
  if (const int error = state_->spawn(launch.environment); error != 0) {
    state_->lose(Status::not_run, fmt::format("cannot start a worker: {}", uv_strerror(error)));
    return;
  }
  log_debug("worker {} started for {}", state_->process.pid,
            launch.assignment.library.empty() ? "the loader" : launch.assignment.library);
  send_line(encode(launch.assignment));
}

WorkerProcess::~WorkerProcess() = default;

void WorkerProcess::send_line(std::string line) {
  struct Write {
    uv_write_t request;
    std::string bytes;
  };
  if (state_->loss) return;
  auto* write = new Write{{}, std::move(line)};
  write->request.data = write;
  const uv_buf_t buffer = uv_buf_init(write->bytes.data(), write->bytes.size());
  // A failed write means a dead worker, which the next receive reports.
  if (uv_write(&write->request, as_stream(state_->channel), &buffer, 1,
               [](uv_write_t* request, int) { delete static_cast<Write*>(request->data); }) != 0) {
    delete write;
  }
}

std::optional<std::string> WorkerProcess::receive_line(const std::atomic<bool>& stop) {
  State& state = *state_;
  state.watchdog.note_progress();
  for (size_t searched = 0;;) {
    // A worker may have answered just before it ended.
    if (state.loss) uv_run(&state.loop, UV_RUN_NOWAIT);
    if (const size_t end = state.received.find('\n', searched); end != std::string::npos) {
      std::string line = state.received.substr(0, end);
      state.received.erase(0, end + 1);
      return line;
    }
    searched = state.received.size();
    if (searched > longest_line) note_garbage();
    if (stop || interrupting_signal() != 0) state.loss = Loss{Status::not_run, "the run was interrupted"};
    if (state.loss) return std::nullopt;
    uv_run(&state.loop, UV_RUN_ONCE);
  }
}

void WorkerProcess::note_garbage() { state_->lose(Status::crash, "the driver wrote into the worker's channel"); }

const Loss& WorkerProcess::loss() const { return *state_->loss; }

std::string WorkerProcess::take_output() {
  uv_run(&state_->loop, UV_RUN_NOWAIT);
  return std::exchange(state_->output, {});
}

}  // namespace clrun
