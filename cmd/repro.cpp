#include <fmt/core.h>

#include <filesystem>

#include "cmd/command.h"
#include "cmd/flags.h"
#include "core/machine/device_choice.h"
#include "core/model/selector.h"
#include "core/report/console.h"
#include "core/report/json_report.h"
#include "core/runner/lane.h"
#include "core/runner/shrinking.h"
#include "core/util/errors.h"
#include "core/util/files.h"
#include "core/util/interrupt.h"
#include "core/util/limits.h"
#include "core/util/log.h"
#include "core/util/scratch.h"
#include "core/util/text.h"
#include "suites/files/repro/write_up.h"
#include "suites/files/selection.h"

namespace clrun {
namespace {

struct ReproOptions {
  std::string report_path;
  std::string id;
  std::string device;
  std::string folder = ".";
  RunSettings settings{.jobs = usable_cpus()};
};

struct ReportedFailure {
  const DeviceInfo* device;
  const Result* result;
};

bool is_reproducible(Status status) { return went_wrong(status) || status == Status::warn; }

std::vector<ReportedFailure> failures_asked_for(const Report& report, const ReproOptions& options) {
  std::vector<ReportedFailure> failures;
  std::vector<std::string> failed_ids;
  std::vector<std::string> statuses;
  for (const auto& [device, results, shards] : report.devices) {
    for (const Result& result : results) {
      if (is_reproducible(result.status)) failed_ids.push_back(result.id);
      if (result.id != options.id) continue;
      statuses.push_back(fmt::format("{} on {} ({})", name_of(result.status), device.id, device.name));
      const bool wanted = options.device.empty() || matches_device(options.device, device);
      if (wanted && is_reproducible(result.status)) failures.push_back({&device, &result});
    }
  }
  if (!failures.empty()) return failures;
  if (!statuses.empty()) {
    throw UsageError(fmt::format("{} did not go wrong{}: it is {}", options.id,
                                 options.device.empty() ? "" : " on " + options.device, join(statuses, ", ")));
  }
  throw UsageError(fmt::format("{} has no result '{}'; {}", options.report_path, options.id,
                               failed_ids.empty()
                                   ? "nothing in it went wrong"
                                   : "nearest failures: " + join(nearest(options.id, failed_ids), ", ")));
}

// The very device if it is still there, else another of its class.
const Target* target_like(const DeviceInfo& reported, std::span<const Target> targets) {
  const auto likeness = [&](const DeviceInfo& device) {
    return std::tuple(device.uuid == reported.uuid, device.driver_version == reported.driver_version,
                      device.name == reported.name, device.id == reported.id);
  };
  const Target* best = nullptr;
  for (const Target& target : targets) {
    if (target.device.device_class != reported.device_class) continue;
    if (best == nullptr || likeness(target.device) > likeness(best->device)) best = &target;
  }
  return best;
}

// The failing test after the others that its `rerun` selects, which it needs in its batch.
Job job_for(const Result& failure, const Report& report) {
  if (suite_of(failure.id) == "files") files::add_file_holding(registry(), failure.id, report.run.selectors);
  const std::string& id = registry().find(failure.shrunk) != nullptr ? failure.shrunk : failure.id;
  const TestCase* test = registry().find(id);
  if (test == nullptr) throw UsageError(fmt::format("this version of clrun has no test {}", id));
  if (!test->body) throw UsageError(id + " stands for many tests; name one of those that went wrong");
  Job job{.tests = {id}};
  for (const std::string& word : split(failure.rerun, ' ')) {
    if (id == failure.id && registry().find(word) != nullptr) job.members.push_back(word);
  }
  if (job.members.empty()) job.members = job.tests;
  return job;
}

Result run_in_fresh_worker(const WorkerLaunch& launch, const Job& job) {
  DeviceState device;
  const std::atomic<bool> stop = false;
  Result result{.message = "no worker could be started"};
  Lane(launch, device, stop).run(job, Conditions::fresh_worker, [&](Outcome outcome) {
    result = std::move(outcome.result);
  });
  return result;
}

// A run of many tests spends only a few trials on shrinking each.
Job fully_shrunk(const WorkerLaunch& launch, Job job, Result failure) {
  DeviceState device;
  const std::atomic<bool> stop = false;
  failure.id = failure.shrunk = job.tests.front();
  shrink_result(launch, device, stop, ample_trials, failure);
  return failure.shrunk == failure.id ? std::move(job) : Job{{failure.shrunk}, {failure.shrunk}};
}

Result run_draft(const WorkerLaunch& launch, const files::Draft& draft, const std::string& path) {
  write_whole_file(path, draft.text);
  const std::vector<std::string> ids = files::add_test_file(registry(), path);
  return run_in_fresh_worker(launch, {ids, ids});
}

std::string output_path(const ReproOptions& options, std::string_view suffix) {
  constexpr size_t longest_name = 200;
  std::string name = options.id.substr(options.id.size() - std::min(options.id.size(), longest_name));
  std::replace(name.begin(), name.end(), '/', '-');
  return (std::filesystem::path(options.folder) / (name + std::string(suffix))).lexically_normal();
}

// An earlier file may be the only one that reproduces a rare failure, or one that the user has edited.
std::string write_new_file(const ReproOptions& options, std::string_view suffix, const std::string& text) {
  std::string path = output_path(options, suffix);
  for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(path)); ++number) {
    std::error_code ignored;
    if (std::filesystem::file_size(path, ignored) == text.size() && read_file(path, text.size()) == text) return path;
    path = output_path(options, fmt::format(".{}{}", number, suffix));
  }
  write_whole_file(path, text);
  return path;
}

