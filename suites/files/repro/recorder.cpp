#include "suites/files/repro/recorder.h"

#include <filesystem>
#include <fstream>
#include <mutex>

#include "core/opencl/activity.h"
#include "core/util/text.h"
#include "suites/files/executor.h"
#include "suites/files/format/values.h"
#include "suites/files/format/writer.h"
#include "suites/files/launch.h"
#include "suites/files/program.h"
#include "suites/files/repro/c_source.h"
#include "suites/files/repro/evidence.h"
#include "suites/files/repro/launch_watcher.h"
#include "suites/files/repro/shrinker.h"

namespace clrun::files {
namespace {

// Nobody would read more, or send it to a vendor.
constexpr size_t largest_case_bytes = size_t{4} << 20;
// A step is written before each launch, so it must be cheap.
constexpr size_t largest_step_bytes = size_t{256} << 10;

struct Candidate {
  TestFile file;
  bool is_users_own = false;
  std::optional<WatchedCase> watched;  // without its file
};

TestFile file_from(const KernelCase& offered) {
  KernelTest test{.kernel = offered.kernel, .range = offered.range};
  for (const CaseArgument& given : offered.arguments) {
    const ElementType type = ElementType::named(given.type).value_or(*ElementType::named("uchar"));
    Argument& argument = test.arguments.emplace_back(Argument{.tolerance = given.tolerance});
    if (!given.input.empty()) argument.input = array_of(type, given.input);
    if (!given.expected.empty()) argument.expected = array_of(type, given.expected);
    if (given.kind == CaseArgument::Kind::value) argument.kind = Argument::Kind::value;
    if (given.kind == CaseArgument::Kind::local) {
      argument = {Argument::Kind::null, Array{type, (given.local_bytes + type.size() - 1) / type.size()}};
    }
  }
  Program program{.text = without_comments(offered.source), .device_extensions = offered.extensions};
  set_host_options(program, offered.build_options);
  return {.program = std::move(program), .tests = {std::move(test)}};
}

// An output starts as poison in any case, so the file need not say so, unless some of it must stay.
void drop_poison_inputs(KernelTest& test) {
  const auto poison_in = [](const Array& array) {
    const Bytes memory = memory_of(array);
    return static_cast<size_t>(std::count(memory.begin(), memory.end(), std::byte{poison_byte}));
  };
  for (Argument& argument : test.arguments) {
    if (!argument.input || !argument.expected || poison_in(*argument.expected) > 0) continue;
    if (poison_in(*argument.input) == argument.input->lanes() * argument.input->type.scalar->size)
      argument.input.reset();
  }
}

void save(TestFile file, const std::string& path) {
  size_t bytes = 0;
  for (KernelTest& test : file.tests) {
    for (const Argument& argument : test.arguments) bytes += argument.bytes();
    if (bytes > largest_case_bytes) return;
    if (test.name.empty()) test.name = test.kernel;
    drop_poison_inputs(test);
  }
  std::ofstream(path, std::ios::binary) << source_file_text(file);
}

// Watches the test while it lives. Drivers' callbacks make calls too, from their own threads.
class Recorder : public CallObserver, public CheckObserver {
 public:
  Recorder(const std::string& folder, const Device& device)
      : folder_(folder), log_(calls_path(folder)), watcher_(guard_size_on(device)) {
    call_observer = this;
    check_observer = this;
    file_test_observer = [this](TestFile file) { take_users_test(std::move(file)); };
  }

  // The object stays, for any callback that is still in a call.
  void stop() {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    check_observer = nullptr;
    file_test_observer = nullptr;
  }

  void before_call(std::string_view name, std::span<const TracedValue> arguments) override {
    const std::lock_guard lock(mutex_);
    if (stopped_ || gone_wrong_) return;
    const Call call{name, arguments};
    remark_on_scope();
    log_.begin(call);
    const bool is_step = name == "clBuildProgram" || name == "clCreateKernel" || name == "clEnqueueNDRangeKernel";
    if (is_users_test_ || !is_step) return;
    std::filesystem::remove(last_step_path(folder_));
    if (auto step = watcher_.step_of(call, largest_step_bytes)) save(std::move(*step), last_step_path(folder_));
  }

  void after_call(std::string_view name, std::span<const TracedValue> arguments, TracedValue result) override {
    const std::lock_guard lock(mutex_);
    if (stopped_) return;
    const Call call{name, arguments, result};
    if (!gone_wrong_) log_.end(call);
    if (!is_users_test_) watcher_.after_call(call);
  }

  void compared(const void* actual, const void* right, size_t size) override {
    const std::lock_guard lock(mutex_);
    watcher_.compared(actual, right, size);
  }

  void went_wrong(std::string_view message) override {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(gone_wrong_, true)) log_.remark(fmt::format("wrong: {}", message));
  }

