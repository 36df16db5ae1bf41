#pragma once

#include <cstddef>
#include <functional>

namespace clrun {

// Calls `work` for each index in [0, count), on up to `threads` threads. Rethrows the first exception.
void parallel_for(size_t count, unsigned threads, const std::function<void(size_t)>& work);

}  // namespace clrun
