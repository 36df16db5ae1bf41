#include "core/runner/shards.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "core/testing/random.h"
#include "core/util/errors.h"
#include "core/util/numbers.h"

namespace clrun {

Shard Shard::parse(const std::string& text) {
  const size_t slash = text.find('/');
  const Shard shard{parse_number<unsigned>(text.substr(0, slash)).value_or(0),
                    parse_number<unsigned>(text.substr(slash + 1)).value_or(0)};
  if (slash == std::string::npos || shard.index == 0 || shard.index > shard.count || shard.count > most_shards) {
    throw UsageError(
        fmt::format("--shard takes I/N, such as 2/4, with I from 1 to N and N up to {}; not '{}'", most_shards, text));
  }
  return shard;
}

std::vector<PlannedBatch> batches_of(Shard shard, const std::vector<PlannedBatch>& plan) {
  // The dearest batch that is left goes to the shard that has least.
  std::vector<size_t> dearest_first(plan.size());
  std::iota(dearest_first.begin(), dearest_first.end(), 0);
  std::stable_sort(dearest_first.begin(), dearest_first.end(),
                   [&](size_t a, size_t b) { return plan[a].cost > plan[b].cost; });
  std::set<std::pair<double, unsigned>> loads;
  for (unsigned index = 1; index <= shard.count; ++index) loads.emplace(0, index);
  std::set<size_t> ours;
  for (const size_t batch : dearest_first) {
    const auto [load, index] = loads.extract(loads.begin()).value();
    loads.emplace(load + plan[batch].cost, index);
    if (index == shard.index) ours.insert(batch);
  }
  std::vector<PlannedBatch> batches;
  batches.reserve(ours.size());
  for (const size_t batch : ours) batches.push_back(plan[batch]);
  return batches;
}

Shards describe_shards(Shard shard, const std::vector<PlannedBatch>& plan) {
  uint64_t digest = 0;
  for (const PlannedBatch& batch : plan) {
    digest = hash_text(fmt::format("{}", batch.cost), digest);
    for (const std::string& id : batch.ids) digest = hash_text(id, digest);
  }
  return {shard.count, fmt::format("{:016x}", digest)};
}

}  // namespace clrun
