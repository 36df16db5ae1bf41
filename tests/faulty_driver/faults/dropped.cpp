// Commands that do nothing but keep their place in the queue.
#include <tuple>

#include "tests/faulty_driver/fault.h"

namespace faulty {
namespace {

// The last three arguments of every such call are its wait list and its event.
template <class... Arguments>
cl_int only_mark(cl_command_queue queue, Arguments... arguments) {
  constexpr size_t count = sizeof...(Arguments);
  const std::tuple all{arguments...};
  return driver.clEnqueueMarkerWithWaitList(queue, std::get<count - 3>(all), std::get<count - 2>(all),
                                            std::get<count - 1>(all));
}

template <class... Calls>
void drop(Calls&... calls) {
  ((calls = only_mark), ...);
}

FAULT("dropped-launch") { drop(layer.clEnqueueNDRangeKernel, layer.clEnqueueTask, layer.clEnqueueNativeKernel); }
FAULT("dropped-buffer-read") { drop(layer.clEnqueueReadBuffer); }
FAULT("dropped-buffer-write") { drop(layer.clEnqueueWriteBuffer); }

// Apart from those two, which the guards of every buffer rest on.
FAULT("dropped-transfer") {
  drop(layer.clEnqueueCopyBuffer, layer.clEnqueueFillBuffer, layer.clEnqueueReadBufferRect,
       layer.clEnqueueWriteBufferRect, layer.clEnqueueCopyBufferRect, layer.clEnqueueReadImage,
       layer.clEnqueueWriteImage, layer.clEnqueueCopyImage, layer.clEnqueueFillImage, layer.clEnqueueCopyImageToBuffer,
       layer.clEnqueueCopyBufferToImage, layer.clEnqueueSVMMemcpy, layer.clEnqueueSVMMemFill);
}

}  // namespace
}  // namespace faulty
