#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/model/report.h"

// The model as JSON: the report's format, which the workers' protocol also uses.
namespace clrun {

using Json = nlohmann::ordered_json;

// Valid JSON whatever bytes the strings hold. One line unless `indent` is given.
std::string json_text(const Json& json, int indent = -1);

void to_json(Json& json, const RunSettings& self);
void from_json(const Json& json, RunSettings& self);
void to_json(Json& json, const Result& self);
void from_json(const Json& json, Result& self);
void to_json(Json& json, const DeviceInfo& self);
void from_json(const Json& json, DeviceInfo& self);
void to_json(Json& json, const PlatformInfo& self);
void from_json(const Json& json, PlatformInfo& self);
void to_json(Json& json, const DriverInfo& self);
void from_json(const Json& json, DriverInfo& self);
void to_json(Json& json, const Finding& self);
void from_json(const Json& json, Finding& self);
void to_json(Json& json, const DeviceReport& device);
void from_json(const Json& json, Report& report);

// The report, with "devices" left empty.
Json outline_of(const Report& report);

}  // namespace clrun
