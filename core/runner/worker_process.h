#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/model/result.h"
#include "core/runner/protocol.h"

namespace clrun {

// Changes to the environment that a worker inherits. No value removes the variable.
using EnvironmentChanges = std::map<std::string, std::optional<std::string>>;

struct WorkerLaunch {
  EnvironmentChanges environment;
  Assignment assignment;
};

// Why a worker gave no answer.
struct Loss {
  Status status = Status::not_run;  // crash or timeout; not_run when clrun was interrupted or could not start it
  std::string message;
  bool in_shared_step = false;
  bool out_of_resources = false;
  bool starved = false;  // as in Outcome
};

// A worker, seen from the main process. It is killed with this object, or when the thread that made it ends.
class WorkerProcess {
 public:
  explicit WorkerProcess(const WorkerLaunch& launch);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  void send(const Job& job) { send_line(encode(job)); }

  // Waits for a message, or until `stop`. When there is none, loss() says why and the worker is of no more use.
  template <class Message>
  std::optional<Message> receive(const std::atomic<bool>& stop = false) {
    const std::optional<std::string> line = receive_line(stop);
    std::optional<Message> message = line ? decode<Message>(*line) : std::nullopt;
    if (line && !message) note_garbage();
    return message;
  }

  const Loss& loss() const;

  // The end of what the driver printed since the last call.
  std::string take_output();

 private:
  struct State;

  void send_line(std::string line);
  std::optional<std::string> receive_line(const std::atomic<bool>& stop);
  void note_garbage();

  std::unique_ptr<State> state_;
};

}  // namespace clrun
