#pragma once

namespace clrun {

// After this, Ctrl-C, SIGTERM and SIGHUP are noted and do not end the process, so that it can write its report.
void catch_interrupts();

// The signal that was caught, or 0.
int interrupting_signal();

}  // namespace clrun
