#include "core/runner/protocol.h"

#include <fmt/core.h>

#include "core/model/json_fields.h"
#include "core/util/text.h"

namespace clrun {

CLRUN_JSON_FIELDS(DeviceAddress) {
  field.required("platform", self.platform);
  field.required("device", self.device);
  field.required("identity", self.identity);
}

CLRUN_JSON_FIELDS(Assignment) {
  field.required("library", self.library);
  field.required("loader_is_limited", self.loader_is_limited);
  field.optional("device", self.device);
  field.required("settings", self.settings);
}

CLRUN_JSON_FIELDS(Listing) {
  field.required("error", self.error);
  field.required("path", self.path);
  field.required("platforms", self.platforms);
}

CLRUN_JSON_FIELDS(Job) {
  field.required("members", self.members);
  field.required("tests", self.tests);
  field.optional("file", self.file);
  field.optional("evidence_folder", self.evidence_folder);
}

CLRUN_JSON_FIELDS(Outcome) {
  field.required("result", self.result);
  field.optional("in_shared_step", self.in_shared_step);
  field.optional("out_of_resources", self.out_of_resources);
  field.optional("starved", self.starved);
  field.optional("poisoned", self.poisoned);
}

std::string identity_of(const DeviceInfo& device) {
  return valid_utf8(fmt::format("{} on {} (driver {}, UUID {}, PCI {})", device.name, device.platform,
                                device.driver_version, device.uuid.value_or("none"),
                                device.pci_bus_id.value_or("none")));
}

template <class Message>
std::string encode(const Message& message) {
  return json_text(message) + "\n";
}

template <class Message>
std::optional<Message> decode(const std::string& line) {
  try {
    return Json::parse(line).get<Message>();
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

template std::string encode(const Assignment&);
template std::string encode(const Listing&);
template std::string encode(const Job&);
template std::string encode(const Outcome&);
template std::optional<Assignment> decode(const std::string&);
template std::optional<Listing> decode(const std::string&);
template std::optional<Job> decode(const std::string&);
template std::optional<Outcome> decode(const std::string&);

}  // namespace clrun
