#include "core/util/interrupt.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace clrun {
namespace {

std::atomic<int> caught_signal;

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // Without SA_RESTART, so that a signal ends a wait for a pipe that nobody reads.
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;  // under nohup
    action = {};
    action.sa_handler = [](int caught) { caught_signal = caught; };
    sigaction(number, &action, nullptr);
  }
}

int interrupting_signal() { return caught_signal; }

}  // namespace clrun
