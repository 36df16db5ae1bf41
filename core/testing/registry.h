#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/settings.h"

namespace clrun {

class Test;
struct Device;

// Names what the device lacks, or returns nothing when it has what the test needs.
using Requirement = std::function<std::string(const Device&)>;

// Extensions, OpenCL C features ("__opencl_c_images") and scalar types ("double"), with spaces between.
Requirement needs(std::string_view claims);
Requirement needs_version(unsigned major, unsigned minor);
Requirement needs_language(unsigned major, unsigned minor);

// Runs a test alone and says whether it goes wrong as the one being shrunk did. No answer means that it is time to
// stop.
using Trial = std::function<std::optional<bool>(const std::string& id)>;

struct TestOptions {
  Level from_level = Level::quick;  // below this it runs only when a selector asks for nothing else
  std::vector<Requirement> requirements;
  double cost = 0.1;  // rough seconds at `standard` on a small CPU; orders the plan and feeds the estimate

  // Tests that name the same batch run together in one worker, and can share work: see Test::shared.
  std::string batch;
  std::function<std::string(const Test&)> source;  // this test's part of Test::batch_program

  // Called in the main process once the test has gone wrong, to try ever smaller tests in its place.
  std::function<void(const RunSettings&, const Trial&)> shrink;
  // In place of a body: the batch to run in each round, for as long as --duration lasts.
  std::function<std::vector<std::string>(uint64_t round)> soak;

  bool exclusive = false;               // measures time or takes much memory, so it has its device to itself
  bool on_all_devices_at_once = false;  // after all else, and whatever --jobs is
  bool own_process = false;             // may poison its context or its process
  bool only_when_named = false;

  std::string file;  // the kernel test file that it comes from, as the user named it
};

struct TestCase {
  std::string id;
  std::string spec;
  TestOptions options;
  std::function<void(Test&)> body;
};

class Registry {
 public:
  // Throws std::logic_error for an id that is malformed or taken.
  void add(std::string id, std::string spec, TestOptions options, std::function<void(Test&)> body);

  // Tests that are too many to list, and are made when their whole id is asked for. `make` declines other ids.
  using Maker = std::function<std::optional<TestCase>(const std::string& id)>;
  void add_unlisted(Maker make) { makers_.push_back(std::move(make)); }

  // Null when there is no such test, listed or not.
  const TestCase* find(const std::string& id) const;
  const TestCase& at(const std::string& id) const;
  const std::map<std::string, TestCase>& tests() const { return tests_; }

 private:
  std::map<std::string, TestCase> tests_;
  std::vector<Maker> makers_;
  mutable std::map<std::string, TestCase> made_;
};

// Every test that is linked into the program.
Registry& registry();

// What CLRUN_TESTS calls. Tests are added on first use, so that commands that need none start at once.
bool register_tests(void (*add_tests)(Registry&));

// Links into the OpenCL API and OpenCL C specifications. The anchor of a function is its name.
std::string api_spec(std::string_view anchor);
std::string c_spec(std::string_view anchor);

}  // namespace clrun

#define CLRUN_JOIN_EXPANDED(a, b) a##b
#define CLRUN_JOIN(a, b) CLRUN_JOIN_EXPANDED(a, b)

// Adds tests from a table or a loop: CLRUN_TESTS { for (...) tests.add(id, spec, {}, [](Test& t) { ... }); }
#define CLRUN_TESTS CLRUN_TESTS_NAMED(CLRUN_JOIN(add_tests_, __COUNTER__))
#define CLRUN_TESTS_NAMED(name)                                                                     \
  static void name(::clrun::Registry& tests);                                                       \
  [[maybe_unused]] static const bool CLRUN_JOIN(name, _registered) = ::clrun::register_tests(name); \
  static void name(::clrun::Registry& tests)

// One test: CLRUN_TEST(id, spec, .option = value, ...) { body, which uses `t` }
#define CLRUN_TEST(id, spec, ...) CLRUN_TEST_NAMED(CLRUN_JOIN(test_body_, __COUNTER__), id, spec, __VA_ARGS__)
#define CLRUN_TEST_NAMED(name, id, spec, ...)               \
  static void name(::clrun::Test& t);                       \
  CLRUN_TESTS { tests.add(id, spec, {__VA_ARGS__}, name); } \
  static void name([[maybe_unused]] ::clrun::Test& t)
