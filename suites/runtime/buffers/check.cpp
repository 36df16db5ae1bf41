#include "suites/runtime/buffers/check.h"

#include <algorithm>

namespace clrun::runtime::buffers {
namespace {

// None if a command or a sub-buffer needs it.
std::optional<Script> without_buffer(Script script, size_t buffer) {
  bool needed = false;
  const auto renumber = [&](size_t& index) {
    needed |= index == buffer;
    if (index > buffer) --index;
  };
  script.buffers.erase(script.buffers.begin() + buffer);
  for (BufferPlan& plan : script.buffers) {
    if (plan.parent) renumber(*plan.parent);
  }
  for (Command& command : script.commands) {
    renumber(command.buffer);
    if (command.has_source()) renumber(command.source);
  }
  return needed ? std::nullopt : std::optional(script);
}

// Takes out ever smaller runs of commands, then buffers, then the use of several queues, for as long as the script
// still goes wrong.
void shrink(Test& t, const Stage& stage, Script& script, Mismatches& wrong) {
  int plays_left = 400;
  const auto keep_if_wrong = [&](const Script& smaller) {
    if (plays_left-- <= 0) return;
    const Verdict verdict = play(t, stage, smaller);
    if (verdict.wrong.count == 0) return;
    script = smaller;
    wrong = verdict.wrong;
  };
  for (size_t run = script.commands.size(); run > 0; run /= 2) {
    for (size_t end = script.commands.size(); end > 0; end -= std::min(end, run)) {
      Script smaller = script;
      smaller.commands.erase(smaller.commands.begin() + (end - std::min(end, run)), smaller.commands.begin() + end);
      keep_if_wrong(smaller);
    }
  }
  for (size_t buffer = script.buffers.size(); buffer-- > 0;) {
    if (const std::optional<Script> smaller = without_buffer(script, buffer)) keep_if_wrong(*smaller);
  }
  Script on_one_queue = script;
  for (Command& command : on_one_queue.commands) command.queue = 0;
  keep_if_wrong(on_one_queue);
}

}  // namespace

Stage plain_stage(Test& t) { return {t.context(), {t.queue()}}; }

Stage kernel_stage(Test& t) {
  Stage stage = plain_stage(t);
  if (t.device().has_compiler) stage.kernel = t.kernel("runtime/buffers.cl", "transform");
  return stage;
}

void check_script(Test& t, const Stage& stage, const Script& script) {
  Verdict verdict = play(t, stage, script);
  if (verdict.wrong.count > 0 && !t.failed()) {
    Script smallest = script;
    shrink(t, stage, smallest, verdict.wrong);
    verdict.wrong.first += ". To repeat it: " + smallest.describe();
  }
  t.record(verdict.checked, verdict.wrong);
  t.free_memory();
}

}  // namespace clrun::runtime::buffers
