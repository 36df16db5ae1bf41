#pragma once

#include <string>
#include <vector>

#include "core/model/report.h"

namespace clrun {

struct NamedReport {
  std::string path;
  Report report;
};

// Joins shards by class and sets hosts side by side. A missing shard makes the whole incomplete. Throws UsageError for
// reports that do not belong together.
Report merge_reports(std::vector<NamedReport> parts);

}  // namespace clrun
