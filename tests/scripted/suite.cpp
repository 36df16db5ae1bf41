// Tests that misbehave to order, for testing the runner. They need no more than the mock driver.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "core/testing/test.h"
#include "core/util/host.h"

namespace clrun {
namespace {

const std::string some_spec = api_spec("clFinish");

// True once for each name in the working folder.
bool first_time(const char* name) { return close(open(name, O_CREAT | O_EXCL | O_WRONLY, 0600)) == 0; }

[[noreturn]] void hang_in_a_call() {
  first_time("hanging");
  const WatchedCall call("clFinish");
  while (true) pause();
}

void pass(Test& t) { t.expect_value("one", 1, 1); }

bool batch_has(const Test& t, std::string_view name) {
  return std::any_of(t.batch().begin(), t.batch().end(),
                     [&](const TestCase* member) { return member->id.ends_with(name); });
}

CLRUN_TEST("status/pass", some_spec) { pass(t); }
CLRUN_TEST("status/fail", some_spec) { t.expect_equal("out", std::array{1, 7, 8}, std::array{1, 2, 3}); }
CLRUN_TEST("status/warn", some_spec) { t.expect_or_warn(false, "the wrong error code"); }
CLRUN_TEST("status/skip", some_spec, .requirements = {needs("cl_khr_fp16")}) { pass(t); }
CLRUN_TEST("status/checks_nothing", some_spec) {}
CLRUN_TEST("status/flaky", some_spec) { t.expect_value("the attempt", first_time("flaky") ? 1 : 2, 2); }
CLRUN_TEST("status/crash", some_spec) {
  const auto scope = t.scope("length {}", 7);
  std::abort();
}
CLRUN_TEST("status/hang", some_spec, .cost = 0.01) { hang_in_a_call(); }

CLRUN_TEST("status/frozen", some_spec) {
  const WatchedCall call("clFinish");
  std::raise(SIGSTOP);
}

CLRUN_TEST("status/garbage", some_spec) {
  dprintf(3, "not a message\n");
  pass(t);
}

CLRUN_TEST("status/slow", some_spec) {
  for (int i = 0; i < 15; ++i) {
    const WatchedCall call("clFinish");
    usleep(100'000);
  }
  pass(t);
}

// Each does what its variable in the environment says, so that one run can differ from the next.
CLRUN_TESTS {
  for (const char* name : {"A", "B", "C"}) {
    tests.add(fmt::format("steered/{}", name), some_spec, {}, [name](Test& t) {
      const std::string order = environment_variable(fmt::format("STEER_{}", name)).value_or("");
      if (order == "skip") Test::skip("cl_khr_fp16");
      if (order == "crash") std::abort();
      if (order == "refused") throw BuildError(CL_BUILD_PROGRAM_FAILURE, "error: no");
      if (order == "killed once" && first_time("killed")) std::raise(SIGKILL);
      if (order == "no memory") throw std::bad_alloc();
      if (order == "hang") hang_in_a_call();
      t.expect_or_warn(order != "warn", "the wrong error code");
      for (const unsigned width : {1, 2}) {
        const auto scope = t.width_scope(width);
        t.expect(order != "wider" && (width > 1 || !order.starts_with("fail")), "{}", order);
      }
      t.report_accuracy({order == "fail further" ? 9 : order == "fail" ? 4.5 : order == "closer" ? 0.5 : 1, 4, "1"});
    });
  }
}

// The first does harm that the second would be blamed for.
bool spoilt = false;
CLRUN_TEST("spoiling/cause", some_spec) {
  spoilt = true;
  t.fail("wrong");
}
CLRUN_TEST("spoiling/effect", some_spec) { t.expect(!spoilt, "wrong"); }

CLRUN_TEST(
    "soak/endless", some_spec, .soak = [](uint64_t round) {
      if (round > 10) first_time("soaked");
      return std::vector<std::string>{"status/pass"};
    }) {}

CLRUN_TEST("levels/standard_only", some_spec, .from_level = Level::standard) { pass(t); }
CLRUN_TEST("levels/any", some_spec) { pass(t); }
CLRUN_TEST("named/only", some_spec, .only_when_named = true) { pass(t); }

CLRUN_TESTS {
  const auto tell_process = [](Test& t) {
    pass(t);
    t.note(std::to_string(getpid()));
  };
  const auto tell_input = [](Test& t) {
    pass(t);
    t.note(std::to_string(t.rng().bits()));
  };
  for (const char name : {'a', 'b', 'c', 'd', 'e'}) {
    tests.add(fmt::format("process/{}", name), some_spec, {.own_process = name == 'c'}, tell_process);
    tests.add(fmt::format("failing/{}", name), some_spec, {}, [](Test& t) { t.fail(std::to_string(getpid())); });
    tests.add(fmt::format("inputs/{}", name), some_spec, {}, tell_input);
    tests.add(fmt::format("batch/one_guilty/{}", name), some_spec, {.batch = "one_guilty"}, [](Test& t) {
      t.shared("build", [&] { return batch_has(t, "/d") ? (std::abort(), 0) : 0; });
      pass(t);
    });
    tests.add(fmt::format("batch/bad_pair/{}", name), some_spec, {.batch = "bad_pair"}, [](Test& t) {
      t.shared("build",
               [&] { return batch_has(t, "/a") && batch_has(t, "/e") ? throw BuildError(-11, "error: clash") : 0; });
      pass(t);
    });
  }
  for (int i = 0; i < 5000; ++i) tests.add(fmt::format("many/{}", i), some_spec, {}, pass);
}

}  // namespace
}  // namespace clrun
