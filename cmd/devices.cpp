#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cmd/command.h"
#include "cmd/flags.h"
#include "core/model/json.h"
#include "core/report/terminal.h"
#include "core/util/files.h"

namespace clrun {
namespace {

struct DevicesOptions {
  RunSettings settings;
  std::optional<std::string> json_path;
};

std::string machine_json(const Machine& machine, const std::vector<Finding>& findings) {
  Json json{
      {"drivers", Json::array()}, {"platforms", Json::array()}, {"devices", Json::array()}, {"findings", findings}};
  for (const Driver& driver : machine.drivers) {
    json["drivers"].push_back(driver.info());
    for (const PlatformInfo& platform : driver.probe.platforms) {
      Json entry = platform;
      entry["library"] = driver.registration.library;
      for (Json& device : entry["devices"]) {
        json["devices"].push_back(device);
        device = Json(device["id"]);
      }
      json["platforms"].push_back(std::move(entry));
    }
  }
  return json_text(json, 1) + "\n";
}

void print_platforms(Console& console, const Machine& machine) {
  constexpr double gibibyte = 1 << 30;
  size_t number = 0;
  for (const Driver& driver : machine.drivers) {
    for (const PlatformInfo& platform : driver.probe.platforms) {
      console.print({fmt::format("Platform {}: ", number++),
                     {platform.name, Style::bold},
                     {fmt::format(" ({})", driver.registration.library), Style::dim}});
      std::vector<Line> rows;
      for (const DeviceInfo& device : platform.devices) {
        Line& row =
            rows.emplace_back(Line{"  " + device.id,
                                   name_of(device.type),
                                   {device.name, Style::bold},
                                   "OpenCL " + Version::in_text(device.version).text(),
                                   "driver " + device.driver_version,
                                   fmt::format("{:.1f} GiB", device.number("CL_DEVICE_GLOBAL_MEM_SIZE") / gibibyte)});
        if (device.pci_bus_id) row.emplace_back(*device.pci_bus_id);
        if (device.uuid) row.emplace_back(*device.uuid);
      }
      console.print_table(rows);
    }
  }
}

int show_devices(const DevicesOptions& options) {
  if (options.json_path) require_writable(*options.json_path);
  const Machine machine = survey_machine(options.settings);
  const std::vector<Finding> findings = diagnose(machine, {.all_devices = true});
  const bool json_on_stdout = is_standard_output(options.json_path.value_or(""));
  Console console(json_on_stdout ? stderr : stdout);
  if (!json_on_stdout) print_platforms(console, machine);
  print_findings(console, findings);
  if (options.json_path) write_whole_file(*options.json_path, machine_json(machine, findings));
  return any_untested(findings) ? exit_untested : exit_success;
}

Action define_devices(CLI::App& flags) {
  auto options = std::make_shared<DevicesOptions>();
  flags.add_option("--json", options->json_path, "Write every property as JSON; - is standard output")
      ->type_name("PATH");
  add_timeout_flag(flags, options->settings);
  flags.footer(R"(Examples:
  clrun devices
  clrun devices --json - | jq '.devices[].properties.CL_DEVICE_EXTENSIONS')");
  return [options] { return show_devices(*options); };
}

[[maybe_unused]] const bool devices_added = add_command({3, "devices", "List platforms and devices", define_devices});

}  // namespace
}  // namespace clrun
