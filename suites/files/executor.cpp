#include "suites/files/executor.h"

#include <exception>

#include "suites/files/format/values.h"
#include "suites/files/launch.h"
#include "suites/files/program.h"
#include "suites/files/verifier.h"

namespace clrun::files {
namespace {

// A refused build is kept like a program, or the runner would split the batch in search of a guilty test.
cl_program shared_program(Test& t, const Program& program) {
  struct Built {
    Handle<cl_program> program;
    std::exception_ptr refusal;
  };
  const Built& built = t.shared("program", [&] {
    try {
      return Built{build_file_program(t, program)};
    } catch (const BuildError&) {
      return Built{.refusal = std::current_exception()};
    } catch (const ClError&) {
      return Built{.refusal = std::current_exception()};
    }
  });
  if (built.refusal) std::rethrow_exception(built.refusal);
  return built.program;
}

KernelTest with_seeds(KernelTest test, Random& random) {
  for (Argument& argument : test.arguments) {
    RandomValues* values = argument.input ? std::get_if<RandomValues>(&argument.input->values) : nullptr;
    if (values != nullptr && !values->seed) values->seed = random.bits();
  }
  return test;
}

// Returns whether anything was checked.
bool check_output(Test& t, const KernelTest& test, size_t index, const Bytes& actual) {
  const Argument& argument = test.arguments[index];
  if (!argument.expected || allows_any_value(*argument.expected->type.scalar, argument.tolerance)) return false;
  const Array& expected = *argument.expected;
  const Differences wrong = compare(expected.type, actual, memory_of(expected), argument.tolerance);
  if (test.expect_failure) {
    t.expect(wrong.count > 0, "argument {} has the listed values, but expect_test_fail is set", index);
  } else {
    t.record(expected.lanes(), {wrong.count, fmt::format("argument {}{}", index, wrong.first)});
  }
  return true;
}

}  // namespace

void run_kernel_test(Test& t, const Program& program, const KernelTest& written) {
  const KernelTest test = with_seeds(written, t.rng());
  if (file_test_observer) file_test_observer({.program = program, .tests = {test}});
  const std::vector<Bytes> outputs = launch(t, shared_program(t, program), test);
  bool checked = false;
  for (size_t i = 0; i < outputs.size(); ++i) checked |= check_output(t, test, i, outputs[i]);
  if (checked) return;
  t.record(1, {});
  t.note("the kernel ran, but this test checks no output");
}

void run_build_test(Test& t, const Program& program) {
  if (file_test_observer) file_test_observer({.program = program});
  Handle<cl_program> made;
  try {
    made = build_file_program(t, program);
  } catch (const BuildError&) {
    if (!program.expect_build_failure) throw;
  } catch (const ClError& error) {
    if (!program.expect_build_failure || error.is_out_of_resources()) throw;
  }
  const bool built = made != nullptr;
  if (built && !program.expect_build_failure && !program.kernel.empty()) find_kernel(t, made, program.kernel);
  t.expect(built != program.expect_build_failure, "the program was built, but expect_build_fail is set");
  t.note(built ? "the program builds; the file has no [test], so no output was checked"
               : "the build failed, as expected");
}

}  // namespace clrun::files
