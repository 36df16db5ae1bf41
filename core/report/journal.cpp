#include "core/report/journal.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "core/model/json.h"
#include "core/model/version.h"
#include "core/report/json_report.h"
#include "core/util/errors.h"
#include "core/util/files.h"
#include "core/util/host.h"
#include "core/util/text.h"

namespace clrun {
namespace {

std::string journal_header(const RunInfo& run, const RunSettings& settings, unsigned shard) {
  Json header{
      {"clrun", tool_version()}, {"level", name_of(run.level)}, {"seed", run.seed}, {"selectors", run.selectors}};
  if (run.shards) header["shard"] = fmt::format("{}/{} of plan {}", shard, run.shards->count, run.shards->plan);
  if (settings.duration_seconds) header["duration"] = *settings.duration_seconds;
  if (settings.memory_percent) header["memory share"] = *settings.memory_percent;
  return json_text(header);
}

}  // namespace

Report read_unless_stale(const std::string& report_path) {
  Report report = read_report(report_path);
  if (report.run.complete && access(journal_path(report_path).c_str(), F_OK) == 0) {
    report.findings.push_back({Severity::untested, "a later run with this report's name has not finished",
                               "Let it finish, go on with --resume, or remove " + journal_path(report_path)});
    report.run.complete = false;
  }
  return report;
}

Journal::Journal(const std::string& report_path, const RunInfo& run, const RunSettings& settings, unsigned shard,
                 bool resume)
    : path_(journal_path(report_path)),
      header_(journal_header(run, settings, shard)),
      is_shard_(run.shards.has_value()),
      file_(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, DEFFILEMODE)),
      opened_at_(monotonic_seconds()) {
  if (file_ < 0) throw UsageError(fmt::format("cannot write {}: {}", path_, std::strerror(errno)));
  if (flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw UsageError(
        fmt::format("another clrun is writing {}; give this one its own --json PATH, or --no-json", report_path));
  }
  if (resume) read_earlier(read_file(path_, largest_report_bytes));
}

Journal::~Journal() {
  if (file_ < 0) return;
  if (is_empty()) unlink(path_.c_str());
  close(file_);
}

bool Journal::is_empty() const { return lseek(file_, 0, SEEK_END) == 0; }

void Journal::discard() {
  unlink(path_.c_str());
  close(std::exchange(file_, -1));
}

void Journal::read_earlier(const std::string& text) {
  const size_t header_end = text.find('\n');
  if (header_end == std::string::npos) return;
  if (const std::string theirs = text.substr(0, header_end); theirs != header_) {
    constexpr size_t longest_quotation = 500;
    throw UsageError(fmt::format("{} is of another run, so --resume cannot use it\nit has:   {}\nthis run: {}", path_,
                                 theirs.substr(0, longest_quotation), header_));
  }
  bytes_kept_ = header_end + 1;
  std::map<size_t, Json> running;  // by lane
  // A machine that goes down can leave half a line, or zeros, at the end.
  for (size_t end = 0; (end = text.find('\n', bytes_kept_)) != std::string::npos; bytes_kept_ = end + 1) {
    try {
      Json entry = Json::parse(text.data() + bytes_kept_, text.data() + end);
      if (entry.contains("resumed")) {
        running.clear();
      } else if (entry.contains("result")) {
        finished_[entry.at("device")][entry["result"].at("id")] = entry["result"].get<Result>();
      } else {
        running[entry.at("lane")] = {entry.at("device").get<std::string>(), entry.at("started").get<std::string>()};
      }
    } catch (const std::exception&) {
      break;
    }
  }
  for (const auto& [lane, entry] : running) {
    const std::string device = entry[0];
    const std::string id = entry[1];
    if (finished_[device].contains(id)) continue;
    findings_.push_back({Severity::note, fmt::format("{} was running on {} when the earlier run ended", id, device),
                         fmt::format("If it takes the machine down again, add --exclude {}{}", id,
                                     is_shard_ ? " to every shard, and start them afresh" : "")});
  }
}

std::vector<std::vector<Result>> Journal::begin(std::span<const DeviceInfo> devices) {
  std::vector<std::vector<Result>> finished;
  std::map<std::string, size_t> seen;
  size_t count = 0;
  for (const DeviceInfo& device : devices) {
    // A shard stands for its class, and may go on elsewhere.
    std::string key = fmt::format("{} {}", device.device_class, device.driver_version);
    if (!is_shard_) key += fmt::format(" at {} {}", device.host, device.pci_bus_id.value_or(device.uuid.value_or("")));
    key = valid_utf8(trim(key));
    if (const size_t number = ++seen[key]; number > 1) key += fmt::format(" #{}", number);
    keys_[device.id] = key;
    std::vector<Result>& results = finished.emplace_back();
    for (auto& [id, result] : finished_[key]) results.push_back(std::move(result));
    count += results.size();
    finished_.erase(key);
  }
  if (count > 0)
    findings_.push_back({Severity::note, fmt::format("resumed, with {} from {}", counted(count, "result"), path_)});
  for (const auto& [key, results] : finished_) {
    findings_.push_back({Severity::untested,
                         fmt::format("the earlier run was testing {}, which this one does not have", key),
                         "Get the device back, or start afresh without --resume."});
  }
  broken_ = ftruncate(file_, static_cast<off_t>(bytes_kept_)) != 0;
  append(bytes_kept_ == 0 ? header_ : json_text({{"resumed", utc_timestamp()}}));
  return finished;
}

void Journal::append(const std::string& line) {
  const std::string bytes = line + "\n";
  if (broken_ || write(file_, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size())) return;
  broken_ = true;
  findings_.push_back(
      {Severity::problem, fmt::format("{} could not be written in full, so --resume would repeat tests", path_)});
}

void Journal::note_start(const DeviceInfo& device, const std::string& id) {
  // To name a test after a power cut, its start must be on the disk. A slow disk gets only a share of the run's time.
  constexpr double share_for_syncing = 0.05;
  constexpr double first_seconds_for_syncing = 0.05;
  std::unique_lock lock(mutex_);
  const size_t lane = lanes_.emplace(std::this_thread::get_id(), lanes_.size()).first->second;
  append(json_text({{"lane", lane}, {"device", keys_.at(device.id)}, {"started", id}}));
  const double start = monotonic_seconds();
  if (seconds_syncing_ > first_seconds_for_syncing + share_for_syncing * (start - opened_at_)) return;
  lock.unlock();
  fdatasync(file_);
  lock.lock();
  seconds_syncing_ += monotonic_seconds() - start;
}

void Journal::note_result(const DeviceInfo& device, const Result& result) {
  if (result.status == Status::not_run) return;
  const std::lock_guard lock(mutex_);
  append(json_text({{"device", keys_.at(device.id)}, {"result", result}}));
}

}  // namespace clrun
