#include "suites/runtime/support/spirv.h"

#include <CL/cl_ext.h>

#include "suites/runtime/programs/building.h"

namespace clrun::runtime::programs {
namespace {

constexpr cl_int unspecialized_result = 60;
constexpr unsigned newest_minor_version = 6;

void check_module(Test& t, unsigned minor_version) {
  const Program program = program_from(t, kernel_module(t.device(), minor_version));
  build(t, program);
  expect_state(t, program, CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  expect_kernel_names(t, program, {"value"});
  expect_result(t, program, unspecialized_result);
}

void module_info(Test& t) {
  const Module module = kernel_module(t.device());
  const Program program = program_from(t, module);
  info_of(t, program).expect_list(CLRUN_NAMED(CL_PROGRAM_IL), module);
  build(t, program);
  const Kernel kernel = t.kernel(program, "value");
  t.expect_equal("CL_KERNEL_COMPILE_WORK_GROUP_SIZE",
                 group_info(t, kernel, t.device().id).get<Triple>(CLRUN_NAMED(CL_KERNEL_COMPILE_WORK_GROUP_SIZE)),
                 Triple{1, 1, 1});
  const std::string attributes = info_of(t, cl_kernel{kernel}).text(CLRUN_NAMED(CL_KERNEL_ATTRIBUTES));
  t.expect_or_warn(attributes.empty(), "CL_KERNEL_ATTRIBUTES is {} for a kernel that has no source", show(attributes));
}

void extension_call(Test& t) {
  const Module module = kernel_module(t.device());
  const Program program =
      CL_EXTENSION(t.device(), clCreateProgramWithILKHR)(t.context(), module.data(), module.size() * sizeof(uint32_t));
  build(t, program);
  expect_result(t, program, unspecialized_result);
}

// The last value counts, and any byte but 0 is true.
void specialization(Test& t) {
  const Program program = program_from(t, kernel_module(t.device()));
  for (const cl_uint number : {5, 111})
    CL(clSetProgramSpecializationConstant)(program, number_spec_id, sizeof number, &number);
  const cl_uchar flag = 2;
  CL(clSetProgramSpecializationConstant)(program, flag_spec_id, sizeof flag, &flag);
  build(t, program);
  expect_result(t, program, 1333);
}

void link_modules(Test& t) {
  const Program user = program_from(t, kernel_module(t.device(), 0, Helper::imported));
  const Program provider = program_from(t, helper_module(t.device()));
  compile(t, user);
  compile(t, provider);
  expect_result(t, linked(t, {user, provider}), unspecialized_result);
}

CLRUN_TESTS {
  const std::string prefix = "runtime/programs/spirv/";
  const std::string spec = api_spec("clCreateProgramWithIL");
  const auto options = [](unsigned minor_version, Level level, Requirement more = needs_version(1, 2)) {
    const Requirement is_listed = [minor_version](const Device& device) {
      return takes_spirv(device, minor_version) ? "" : fmt::format("SPIR-V 1.{}", minor_version);
    };
    return TestOptions{.from_level = level, .requirements = {is_listed, std::move(more)}, .cost = 0.3};
  };
  for (unsigned minor = 0; minor <= newest_minor_version; ++minor) {
    tests.add(fmt::format("{}1.{}", prefix, minor), spec, options(minor, minor == 0 ? Level::quick : Level::standard),
              [minor](Test& t) { check_module(t, minor); });
  }
  tests.add(prefix + "info", api_spec("program-info-table"), options(0, Level::quick, needs_version(2, 1)),
            module_info);
  tests.add(prefix + "extension", spec, options(0, Level::standard, needs("cl_khr_il_program")), extension_call);
  tests.add(prefix + "specialization", api_spec("clSetProgramSpecializationConstant"),
            options(0, Level::quick, needs_version(2, 2)), specialization);
  tests.add(prefix + "link", api_spec("clLinkProgram"), options(0, Level::standard), link_modules);
}

}  // namespace
}  // namespace clrun::runtime::programs
