#include "core/report/json_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/model/json.h"
#include "core/model/selector.h"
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

// The library copies a value recursively.
bool nests_too_deeply(std::string_view text) {
  constexpr int deepest = 200;
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < text.size() && depth <= deepest; ++i) {
    if (text[i] == '"') in_string = !in_string;
    if (text[i] == '\\')
      ++i;
    else if (!in_string)
      depth += text[i] == '[' || text[i] == '{' ? 1 : text[i] == ']' || text[i] == '}' ? -1 : 0;
  }
  return depth > deepest;
}

Json parse_json(const std::string& path, const std::string& text) {
  if (trim(text).empty()) throw UsageError(path + " is empty");
  if (!trim(text).starts_with('{')) throw UsageError(path + " is not a clrun report: it is not a JSON object");
  if (nests_too_deeply(text)) throw UsageError(path + " is not a clrun report: it nests more than 200 deep");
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

// What the rest of the program takes for granted, and an edited file may lack.
void tidy(DeviceReport& device, const std::optional<Shards>& shards) {
  const auto by_id = [](const Result& a, const Result& b) { return a.id < b.id; };
  std::vector<Result>& results = device.results;
  if (!std::is_sorted(results.begin(), results.end(), by_id)) std::sort(results.begin(), results.end(), by_id);
  for (size_t i = 0; i < results.size(); ++i) {
    if (!is_valid_id(results[i].id)) throw std::invalid_argument("'" + results[i].id + "' is not a test id");
    if (i > 0 && results[i - 1].id == results[i].id) throw std::invalid_argument(results[i].id + " has two results");
  }
  for (const unsigned shard : device.shards) {
    if (!shards || shard == 0 || shard > shards->count || shards->count > most_shards) {
      throw std::invalid_argument(fmt::format("its run has no shard {}", shard));
    }
  }
}

}  // namespace

// A device at a time, since a fleet's whole tree would take ten times the memory of its text.
std::string report_json(const Report& report) {
  constexpr std::string_view opening = "\n \"devices\": [";
  const std::string outline = json_text(outline_of(report), 1);
  const size_t place = outline.find(opening) + opening.size();
  std::string text = outline.substr(0, place);
  for (const DeviceReport& device : report.devices) {
    text += &device == &report.devices.front() ? "\n" : ",\n";
    text += json_text(device, 1);
  }
  return text.append(outline, place).append("\n");
}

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
    auto report = json.get<Report>();
    for (DeviceReport& device : report.devices) tidy(device, report.run.shards);
    return report;
  } catch (const std::exception& error) {
    throw UsageError(fmt::format("{} is a damaged report: {}", path, cause_of(error)));
  }
}

}  // namespace clrun
