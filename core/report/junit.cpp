#include "core/report/junit.h"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "core/model/selector.h"
#include "core/report/pairing.h"
#include "core/util/text.h"

namespace clrun {
namespace {

// XML has no way to write most control characters.
void set(pugi::xml_node node, const char* attribute, std::string_view text) {
  node.append_attribute(attribute) = printable(text).c_str();
}

void set_text(pugi::xml_node node, std::string_view lines) { node.text() = printable_lines(lines).c_str(); }

pugi::xml_node add_case(pugi::xml_node suite, std::string_view class_name, std::string_view name, double seconds) {
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "classname", class_name);
  set(test, "name", name);
  set(test, "time", fmt::format("{:.3f}", seconds));
  return test;
}

void add_problem(pugi::xml_node test, const char* element, std::string_view type, std::string_view message,
                 std::string_view lines) {
  const pugi::xml_node problem = test.append_child(element);
  set(problem, "type", type);
  set(problem, "message", message);
  set_text(problem, lines);
}

void add_result(pugi::xml_node suite, const std::string& package, const Result& result, bool strict) {
  pugi::xml_node test = add_case(suite, fmt::format("{}.{}", package, suite_of(result.id)), result.id, result.seconds);
  const std::string_view status = name_of(result.status);
  if (result.counts_against(strict) || result.status == Status::not_run) {
    std::string lines = result.message;
    if (result.baseline && !result.baseline->detail.empty()) lines += "\nbaseline: " + result.baseline->detail;
    if (!result.spec.empty()) lines += "\nspec:  " + result.spec;
    if (!result.rerun.empty()) lines += "\nrerun: " + result.rerun;
    const bool is_error =
        result.status == Status::crash || result.status == Status::timeout || result.status == Status::not_run;
    add_problem(test, is_error ? "error" : "failure", status, result.message, lines);
  } else if (result.status == Status::skip) {
    set(test.append_child("skipped"), "message", result.message);
  } else if (went_wrong(result.status)) {
    set(test.append_child("skipped"), "message", fmt::format("known {}: {}", status, result.message));
  } else if (result.status == Status::warn) {
    set_text(test.append_child("system-out"), "warn: " + result.message);
  }
  if (!result.output.empty()) set_text(test.append_child("system-err"), result.output);
}

void add_device(pugi::xml_node suite, const DeviceReport& each, const std::string& label, bool strict) {
  const DeviceInfo& device = each.device;
  set(suite, "name", fmt::format("{} {} ({})", label, device.name, device.driver_version));
  set(suite, "hostname", device.host);
  pugi::xml_node properties = suite.append_child("properties");
  for (const auto& [name, value] :
       {std::pair{"class", device.device_class}, {"driver_version", device.driver_version}}) {
    const pugi::xml_node property = properties.append_child("property");
    set(property, "name", name);
    set(property, "value", value);
  }
  // GitLab keeps one case for each class name and name, and Jenkins splits a class name at its dots.
  std::string package = device.device_class + "-" + label;
  std::replace_if(
      package.begin(), package.end(), [](char letter) { return letter == '.' || letter == ' ' || letter == ':'; }, '-');
  for (const Result& result : each.results) add_result(suite, package, result, strict);
}

// What is wrong with the run as a whole must show as a test, or a reporter would call the run green.
void add_findings(pugi::xml_node root, const Report& report) {
  std::vector<Finding> grave;
  std::copy_if(report.findings.begin(), report.findings.end(), std::back_inserter(grave),
               [](const Finding& finding) { return finding.severity >= Severity::missing; });
  if (grave.empty() && !report.run.complete) grave.push_back({Severity::untested, "the run is incomplete"});
  if (grave.empty()) return;
  const pugi::xml_node suite = root.append_child("testsuite");
  set(suite, "name", "clrun");
  for (const Finding& finding : grave) {
    add_problem(add_case(suite, "clrun.run", finding.cause, 0), "error", name_of(finding.severity), finding.cause,
                finding.cause + "\n" + finding.cure);
  }
}

struct CaseCounts {
  size_t tests = 0;
  size_t failures = 0;
  size_t errors = 0;
  size_t skipped = 0;
  double seconds = 0;

  void add(pugi::xml_node test) {
    ++tests;
    failures += test.child("failure").empty() ? 0 : 1;
    errors += test.child("error").empty() ? 0 : 1;
    skipped += test.child("skipped").empty() ? 0 : 1;
    seconds += test.attribute("time").as_double();
  }

  void write_to(pugi::xml_node node) const {
    node.append_attribute("tests") = tests;
    node.append_attribute("failures") = failures;
    node.append_attribute("errors") = errors;
    set(node, "time", fmt::format("{:.3f}", seconds));
  }
};

}  // namespace

std::string report_junit(const Report& report, bool strict) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set(declaration, "version", "1.0");
  set(declaration, "encoding", "UTF-8");
  pugi::xml_node root = document.append_child("testsuites");
  set(root, "name", "clrun");
  const std::vector<std::string> labels = short_labels(report);
  for (size_t i = 0; i < report.devices.size(); ++i) {
    add_device(root.append_child("testsuite"), report.devices[i], labels[i], strict);
  }
  add_findings(root, report);

  CaseCounts all;
  for (pugi::xml_node suite : root.children()) {
    CaseCounts counts;
    for (const pugi::xml_node test : suite.children("testcase")) {
      counts.add(test);
      all.add(test);
    }
    counts.write_to(suite);
    suite.append_attribute("skipped") = counts.skipped;
    set(suite, "timestamp", report.run.started.substr(0, report.run.started.find('Z')));
  }
  all.write_to(root);
  std::ostringstream text;
  document.save(text, " ");
  return text.str();
}

}  // namespace clrun
