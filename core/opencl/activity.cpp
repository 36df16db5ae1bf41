#include "core/opencl/activity.h"

#include <algorithm>

namespace clrun {
namespace {

Activity private_activity;
Activity* current_activity = &private_activity;
std::atomic<bool> launch_pending;

CallKind kind_of(std::string_view name) {
  constexpr std::array<std::string_view, 10> compiling = {"clBuildProgram",
                                                          "clCompileProgram",
                                                          "clLinkProgram",
                                                          "clCreateKernel",
                                                          "clCreateKernelsInProgram",
                                                          "clCreateProgramWithBinary",
                                                          "clCreateProgramWithIL",
                                                          "clCreateProgramWithILKHR",
                                                          "clGetProgramInfo",
                                                          "clCreateProgramWithBuiltInKernels"};
  if (std::find(compiling.begin(), compiling.end(), name) != compiling.end()) return CallKind::compiles;
  if (name == "clEnqueueNDRangeKernel" || name == "clEnqueueTask") launch_pending = true;
  return launch_pending ? CallKind::after_launch : CallKind::plain;
}

}  // namespace

Activity& activity() { return *current_activity; }

void publish_activity_in(Activity& shared) { current_activity = &shared; }

void publish_scope(std::string_view text) {
  auto& scope = activity().scope;
  scope[text.copy(scope.data(), scope.size() - 1)] = '\0';
}

void forget_launches() { launch_pending = false; }

WatchedCall::WatchedCall(std::string_view name) {
  const CallKind kind = kind_of(name);
  const uint64_t serial = ++activity().calls_begun;
  for (Activity::Call& slot : activity().calls) {
    CallKind vacant = CallKind::none;
    if (!slot.kind.compare_exchange_strong(vacant, kind)) continue;
    slot.name[name.copy(slot.name.data(), slot.name.size() - 1)] = '\0';
    slot.serial = serial;
    slot_ = &slot;
    return;
  }
}

WatchedCall::~WatchedCall() {
  if (slot_ != nullptr) slot_->kind = CallKind::none;
}

}  // namespace clrun
