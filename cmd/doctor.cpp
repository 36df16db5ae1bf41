#include <fmt/core.h>

#include "cmd/command.h"
#include "cmd/flags.h"
#include "core/report/terminal.h"
#include "core/util/text.h"

namespace clrun {
namespace {

int examine_machine(const RunSettings& settings) {
  Machine machine = survey_machine(settings);
  probe_together(machine, settings);
  std::vector<Finding> findings = diagnose(machine, {.all_devices = true, .every_problem = true});

  Console console(stdout);
  console.print({{"Loader: ", Style::bold}, machine.loader.first});
  if (!machine.drivers.empty()) console.print({{"Drivers:", Style::bold}});
  std::vector<Line> rows;
  for (const Driver& driver : machine.drivers) {
    rows.push_back({"  " + driver.registration.source,
                    driver.registration.library,
                    {name_of(driver.probe.status), is_broken(driver.probe.status) ? Style::red : Style::plain}});
  }
  console.print_table(rows);
  if (!machine.devices.empty()) console.print({{"Devices:", Style::bold}});
  print_devices(console, devices_in(machine.devices));
  console.print();

  size_t problems = 0;
  for (Finding& finding : findings) {
    if (finding.severity == Severity::note) continue;
    finding.severity = Severity::problem;  // no run was asked for, so nothing went untested
    ++problems;
  }
  print_findings(console, findings);
  console.print(
      {problems == 0 ? Styled("No problems found", Style::green) : Styled(counted(problems, "problem"), Style::red)});
  return problems == 0 ? exit_success : exit_failure;
}

Action define_doctor(CLI::App& flags) {
  auto settings = std::make_shared<RunSettings>();
  add_timeout_flag(flags, *settings);
  flags.footer(R"(It changes nothing on the machine. The exit code is 1 when it finds a problem.

Examples:
  clrun doctor
  OCL_ICD_VENDORS=my/vendors clrun doctor)");
  return [settings] { return examine_machine(*settings); };
}

[[maybe_unused]] const bool doctor_added =
    add_command({4, "doctor", "Say why a device is missing, and how to get it back", define_doctor});

}  // namespace
}  // namespace clrun
