#include "core/testing/execute.h"

#include <unistd.h>

#include <new>
#include <system_error>

#include "core/testing/test.h"
#include "core/util/host.h"
#include "core/util/scratch.h"

namespace clrun {
namespace {

constexpr size_t longest_build_log = 8192;

void run_body(const TestCase& test_case, Test& test) {
  if (std::string missing = missing_for(test_case, test.device()); !missing.empty()) Test::skip(std::move(missing));
  test_case.body(test);
  test.free_memory();
}

void check_health(Test& t) {
  // Where the driver may be unable to compile, its cache must not answer for it.
  const cl_int number = scratch_folder_trouble().empty() ? 1 : getpid();
  const auto value = t.output<cl_int>(1);
  const auto program = t.build(fmt::format("kernel void store(global int* value) {{ *value = {}; }}", number));
  t.kernel(program, "store").run({1}, value);
  t.expect_value("the value", value.read()[0], number);
}

}  // namespace

std::string missing_for(const TestCase& test_case, const Device& device) {
  for (const Requirement& requirement : test_case.options.requirements) {
    if (std::string missing = requirement(device); !missing.empty()) return missing;
  }
  return {};
}

Outcome execute(const TestCase& test_case, Session& session, Batch& batch) {
  const double start = monotonic_seconds();
  forget_launches();
  publish_scope("");
  auto test = std::make_unique<Test>(test_case, session, batch);
  Outcome outcome;
  std::string missing;
  std::string host_error;  // such as a full disk, which is no fault of the device's
  std::string build_log;
  try {
    try {
      run_body(test_case, *test);
    } catch (const Skipped& skipped) {
      missing = skipped.missing;
      activity().in_shared_step = false;
      test->free_memory();
    } catch (const std::system_error& error) {
      host_error = error.what();
      activity().in_shared_step = false;
      test->free_memory();
    } catch (const BuildError& error) {
      test->fail(error.what());
      build_log = error.log.substr(0, longest_build_log);
      test->free_memory();
    }
  } catch (const Spoilt&) {
    outcome.poisoned = true;
  } catch (const std::exception& error) {
    const auto* refusal = dynamic_cast<const ClError*>(&error);
    const bool out_of_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    // A clean repeat forgives a lack of resources, but not a wrong value that came before it.
    outcome.out_of_resources =
        !test->failed() && (out_of_memory || (refusal != nullptr && refusal->is_out_of_resources()));
    outcome.starved = outcome.out_of_resources && (out_of_memory || refusal->code() == CL_DEVICE_NOT_AVAILABLE);
    test->fail(out_of_memory ? "the host ran out of memory" : error.what());
    outcome.poisoned = true;
  }
  outcome.in_shared_step = activity().in_shared_step.exchange(false);
  outcome.poisoned |= test->corrupted_memory();
  const bool skipped = !missing.empty() && !test->failed();
  outcome.result =
      skipped ? Result{.status = Status::skip, .message = "the device does not claim " + missing} : test->verdict();
  if (!host_error.empty() && !test->failed()) outcome.result = {.status = Status::not_run, .message = host_error};
  outcome.result.id = test_case.id;
  outcome.result.output = build_log;
  outcome.result.seconds = monotonic_seconds() - start;
  if (outcome.poisoned) {
    // Commands may still be using its memory, and the process is about to end.
    [[maybe_unused]] const Test* const abandoned = test.release();
  }
  return outcome;
}

const TestCase& health_check() {
  static const TestCase check{"health-check", "", {}, check_health};
  return check;
}

}  // namespace clrun
