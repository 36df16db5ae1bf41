#include "core/model/json.h"

#include "core/model/json_fields.h"
#include "core/model/version.h"

namespace clrun {

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void to_json(Json& json, const std::vector<Property>& properties) {
  json = Json::object();
  for (const Property& property : properties) {
    std::visit([&](const auto& value) { json[property.name] = value; }, property.value);
  }
}

void from_json(const Json& json, std::vector<Property>& properties) {
  const auto value_of = [](const Json& value) -> PropertyValue {
    if (value.is_boolean()) return value.get<bool>();
    if (value.is_number()) return value.get<uint64_t>();
    if (value.is_string()) return value.get<std::string>();
    if (!value.empty() && value.front().is_number()) return value.get<std::vector<uint64_t>>();
    return value.get<std::vector<std::string>>();
  };
  for (const auto& item : json.items()) properties.push_back({item.key(), value_of(item.value())});
}

CLRUN_JSON_FIELDS(RunSettings) {
  field.required("level", self.level);
  field.required("seed", self.seed);
  field.required("timeout", self.timeout_seconds);
  field.optional("duration", self.duration_seconds);
  field.required("jobs", self.jobs);
  field.optional("memory_percent", self.memory_percent);
}

CLRUN_JSON_FIELDS(Accuracy) {
  field.required("worst_ulp", self.worst_ulp);
  field.required("limit_ulp", self.limit_ulp);
  field.required("input", self.input);
}

CLRUN_JSON_FIELDS(Measurement) {
  field.required("name", self.name);
  field.required("unit", self.unit);
  field.required("value", self.value);
  field.optional("spread", self.spread);
}

CLRUN_JSON_FIELDS(Change) {
  field.required("standing", self.standing);
  field.optional("detail", self.detail);
}

CLRUN_JSON_FIELDS(Result) {
  field.required("id", self.id);
  field.required("status", self.status);
  field.required("seconds", self.seconds);
  field.required("checked", self.checked);
  field.optional("wrong", self.wrong);
  field.optional("widths", self.widths);
  field.optional("message", self.message);
  field.optional("spec", self.spec);
  field.optional("rerun", self.rerun);
  field.optional("shrunk", self.shrunk);
  field.optional("output", self.output);
  field.optional("host", self.host);
  field.optional("accuracy", self.accuracy);
  field.optional("measurements", self.measurements);
  field.optional("baseline", self.baseline);
}

CLRUN_JSON_FIELDS(DeviceInfo) {
  field.required("id", self.id);
  field.required("host", self.host);
  field.required("class", self.device_class);
  field.required("uuid", self.uuid);
  field.required("pci_bus_id", self.pci_bus_id);
  field.required("platform", self.platform);
  field.required("name", self.name);
  field.required("type", self.type);
  field.required("driver_version", self.driver_version);
  field.optional("version", self.version);
  field.optional("library", self.library);
  field.optional("properties", self.properties);
}

CLRUN_JSON_FIELDS(PlatformInfo) {
  field.required("name", self.name);
  field.required("version", self.version);
  field.required("properties", self.properties);
  field.required("devices", self.devices);
}

CLRUN_JSON_FIELDS(DriverInfo) {
  field.required("library", self.library);
  field.required("status", self.status);
  field.optional("registered_by", self.registered_by);
  field.optional("message", self.message);
  field.optional("output", self.output);
}

CLRUN_JSON_FIELDS(Finding) {
  field.required("severity", self.severity);
  field.required("cause", self.cause);
  field.optional("cure", self.cure);
}

CLRUN_JSON_FIELDS(Shards) {
  field.required("count", self.count);
  field.required("plan", self.plan);
}

CLRUN_JSON_FIELDS(RunInfo) {
  field.required("level", self.level);
  field.required("seed", self.seed);
  field.required("started", self.started);
  field.required("seconds", self.seconds);
  field.required("complete", self.complete);
  field.optional("selectors", self.selectors);
  field.optional("excluded", self.excluded);
  field.optional("all_devices", self.all_devices);
  field.optional("device_patterns", self.device_patterns);
  field.optional("environment", self.environment);
  field.optional("shards", self.shards);
  field.optional("baseline", self.baseline);
}

void to_json(Json& json, const DeviceReport& device) {
  json = device.device;
  if (!device.shards.empty()) json["shards"] = device.shards;
  json["results"] = device.results;
}

Json outline_of(const Report& report) {
  Json json;
  json["schema_version"] = report_schema_version;
  json["tool"] = {{"name", "clrun"}, {"version", tool_version()}};
  json["run"] = report.run;
  json["drivers"] = report.drivers;
  json["findings"] = report.findings;
  json["devices"] = Json::array();

  const Summary summary = summarize(report);
  for (const std::string_view name : names_of(Status{})) {
    json["summary"][std::string(name)] = summary[*from_name<Status>(name)];
  }
  return json;
}

void from_json(const Json& json, Report& report) {
  FieldReader field(json);
  field.required("run", report.run);
  field.required("drivers", report.drivers);
  field.optional("findings", report.findings);
  for (const Json& device : json.at("devices").get_ref<const Json::array_t&>()) {
    DeviceReport& read = report.devices.emplace_back(DeviceReport{device.get<DeviceInfo>()});
    FieldReader(device).required("results", read.results);
    FieldReader(device).optional("shards", read.shards);
  }
}

}  // namespace clrun
