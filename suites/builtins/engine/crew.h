#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace clrun::builtins {

// Threads that outlast their work. A GPU delivers a chunk every millisecond, which is too often to start new ones.
class Crew {
 public:
  explicit Crew(unsigned most_threads) : most_threads_(most_threads) {}

  // Calls `work` for each index in [0, count), after all that was started before has been taken up.
  std::future<void> start(size_t count, std::function<void(size_t)> work);

 private:
  struct Job;

  void serve(const std::stop_token& stop);

  unsigned most_threads_;
  std::mutex mutex_;
  std::condition_variable_any wakeup_;
  std::deque<std::shared_ptr<Job>> jobs_;
  std::vector<std::jthread> threads_;
};

}  // namespace clrun::builtins
