// The callbacks of a build, a compile and a link.
#include "suites/runtime/programs/building.h"
#include "suites/runtime/support/waiting.h"

namespace clrun::runtime::programs {
namespace {

// What a build, a compile or a link callback saw.
struct Notice {
  static Notice& make(const Device& device) { return *new Notice{device.id}; }

  static void CL_CALLBACK receive(cl_program program, void* data) {
    auto& notice = *static_cast<Notice*>(data);
    cl_build_status status = CL_BUILD_NONE;
    CL(clGetProgramBuildInfo).status(program, notice.device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, nullptr);
    notice.record.note(program, status);
  }

  void expect(Test& t, const char* call, cl_program program, cl_build_status status) const {
    const auto is_built = [&] {
      return CL(clGetProgramBuildInfo).get<cl_build_status>(program, device, CL_PROGRAM_BUILD_STATUS) !=
             CL_BUILD_IN_PROGRESS;
    };
    {
      // A compile is given the time of one, whichever thread or process does it.
      const WatchedCall watched(call);
      while (record.calls == 0 && !is_built()) let_driver_run();
    }
    if (!record.expect_one_call(t, fmt::format("the callback of {}", call), program)) return;
    t.expect_value(fmt::format("CL_PROGRAM_BUILD_STATUS in the callback of {}", call), record.status.load(), status);
  }

  cl_device_id device;
  CallRecord record;
  cl_int kernel_code = CL_SUCCESS;
};

void build_callback(Test& t) {
  const Program program = make_program(t.context(), value_kernel("3"));
  Notice& notice = Notice::make(t.device());
  const auto use_at_once = [](cl_program built, void* data) {
    static_cast<Notice*>(data)->kernel_code = CL(clCreateKernel).status(built, "value");
    Notice::receive(built, data);
  };
  CL(clBuildProgram)(program, 1, &t.device().id, "", +use_at_once, &notice);
  notice.expect(t, "clBuildProgram", program, CL_BUILD_SUCCESS);
  if (t.failed()) return;
  t.expect(notice.kernel_code == CL_SUCCESS, "clCreateKernel in the callback returned {}",
           error_name(notice.kernel_code));
  expect_result(t, program, 3);
}

void failed_build_callback(Test& t) {
  const Program program = make_program(t.context(), "#error planted\n");
  Notice& notice = Notice::make(t.device());
  const cl_int code = CL(clBuildProgram).status(program, 1, &t.device().id, "", Notice::receive, &notice);
  if (code != CL_SUCCESS && code != CL_BUILD_PROGRAM_FAILURE) throw ClError("clBuildProgram", code);
  notice.expect(t, "clBuildProgram", program, CL_BUILD_ERROR);
}

void link_callbacks(Test& t) {
  const Program object = make_program(t.context(), value_kernel("3"));
  Notice& compile_notice = Notice::make(t.device());
  CL(clCompileProgram)(object, 0, nullptr, nullptr, 0, nullptr, nullptr, Notice::receive, &compile_notice);
  compile_notice.expect(t, "clCompileProgram", object, CL_BUILD_SUCCESS);
  if (t.failed()) return;
  Notice& link_notice = Notice::make(t.device());
  const Program program =
      CL(clLinkProgram)(t.context(), 0, nullptr, nullptr, 1, object.address(), Notice::receive, &link_notice);
  link_notice.expect(t, "clLinkProgram", program, CL_BUILD_SUCCESS);
  if (!t.failed()) expect_result(t, program, 3);
}

CLRUN_TESTS {
  const std::string prefix = "runtime/programs/";
  const std::string building = api_spec("clBuildProgram");
  tests.add(prefix + "callbacks/build", building, compiles(), build_callback);
  tests.add(prefix + "callbacks/failed_build", building, compiles(), failed_build_callback);
  tests.add(prefix + "callbacks/link", api_spec("clLinkProgram"), links(1, Level::standard), link_callbacks);
}

}  // namespace
}  // namespace clrun::runtime::programs
