#include "suites/builtins/engine/crew.h"

#include <atomic>

namespace clrun::builtins {

// It is done when the last thread lets go of it.
struct Crew::Job {
  Job(size_t indices, std::function<void(size_t)> function) : count(indices), work(std::move(function)) {}
  ~Job() { error ? done.set_exception(error) : done.set_value(); }

  void help() {
    try {
      for (size_t i = next++; i < count; i = next++) work(i);
    } catch (...) {
      next = count;
      if (!failed.exchange(true)) error = std::current_exception();
    }
  }

  size_t count;
  std::function<void(size_t)> work;
  std::atomic<size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr error;
  std::promise<void> done;
};

std::future<void> Crew::start(size_t count, std::function<void(size_t)> work) {
  auto job = std::make_shared<Job>(count, std::move(work));
  std::future<void> done = job->done.get_future();
  if (count == 0) return done;
  while (threads_.size() < std::min<size_t>(most_threads_, count)) {
    threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
  }
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::move(job));
  wakeup_.notify_all();
  return done;
}

void Crew::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (wakeup_.wait(lock, stop, [this] { return !jobs_.empty(); })) {
    const std::shared_ptr<Job> job = jobs_.front();
    lock.unlock();
    job->help();
    lock.lock();
    std::erase(jobs_, job);
  }
}

}  // namespace clrun::builtins
