#pragma once

namespace clrun {

// The life of a worker process, whose parent is the process `main_process`.
[[noreturn]] void serve_as_worker(int main_process);

}  // namespace clrun
