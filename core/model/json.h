#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/model/report.h"

// The model as JSON: the report's format, which the workers' protocol also uses.
namespace clrun {

using Json = nlohmann::ordered_json;

// Valid JSON whatever bytes the strings hold. One line unless `indent` is given.
std::string json_text(const Json& json, int indent = -1);

void to_json(Json& json, const RunSettings& settings);
void from_json(const Json& json, RunSettings& settings);
void to_json(Json& json, const Result& result);
void from_json(const Json& json, Result& result);
void to_json(Json& json, const DeviceInfo& device);
void from_json(const Json& json, DeviceInfo& device);
void to_json(Json& json, const PlatformInfo& platform);
void from_json(const Json& json, PlatformInfo& platform);
void to_json(Json& json, const DriverInfo& driver);
void from_json(const Json& json, DriverInfo& driver);
void to_json(Json& json, const Finding& finding);
void from_json(const Json& json, Finding& finding);
void to_json(Json& json, const Report& report);

}  // namespace clrun
