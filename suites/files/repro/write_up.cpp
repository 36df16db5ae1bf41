#include "suites/files/repro/write_up.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/util/errors.h"
#include "core/util/files.h"
#include "core/util/text.h"
#include "suites/files/format/loader.h"
#include "suites/files/format/parser.h"
#include "suites/files/format/writer.h"
#include "suites/files/repro/c_source.h"
#include "suites/files/repro/evidence.h"
#include "suites/files/repro/shrinker.h"

namespace clrun::files {
namespace {

std::string comment_line(std::string_view label, std::string_view text) {
  constexpr size_t longest = 400;
  return fmt::format("// {}: {}{}\n", label, comment_text(text.substr(0, longest)),
                     text.size() > longest ? " ..." : "");
}

// A worker that crashed may have left half a file.
std::optional<TestFile> load_evidence(const std::string& path) {
  try {
    return load_test_file(path);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

// "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE", without what differs from one program to another.
std::vector<std::string> opening_words(const std::string& message) {
  std::vector<std::string> words = split(message, ' ');
  words.resize(3);
  std::erase(words.back(), ':');
  return words;
}

// "the process died of signal 6 (Aborted)", without the call: a launch can crash in whichever call waits for it.
std::string_view manner_of_crash(std::string_view message) { return message.substr(0, message.find(" in cl")); }

// Other inputs can give a kernel a bad address or an endless loop of its own, but do not make a driver give up.
bool driver_gave_up(const Result& failure) {
  const std::string_view manner = manner_of_crash(failure.message);
  return failure.status == Status::crash && (contains(manner, "signal 6 ") || contains(manner, "exited"));
}

TestFile with_zeros_in_buffers(TestFile file) {
  for (Argument& argument : file.tests.front().arguments) {
    if (argument.kind != Argument::Kind::buffer || !argument.input) continue;
    argument.input->values = ListedValues{Bytes(argument.input->type.scalar->size)};
  }
  return file;
}

}  // namespace

std::vector<Draft> drafts_in(const std::string& folder, const Result& failure) {
  std::vector<Draft> drafts;
  for (size_t number = 0; number <= most_cases; ++number) {
    const bool is_last_step = number == most_cases;
    std::optional<TestFile> file = load_evidence(is_last_step ? last_step_path(folder) : case_path(folder, number));
    if (!file) continue;
    file->name = failure.id;
    // After a crash, the worker has had no chance to trim the program.
    const bool launches = !file->tests.empty();
    const std::string& kernel = launches ? file->tests.front().kernel : file->program.kernel;
    // Trimming can lose a kernel that a macro names, which would look like a driver's refusal to make it.
    if (launches || (!kernel.empty() && !parameter_types(file->program.text, kernel, "").empty())) {
      TestFile trimmed = *file;
      Program& program = trimmed.program;
      program.text = only_what_is_used(program.text, kernel, program.build_options);
      if (launches && is_last_step && driver_gave_up(failure)) {
        drafts.push_back({source_file_text(with_zeros_in_buffers(trimmed)), is_last_step});
      }
      if (trim(program.text) != trim(file->program.text)) drafts.push_back({source_file_text(trimmed), is_last_step});
    }
    drafts.push_back({source_file_text(*file), is_last_step});
  }
  return drafts;
}

bool shows_failure(const Draft& draft, const Result& of_draft, const Result& failure) {
  if (!went_wrong(of_draft.status)) return false;
  if (of_draft.status == Status::crash) return manner_of_crash(of_draft.message) == manner_of_crash(failure.message);
  if (of_draft.status != Status::fail) return of_draft.status == failure.status;
  const bool has_wrong_values = !draft.is_last_step && of_draft.message.starts_with("argument");
  return has_wrong_values || opening_words(of_draft.message) == opening_words(failure.message);
}

std::string failure_header(const Result& failure, const DeviceInfo& device) {
  return comment_line(failure.id, fmt::format("{}: {}", name_of(failure.status), failure.message)) +
         comment_line("Device", fmt::format("{} on {}", device.name, device.platform)) +
         comment_line("Driver version", fmt::format("{} ({})", device.driver_version, device.version)) +
         comment_line("Specification", failure.spec);
}

std::string draft_header(const Draft& draft, const Result& of_draft, bool reproduces) {
  const TestFile file = parse_source_file(draft.text);
  const bool needs_clrun = of_draft.message.starts_with("a write went outside") ||
                           (!file.tests.empty() && std::any_of(file.tests[0].arguments.begin(),
                                                               file.tests[0].arguments.end(), piglit_is_lenient));
  const std::string gave =
      fmt::format("{}{}{}", name_of(of_draft.status), of_draft.message.empty() ? "" : ": ", of_draft.message);
  return comment_line(reproduces ? "This file reproduces it" : "This file does not reproduce it", gave) +
         comment_line("Run it with",
                      needs_clrun
                          ? "clrun FILE; piglit's cl-program-tester reads it too, but can miss this kind of failure"
                          : "clrun FILE, or piglit's cl-program-tester FILE");
}

std::optional<std::string> unchecked_launch_header(const Draft& draft, const Result& of_draft) {
  if (!draft.is_last_step || of_draft.status != Status::pass || parse_source_file(draft.text).tests.empty()) {
    return std::nullopt;
  }
  return comment_line("This file checks no output",
                      "it is the last launch before the failure was seen; an earlier one may have caused it") +
         comment_line("Run it with", "clrun FILE, or piglit's cl-program-tester FILE, which shows what it prints");
}

std::string calls_in(const std::string& folder) {
  constexpr size_t most_lines = 400;
  if (!std::filesystem::exists(calls_path(folder))) return {};
  std::vector<std::string> lines = split(valid_utf8(read_file(calls_path(folder), SIZE_MAX)), '\n');
  if (const size_t count = lines.size(); count > most_lines) {
    lines.erase(lines.begin() + 1, lines.end() - most_lines);
    lines.front() = fmt::format("// {} left out", counted(count - most_lines, "earlier line"));
  }
  return join(lines, "\n") + "\n";
}

}  // namespace clrun::files
