#pragma once

#include <string>
#include <vector>

#include "core/model/report.h"
#include "core/runner/plan.h"

namespace clrun {

// As in --shard 2/4.
struct Shard {
  unsigned index = 1;
  unsigned count = 1;

  // Throws UsageError.
  static Shard parse(const std::string& text);
};

// Whole batches, of about equal cost in each shard. Every machine splits the same plan in the same way.
std::vector<PlannedBatch> batches_of(Shard shard, const std::vector<PlannedBatch>& plan);

Shards describe_shards(Shard shard, const std::vector<PlannedBatch>& plan);

}  // namespace clrun
