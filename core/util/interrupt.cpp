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
    const auto before = std::signal(number, [](int caught) { caught_signal = caught; });
    if (number == SIGHUP && before == SIG_IGN) std::signal(number, SIG_IGN);  // under nohup
  }
}

int interrupting_signal() { return caught_signal; }

}  // namespace clrun
