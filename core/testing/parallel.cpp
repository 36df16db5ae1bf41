#include "core/testing/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace clrun {

void parallel_for(size_t count, unsigned threads, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  const auto take_work = [&] {
    for (size_t i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::future<void>> helpers;
  for (size_t i = 1; i < std::min<size_t>(threads, count); ++i) {
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, take_work));
  }
  take_work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace clrun
