#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "core/model/report.h"

namespace clrun {

inline std::string journal_path(const std::string& report_path) { return report_path + ".journal"; }

// The report, with a finding if its journal shows that a later run of that name has not finished.
Report read_unless_stale(const std::string& report_path);

// Results on disk as they finish, a line of JSON each, so that a run that was killed can go on. It also keeps a second
// run from writing the same report.
class Journal {
 public:
  // `shard` is 0 for a whole run. With `resume` it reads what an earlier run left. Throws UsageError.
  Journal(const std::string& report_path, const RunInfo& run, const RunSettings& settings, unsigned shard, bool resume);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  // Starts the file afresh unless it resumes, and gives what had finished on each device.
  std::vector<std::vector<Result>> begin(std::span<const DeviceInfo> devices);

  // From any thread.
  void note_start(const DeviceInfo& device, const std::string& id);
  void note_result(const DeviceInfo& device, const Result& result);

  // What was resumed, what was running when the earlier run ended, and whether the journal could be written.
  const std::vector<Finding>& findings() const { return findings_; }

  bool is_empty() const;

  // For when the report holds everything.
  void discard();

 private:
  void read_earlier(const std::string& text);
  void append(const std::string& line);

  std::string path_;
  std::string header_;
  bool is_shard_;
  int file_;
  size_t bytes_kept_ = 0;
  std::map<std::string, std::map<std::string, Result>> finished_;  // by device and id
  std::map<std::string, std::string> keys_;                        // of each device, by P:D
  std::vector<Finding> findings_;

  std::mutex mutex_;
  std::map<std::thread::id, size_t> lanes_;
  double opened_at_;
  double seconds_syncing_ = 0;
  bool broken_ = false;
};

}  // namespace clrun
