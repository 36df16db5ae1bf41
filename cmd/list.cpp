#include "cmd/command.h"
#include "cmd/flags.h"
#include "core/model/report.h"

namespace clrun {
namespace {

Action define_list(CLI::App& flags) {
  auto selection = std::make_shared<Selection>();
  add_selection_flags(flags, *selection);
  flags.footer(R"(Without --level, the tests of every level are listed.

Examples:
  clrun list basic
  clrun list --level quick '*/float')");
  return [selection] {
    for (const TestCase* test : selected_tests(*selection)) std::puts(test->id.c_str());
    if (std::fflush(stdout) != 0 && errno != EPIPE)
      throw std::system_error(errno, std::generic_category(), "cannot write");
    return exit_success;
  };
}

[[maybe_unused]] const bool list_added = add_command({2, "list", "Print test ids; needs no driver", define_list});

}  // namespace
}  // namespace clrun
