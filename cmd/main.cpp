#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "cmd/command.h"
#include "cmd/manual.h"
#include "core/model/report.h"
#include "core/model/version.h"
#include "core/report/console.h"
#include "core/runner/protocol.h"
#include "core/runner/worker.h"
#include "core/util/errors.h"
#include "core/util/files.h"
#include "core/util/log.h"
#include "suites/files/repro/recorder.h"
#include "suites/files/selection.h"

namespace clrun {
namespace {

constexpr const char* main_help_footer = R"(Examples:
  clrun --all-devices                   test every device; 'clrun ARGS' is 'clrun run ARGS'
  clrun -d gpu --level standard basic   one suite on the GPUs, with more inputs
  clrun list 'basic/Test*'              the ids that a selector matches
  clrun doctor                          why a device is missing
  clrun run --help                      the options of a run

Exit codes:
  0  tests ran and none went wrong      2  bad usage or bad input; nothing ran
  1  a test went wrong                  3  something that should have been tested was not)";

std::vector<Command>& commands() {
  static std::vector<Command> all;
  return all;
}

int run_command_line(std::vector<std::string> arguments) {
  CLI::App app("clrun tests whether each OpenCL device computes what the specification says.", "clrun");
  app.set_version_flag("--version", fmt::format("clrun {}", tool_version()));
  app.require_subcommand(0, 1);
  std::sort(commands().begin(), commands().end(), [](const Command& a, const Command& b) { return a.rank < b.rank; });
  std::map<std::string, Action> actions;
  for (const Command& command : commands()) {
    actions[command.name] = command.define(*app.add_subcommand(command.name, command.summary));
  }
  app.footer(main_help_footer);

  if (arguments == std::vector<std::string>{"--manual"}) {
    write_whole_file("-", manual_page(app));
    return exit_success;
  }
  if (!arguments.empty() && arguments.front() == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  const std::string first = arguments.empty() ? "" : arguments.front();
  if (!actions.contains(first) && first != "-h" && first != "--help" && first != "--version") {
    arguments.insert(arguments.begin(), "run");
  }
  const std::string name = arguments.front();
  try {
    std::reverse(arguments.begin(), arguments.end());
    app.parse(arguments);
  } catch (const CLI::Success& answered) {
    return app.exit(answered);
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}\n'clrun {} --help' lists the options", error.what(), name));
  }
  return actions.at(name)();
}

// Otherwise the next file to be opened would get what is printed. Writing to these still fails.
void occupy_closed_standard_descriptors() {
  int descriptor = 0;
  while (descriptor >= 0 && descriptor <= STDERR_FILENO) descriptor = open("/dev/null", O_RDONLY);
  close(descriptor);
}

int run_program(std::vector<std::string> arguments) {
  occupy_closed_standard_descriptors();
  // A worker that dies with its channel open, `clrun | head` or a file past its limit must not end the run.
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
  const int code = run_command_line(std::move(arguments));
  if (code < exit_untested) Console::require_nothing_lost();
  return code;
}

}  // namespace

bool add_command(Command command) {
  commands().push_back(std::move(command));
  return true;
}

}  // namespace clrun

int main(int argc, char** argv) {
  try {
    if (argc == 3 && argv[1] == clrun::worker_argument) {
      clrun::serve_as_worker(std::atoi(argv[2]), {clrun::files::add_test_file, clrun::files::execute_and_record});
    }
    return clrun::run_program({argv + 1, argv + argc});
  } catch (const clrun::UsageError& error) {
    clrun::log_error(error.what());
    return clrun::exit_usage;
  } catch (const std::exception& error) {
    clrun::log_error(error.what());
    return clrun::exit_untested;
  }
}
