#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/model/selector.h"
#include "core/report/baseline/text_form.h"
#include "core/util/errors.h"
#include "core/util/numbers.h"
#include "core/util/text.h"

namespace clrun {
namespace {

// What deqp-runner writes, beside clrun's own names.
constexpr std::array<std::pair<std::string_view, Status>, 7> other_status_names{{
    {"flake", Status::flaky},
    {"knownflake", Status::flaky},
    {"expectedfail", Status::fail},
    {"unexpectedpass", Status::pass},
    {"unexpectedimprovement(pass)", Status::pass},
    {"unexpectedimprovement(fail)", Status::fail},
    {"missing", Status::not_run},
}};

// Spreadsheets put cells in quotes.
std::string bare(std::string_view field) {
  field = trim(field);
  const bool quoted = field.size() >= 2 && field.starts_with('"') && field.ends_with('"');
  return std::string(quoted ? trim(field.substr(1, field.size() - 2)) : field);
}

std::string_view without_comment(std::string_view line) {
  return trim(line.starts_with('#') ? "" : line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
}

class BaselineParser {
 public:
  explicit BaselineParser(const std::string& path) : baseline_{path} {}

  Baseline parse(std::string_view text) {
    while (!text.empty()) {
      ++line_number_;
      const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
      text.remove_prefix(line.size());
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
      parse_line(without_comment(trim(line)));
    }
    fold_repeated_sections();
    return std::move(baseline_);
  }

 private:
  [[noreturn]] void refuse(std::string_view cause, std::string_view text) const {
    constexpr size_t longest_quotation = 80;
    throw UsageError(
        fmt::format("{}:{}: '{}' {}", baseline_.path, line_number_, text.substr(0, longest_quotation), cause));
  }

  template <class Number>
  Number number(std::string_view text) const {
    const std::optional<Number> value = parse_number<Number>(text);
    if (!value || !(*value >= Number{})) refuse("is not a number", text);
    return *value;
  }

  // A class that is opened again with lines alone adds to its devices, and is not another device.
  void fold_repeated_sections() {
    std::vector<KnownResults> devices;
    for (KnownResults& added : baseline_.devices) {
      const DeviceInfo& info = added.device;
      const bool is_bare = info.driver_version.empty() && info.host.empty() && !info.uuid && !info.pci_bus_id;
      bool folded = false;
      for (KnownResults& earlier : devices) {
        if (!is_bare || !added.tested.empty() || earlier.device.device_class != info.device_class) continue;
        for (const auto& [id, result] : added.by_id) earlier.by_id[id] = result;
        earlier.by_glob.insert(earlier.by_glob.begin(), added.by_glob.begin(), added.by_glob.end());
        folded = true;
      }
      if (!folded) devices.push_back(std::move(added));
    }
    baseline_.devices = std::move(devices);
  }

  KnownResults& section() {
    if (section_ == nullptr) open_section("*");
    return *section_;
  }

  void parse_line(std::string_view line) {
    std::vector<std::string> fields = split(line, ',');
    for (std::string& field : fields) field = bare(field);
    std::erase(fields, "");
    if (fields.empty()) return;
    const std::string& first = fields.front();
    if (first.starts_with('[') && first.ends_with(']')) return open_section(trim(first.substr(1, first.size() - 2)));
    if (const size_t equals = first.find('='); equals != std::string::npos) {
      // A value such as a driver's version may hold commas.
      const std::string value =
          fields.size() == 1 ? bare(first.substr(equals + 1)) : bare(line.substr(line.find('=') + 1));
      return set(lowercase(trim(first.substr(0, equals))), value);
    }
    if (fields.size() < 2) refuse("is not 'id,Status', with a comma between them", line);
    const bool is_heading = lowercase(fields[1]) == "status" && !contains(first, "/");
    if (!is_heading) add_result(fields);
  }

  void open_section(std::string_view name) {
    const std::string device_class = lowercase(name);
    if (name.empty() ||
        device_class.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-*?") != std::string::npos) {
      refuse("is not a device's class, such as portable-computing-language.cpu", name);
    }
    section_ = &(is_glob(device_class) ? baseline_.general : baseline_.devices).emplace_back();
    DeviceInfo& device = section_->device;
    device.device_class = device_class;
    // So that -d can tell whether it asks for this device.
    const std::vector<std::string> parts = split(device_class, '.');
    if (parts.size() > 1) device.type = from_name<DeviceType>(parts[1]).value_or(DeviceType::custom);
    device.name = join(split(device_class, '-'), " ");
  }

  void set(const std::string& key, const std::string& value) {
    if (key == "level") {
      baseline_.level = from_name<Level>(lowercase(value));
      if (!baseline_.level) refuse("is not quick, standard or full", value);
    } else if (key == "seed") {
      baseline_.seed = number<uint64_t>(value);
    } else if (key == "tested" || key == "untested") {
      for (std::string& selector : split(value, ' ')) {
        (key == "tested" ? section().tested : section().untested).push_back(std::move(selector));
      }
    } else if (key == "driver") {
      section().device.driver_version = value;
    } else if (key == "host") {
      section().device.host = value;
    } else if (key == "uuid" || key == "pci_bus_id") {
      (key == "uuid" ? section().device.uuid : section().device.pci_bus_id) = lowercase(value);
    } else {
      refuse("is not level, seed, tested, untested, driver, host, uuid or pci_bus_id", key);
    }
  }

  Status status_named(const std::string& word) const {
    const std::string name = lowercase(word);
    if (const auto status = from_name<Status>(name)) return *status;
    for (const auto& [other_name, status] : other_status_names) {
      if (other_name == name) return status;
    }
    refuse("is not Pass, Skip, Warn, Fail, Crash, Timeout or Flake", word);
  }

  void add_detail(Result& result, const std::string& field) const {
    const size_t equals = field.find('=');
    const std::string key = lowercase(trim(field.substr(0, equals)));
    const std::string value = bare(field.substr(equals + 1));
    if (key == "widths") {
      for (const std::string& width : split(value, ' ')) result.widths.push_back(number<unsigned>(width));
    } else if (key == "ulp") {
      result.accuracy = Accuracy{number<double>(value)};
    } else if (equals == std::string::npos) {
      result.seconds = number<double>(field);
    } else {
      refuse("is not widths= or ulp=", field);
    }
  }

  void add_result(const std::vector<std::string>& fields) {
    Result result{.id = fields[0], .status = status_named(fields[1])};
    for (size_t i = 2; i < fields.size(); ++i) add_detail(result, fields[i]);
    if (is_glob(result.id)) return section().by_glob.push_back(std::move(result));
    if (!is_valid_id(result.id)) refuse("is not a test id", result.id);
    const auto [listed, is_first] = section().by_id.emplace(result.id, result);
    if (!is_first && listed->second.status != result.status) refuse("is listed twice, with two statuses", result.id);
  }

  Baseline baseline_;
  KnownResults* section_ = nullptr;
  size_t line_number_ = 0;
};

}  // namespace

Baseline parse_baseline_text(const std::string& path, std::string_view text) {
  return BaselineParser(path).parse(text);
}

}  // namespace clrun
