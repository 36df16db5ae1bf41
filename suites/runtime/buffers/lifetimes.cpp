// A buffer lives for as long as a reference, a sub-buffer or a command needs it, and no longer.
#include "suites/runtime/memory/bytes.h"
#include "suites/runtime/memory/destructors.h"

namespace clrun::runtime::buffers {
namespace {

using memory::Destructors;

Handle<cl_mem> buffer_holding(Test& t, memory::Bytes contents) {
  return CL(clCreateBuffer)(t.context(), CL_MEM_COPY_HOST_PTR, contents.size(), contents.data());
}

// On a queue of its own, since a driver may hold on to the last command of a queue.
void expect_holds(Test& t, cl_mem buffer, std::span<const uint8_t> expected) {
  const std::span actual = t.host_output<uint8_t>(expected.size());
  CL(clEnqueueReadBuffer)(t.new_queue(0), buffer, CL_TRUE, 0, actual.size(), actual.data(), 0, nullptr, nullptr);
  memory::expect_bytes(t, "the buffer", actual, expected);
}

bool expect_alive(Test& t, const Destructors& destructors, std::string_view reason) {
  return t.expect(destructors.called().empty(), "a buffer's destructor callback came while {}", reason);
}

CLRUN_TEST("runtime/buffers/lifetime/callbacks", api_spec("clSetMemObjectDestructorCallback")) {
  Destructors destructors;
  auto buffer = buffer_holding(t, memory::random_bytes(64, t.rng()));
  for (const char letter : {'a', 'b', 'c'}) destructors.watch(buffer, letter);
  expect_alive(t, destructors, "it had a reference");
  buffer = {};
  destructors.expect_eventually(t, "cba");
}

CLRUN_TEST("runtime/buffers/lifetime/retained", api_spec("clRetainMemObject")) {
  Destructors destructors;
  const memory::Bytes contents = memory::random_bytes(64, t.rng());
  cl_mem buffer = buffer_holding(t, contents).take();
  destructors.watch(buffer, 'a');
  constexpr int references = 300;  // more than a byte can count
  for (int i = 1; i < references; ++i) CL(clRetainMemObject)(buffer);
  for (int i = 1; i < references; ++i) {
    CL(clReleaseMemObject)(buffer);
    if (!expect_alive(t, destructors, "it had a reference")) return;
  }
  expect_holds(t, buffer, contents);
  CL(clReleaseMemObject)(buffer);
  destructors.expect_eventually(t, "a");
}

CLRUN_TEST("runtime/buffers/lifetime/parent", api_spec("clReleaseMemObject")) {
  Destructors of_parent;
  Destructors of_part;
  const cl_buffer_region region{t.device().base_alignment, 100};
  const memory::Bytes contents = memory::random_bytes(region.origin + region.size, t.rng());
  auto parent = buffer_holding(t, contents);
  auto part = CL(clCreateSubBuffer)(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  of_parent.watch(parent, 'p');
  of_part.watch(part, 's');
  parent = {};
  const auto in_its_place = buffer_holding(t, memory::random_bytes(contents.size(), t.rng()));
  expect_alive(t, of_parent, "it had a sub-buffer");
  expect_holds(t, part, std::span(contents).subspan(region.origin));
  part = {};
  of_part.expect_eventually(t, "s");
  of_parent.expect_eventually(t, "p");
}

// `enqueue` copies its source to its target, behind slow commands. The source is released at once, and its destructor
// callback reuses its host memory. A user event would hold the copy back for sure, but makes the release undefined.
void check_released_while_queued(Test& t,
                                 const std::function<void(cl_command_queue, cl_mem, cl_mem, cl_uint)>& enqueue) {
  Destructors destructors;
  const memory::Bytes contents = memory::random_bytes(256, t.rng());
  const std::span host = t.host_output<uint8_t>(contents.size());
  std::copy(contents.begin(), contents.end(), host.begin());
  const auto target = t.output<uint8_t>(contents.size());
  CL(clFinish)(t.queue());
  {
    const memory::Bytes ballast(std::min<size_t>(size_t{8} << 20, t.device().max_allocation));
    const auto slow = buffer_holding(t, ballast);
    const auto queue = t.new_queue(0);
    auto source = CL(clCreateBuffer)(t.context(), CL_MEM_USE_HOST_PTR, host.size(), host.data());
    destructors.watch(source, 'a', host);
    for (int i = 0; i < 8; ++i) {
      CL(clEnqueueWriteBuffer)(queue, slow, CL_FALSE, 0, ballast.size(), ballast.data(), 0, nullptr, nullptr);
    }
    enqueue(queue, source, target, contents.size());
    source = {};
    CL(clFinish)(queue);
  }
  memory::expect_bytes(t, "the copy of a released buffer", target.read(), contents);
  destructors.expect_eventually(t, "a");
}

CLRUN_TEST("runtime/buffers/lifetime/queued_copy", api_spec("clReleaseMemObject"), .batch = "released while queued",
           .own_process = true) {
  check_released_while_queued(t, [](cl_command_queue queue, cl_mem source, cl_mem target, cl_uint size) {
    CL(clEnqueueCopyBuffer)(queue, source, target, 0, 0, size, 0, nullptr, nullptr);
  });
}

CLRUN_TEST("runtime/buffers/lifetime/queued_kernel", api_spec("clReleaseMemObject"), .cost = 0.5,
           .batch = "released while queued", .own_process = true) {
  const auto program = t.build(kernel_source("runtime/buffers.cl"));
  check_released_while_queued(t, [&](cl_command_queue queue, cl_mem source, cl_mem target, cl_uint size) {
    const Kernel kernel = t.kernel(program, "transform");
    kernel.set_arguments(target, cl_uint2{}, source, cl_uint2{}, size, cl_uchar{0});
    const size_t group = kernel.largest_group(32);
    kernel.enqueue(queue, {round_up(size, group), group});
  });
}

}  // namespace
}  // namespace clrun::runtime::buffers