int write_failure(const ReproOptions& options, const Result& failure, Job job, const Target& target) {
  Console console(stdout);
  WorkerLaunch launch = target.launch;
  launch.assignment.settings = options.settings;
  console.print({fmt::format("Running {} again on {} ({})", failure.id, target.device.id, target.device.name)});
  job = fully_shrunk(launch, std::move(job), failure);
  const TemporaryFolder evidence;
  job.evidence_folder = evidence.path();
  const Result again = run_in_fresh_worker(launch, job);
  const std::string header = files::failure_header(failure, target.device);

  // The first draft that reproduces it; failing that, the best that there is.
  std::string text;
  bool reproduces = false;
  Result of_text;
  std::string unchecked_launch;
  const std::vector<files::Draft> drafts = files::drafts_in(evidence.path(), failure);
  for (size_t i = 0; i < drafts.size() && !reproduces; ++i) {
    const Result result = run_draft(launch, drafts[i], fmt::format("{}/draft-{}.cl", evidence.path(), i));
    reproduces = files::shows_failure(drafts[i], result, failure) || files::shows_failure(drafts[i], result, again);
    if (const auto remark = files::unchecked_launch_header(drafts[i], result); remark && unchecked_launch.empty()) {
      unchecked_launch = header + *remark + "\n" + drafts[i].text;
    }
    if (!reproduces && (drafts[i].is_last_step || !text.empty())) continue;
    text = header + files::draft_header(drafts[i], result, reproduces) + "\n" + drafts[i].text;
    of_text = result;
  }
  if (interrupting_signal() != 0) return exit_signal_base + interrupting_signal();
  if (again.status == Status::not_run) throw std::runtime_error("the test could not be run: " + again.message);

  const bool recurred = is_reproducible(again.status);
  if (!recurred && !reproduces) {
    console.print(
        {fmt::format("The failure does not reproduce: this time the test's status is {}.", name_of(again.status))});
  }
  if (!text.empty()) {
    const std::string path = write_new_file(options, ".cl", text);
    console.print(
        {fmt::format("Wrote {} ({}), which ", path, counted(std::count(text.begin(), text.end(), '\n'), "line")),
         reproduces ? Styled("reproduces the failure", Style::bold)
                    : Styled("does not reproduce the failure", Style::yellow),
         fmt::format(": {} {}", name_of(of_text.status), of_text.message)});
    if (reproduces) return exit_success;
  } else if (recurred && !unchecked_launch.empty()) {
    console.print({fmt::format("Wrote {}, the last launch before the failure was seen; it checks no output",
                               write_new_file(options, ".cl", unchecked_launch))});
  }
  const std::string calls = files::calls_in(evidence.path());
  if (const std::string trouble = scratch_folder_trouble(); calls.empty() && !trouble.empty()) {
    throw std::runtime_error("the test's calls could not be recorded: " + trouble);
  }
  const std::string path = write_new_file(options, ".txt",
                                          fmt::format("{}// In the run below: {} {}\n\n{}", header,
                                                      name_of(again.status), printable(again.message), calls));
  console.print({fmt::format("Wrote {}, the test's calls and their results{}", path,
                             recurred ? "; it went wrong again: " + again.message : "")});
  return recurred && text.empty() ? exit_success : exit_failure;
}

int repro(ReproOptions options) {
  const Report report = read_report(options.report_path);
  const std::vector<ReportedFailure> failures = failures_asked_for(report, options);
  if (!is_valid_id(options.id)) throw UsageError(fmt::format("'{}' is not a test id", options.id));
  std::vector<Job> jobs;
  jobs.reserve(failures.size());
  for (const ReportedFailure& failure : failures) jobs.push_back(job_for(*failure.result, report));
  std::error_code error;
  std::filesystem::create_directories(options.folder, error);
  if (error) throw UsageError(fmt::format("cannot make the folder {}: {}", options.folder, error.message()));
  require_writable(output_path(options, ".cl"));

  options.settings.level = report.run.level;
  options.settings.seed = report.run.seed;
  catch_interrupts();
  const Machine machine = survey_machine(options.settings);
  if (interrupting_signal() != 0) return exit_signal_base + interrupting_signal();
  for (size_t i = 0; i < failures.size(); ++i) {
    const Target* target = target_like(*failures[i].device, machine.devices);
    if (target != nullptr) return write_failure(options, *failures[i].result, jobs[i], *target);
  }
  const DeviceInfo& device = *failures.front().device;
  log_error(fmt::format("it went wrong on {} ({}), and this machine has no such device; run 'clrun repro' on {}",
                        device.name, device.platform, device.host));
  return exit_untested;
}

Action define_repro(CLI::App& flags) {
  auto options = std::make_shared<ReproOptions>();
  flags.add_option("REPORT", options->report_path, "A report that holds the failure")->type_name("")->required();
  flags.add_option("ID", options->id, "The test that went wrong")->type_name("")->required();
  flags.add_option("-d,--device", options->device, "Which of the report's devices (default: the first that failed it)")
      ->type_name("DEVICE");
  flags.add_option("-o,--output", options->folder, "Where the file goes (default: the working folder)")
      ->type_name("DIR");
  add_timeout_flag(flags, options->settings);
  flags.footer(
      R"(A kernel's failure becomes a .cl file in piglit's format, and any other a .txt file of the test's calls.
The exit code is 1 when the file does not reproduce the failure.

Examples:
  clrun repro clrun-report.json builtins/integer/mad_sat/long
  clrun repro node7.json basic/vectAdd/int -d gpu -o bugs)");
  return [options] { return repro(*options); };
}

[[maybe_unused]] const bool repro_added =
    add_command({7, "repro", "Write one failure as a small stand-alone file", define_repro});

}  // namespace
}  // namespace clrun
