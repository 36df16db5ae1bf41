#include "cmd/manual.h"

#include <fmt/core.h>

#include "core/model/version.h"

namespace clrun {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\'': escaped += "\\(aq"; break;
      case '\n': escaped += "\n\\&"; break;
      default: escaped += letter;
    }
  }
  return escaped;
}

std::string command_section(const CLI::App& command) {
  std::string text = fmt::format(".SS clrun {}\n{}.\n", command.get_name(), roff(command.get_description()));
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr()) continue;
    const std::string value = option->get_expected_max() > 0 ? " " + option->get_type_name() : "";
    text += fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(option->get_name(option->get_positional(), true)), roff(value),
                        roff(option->get_description()));
  }
  return text + fmt::format(".PP\n.nf\n{}\n.fi\n", roff(command.get_footer()));
}

}  // namespace

std::string manual_page(const CLI::App& program) {
  std::string text = fmt::format(
      ".TH CLRUN 1 \"\" \"clrun {}\"\n.SH NAME\nclrun \\- OpenCL conformance and test runner\n"
      ".SH SYNOPSIS\n\\fBclrun\\fR [\\fICOMMAND\\fR] [\\fIOPTION\\fR...] [\\fIARGUMENT\\fR...]\n"
      ".SH DESCRIPTION\n{}\nPassing it is not Khronos certification.\n.PP\n.nf\n{}\n.fi\n.SH COMMANDS\n",
      tool_version(), roff(program.get_description()), roff(program.get_footer()));
  for (const CLI::App* command : program.get_subcommands({})) text += command_section(*command);
  return text + ".SH SEE ALSO\nThe full manual is in \\fIshare/doc/clrun\\fR.\n";
}

}  // namespace clrun