  bool wants_case() const override { return candidates_.size() + 1 < most_cases; }
  void take_case(KernelCase failing) override { add({file_from(failing)}); }

  std::vector<Candidate> take_candidates() {
    std::optional<WatchedCase> watched = gone_wrong_ ? watcher_.first_wrong_case() : watcher_.last_checked_case();
    if (watched) candidates_.push_back({std::move(watched->file), false, std::move(watched)});
    return std::move(candidates_);
  }

 private:
  // A failure's message names its scope, and so leads to its calls.
  void remark_on_scope() {
    const std::string scope = activity().scope.data();
    if (std::exchange(scope_, scope) != scope && !scope.empty()) log_.remark(scope);
  }

  void add(Candidate candidate) {
    save(candidate.file, case_path(folder_, candidates_.size()));
    candidates_.push_back(std::move(candidate));
  }

  void take_users_test(TestFile file) {
    is_users_test_ = true;
    Program& program = file.program;
    if (program.is_binary) return;
    program.text = without_comments(with_includes(program.text, include_folders(program)));
    program.folder.clear();
    add({std::move(file), true});
  }

  std::string folder_;
  std::mutex mutex_;
  CallLog log_;
  std::string scope_;
  LaunchWatcher watcher_;
  std::vector<Candidate> candidates_;
  bool is_users_test_ = false;
  bool gone_wrong_ = false;
  bool stopped_ = false;
};

Observe observer_on(Session& session) {
  auto programs = std::make_shared<std::map<std::string, Handle<cl_program>>>();
  return [&session, programs](const TestFile& file) {
    std::optional<Outputs> outputs;
    const auto body = [&](Test& t) {
      Handle<cl_program>& program = (*programs)[file.program.build_options + "\n" + file.program.text];
      if (program == nullptr) program = build_file_program(t, file.program);
      outputs = launch(t, program, file.tests.front());
    };
    Batch alone;
    execute({"trial", "", {}, body}, session, alone);
    return outputs;
  };
}

// If an earlier launch may have made its inputs, only the same outcome shows that the case is what the test ran.
bool is_faithful(const Candidate& candidate, const Outputs& outputs) {
  if (!candidate.watched || candidate.watched->inputs_are_sure) return true;
  const size_t index = candidate.watched->checked_argument;
  const Bytes initial = memory_of(*candidate.file.tests.front().arguments[index].input);
  return outputs[index] == candidate.watched->seen && outputs[index] != initial;
}

void require_enabled_extensions(Program& program, const Device& device) {
  for (const std::string& extension : enabled_extensions(program.text)) {
    if (device.has(extension) && !contains(program.device_extensions, extension))
      program.device_extensions += " " + extension;
  }
}

// Saves after each step, since the next may crash.
void reduce(Candidate candidate, const std::string& path, Session& session) {
  TestFile& file = candidate.file;
  const Observe observe = observer_on(session);
  std::optional<Outputs> outputs = file.tests.empty() ? std::nullopt : observe(file);
  if (!outputs || !is_faithful(candidate, *outputs)) return;
  if (candidate.is_users_own && !has_wrong_values(file.tests.front(), *outputs)) return;
  if (candidate.watched && !candidate.watched->all_judged) {
    file.tests.front().name = "values that the test did not compare are listed as this device gave them";
  }
  if (!has_wrong_values(file.tests.front(), *outputs)) expose_special_values(file.tests.front(), *outputs);
  save(file, path);

  const auto adopt_if_wrong = [&](TestFile smaller) {
    std::optional<Outputs> again = observe(smaller);
    if (!again || !has_wrong_values(smaller.tests.front(), *again)) return;
    file = std::move(smaller);
    outputs = std::move(again);
    save(file, path);
  };
  TestFile trimmed = file;
  trimmed.program.text = only_what_is_used(file.program.text, file.tests.front().kernel, file.program.build_options);
  adopt_if_wrong(std::move(trimmed));
  if (std::optional<TestFile> part = with_fewer_items(file, *outputs, observe)) adopt_if_wrong(std::move(*part));

  expose_special_values(file.tests.front(), *outputs);
  require_enabled_extensions(file.program, session.device());
  save(file, path);
}

}  // namespace

Outcome execute_and_record(const TestCase& test_case, Session& session, Batch& batch, const std::string& folder) {
  static std::optional<Recorder> recorder;
  recorder.emplace(folder, session.device());
  Outcome outcome = execute(test_case, session, batch);
  recorder->stop();
  std::vector<Candidate> candidates = recorder->take_candidates();
  for (size_t i = 0; i < candidates.size(); ++i) reduce(std::move(candidates[i]), case_path(folder, i), session);
  outcome.poisoned = true;  // the trials may have written anywhere
  return outcome;
}

}  // namespace clrun::files
