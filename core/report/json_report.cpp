#include "core/report/json_report.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/model/json.h"
#include "core/util/errors.h"
#include "core/util/files.h"
#include "core/util/text.h"

namespace clrun {
namespace {

// Without the library's "[json.exception...]", and without a quotation of unbounded length.
std::string_view cause_of(const std::exception& error) {
  constexpr size_t longest = 200;
  const std::string_view text = error.what();
  return text.substr(text.starts_with('[') ? text.find("] ") + 2 : 0, longest);
}

Json parse_json(const std::string& path, const std::string& text) {
  if (trim(text).empty()) throw UsageError(path + " is empty");
  if (!trim(text).starts_with('{')) throw UsageError(path + " is not a clrun report: it is not a JSON object");
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) {
      throw UsageError(fmt::format("{} is cut short: its JSON breaks off after {} bytes", path, text.size()));
    }
    throw UsageError(fmt::format("{} is not valid JSON: {}", path, cause_of(error)));
  } catch (const Json::exception& error) {
    throw UsageError(fmt::format("{} is not valid JSON: {}", path, cause_of(error)));
  }
}

}  // namespace

std::string report_json(const Report& report) { return json_text(report, 1) + "\n"; }

Report read_report(const std::string& path) { return parse_report(path, read_text_file(path, largest_report_bytes)); }

Report parse_report(const std::string& path, const std::string& text) {
  const Json json = parse_json(path, text);
  const auto version = json.find("schema_version");
  if (version == json.end() || !version->is_number_unsigned() || *version == 0 || !json.contains("run")) {
    throw UsageError(path + " is not a clrun report: it lacks \"schema_version\" or \"run\"");
  }
  if (*version > report_schema_version) {
    throw UsageError(fmt::format("{} has schema version {}, and this clrun reads up to {}: use a newer clrun", path,
                                 version->dump(), report_schema_version));
  }
  try {
    return json.get<Report>();
  } catch (const std::exception& error) {
    throw UsageError(fmt::format("{} is a damaged report: {}", path, cause_of(error)));
  }
}

}  // namespace clrun
