// A kernel object: what it says of itself, the arguments that it holds, its clones and its lifetime.
#include "suites/runtime/support/objects.h"
#include "core/util/text.h"
#include "suites/runtime/events/gate.h"
#include "suites/runtime/kernels/program.h"
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/waiting.h"

namespace clrun::runtime::kernels {
namespace {

const std::string arguments_spec = api_spec("setting-kernel-arguments");
const Range one_item = {1, 1};

cl_program program_of(cl_kernel kernel) { return CL(clGetKernelInfo).get<cl_program>(kernel, CL_KERNEL_PROGRAM); }

void launch(Test& t, cl_kernel kernel) {
  const size_t one = 1;
  CL(clEnqueueNDRangeKernel)(t.queue(), kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr);
}

void set_number(cl_kernel kernel, cl_uint index, cl_uint value) {
  CL(clSetKernelArg)(kernel, index, sizeof value, &value);
}

void expect_store_sum(Test& t, cl_kernel kernel, cl_program program) {
  const Info info = info_of(t, kernel);
  info.expect_text(CLRUN_NAMED(CL_KERNEL_FUNCTION_NAME), "store_sum");
  info.expect<cl_uint>(CLRUN_NAMED(CL_KERNEL_NUM_ARGS), 4);
  info.expect<cl_context>(CLRUN_NAMED(CL_KERNEL_CONTEXT), t.context());
  info.expect<cl_program>(CLRUN_NAMED(CL_KERNEL_PROGRAM), program);
  check_reference_count(t, kernel, CLRUN_NAMED(CL_KERNEL_REFERENCE_COUNT), CL(clRetainKernel));
}

CLRUN_TEST("runtime/kernels/info/kernel", api_spec("kernel-info-table"), .batch = shared_batch) {
  const Kernel empty = shared_kernel(t, "no_arguments");
  info_of(t, cl_kernel{empty}).expect<cl_uint>(CLRUN_NAMED(CL_KERNEL_NUM_ARGS), 0);
  expect_store_sum(t, shared_kernel(t, "store_sum"), program_of(empty));
}

CLRUN_TEST("runtime/kernels/info/all_in_program", api_spec("clCreateKernelsInProgram"), .batch = shared_batch) {
  const auto names = split(
      "store_sum no_arguments find_nulls aliases local_areas local_table any_group required_group "
      "hinted_group hinted_type two_hints",
      ' ');
  cl_program program = program_of(shared_kernel(t, "store_sum"));
  cl_uint count = 0;
  CL(clCreateKernelsInProgram)(program, 0, nullptr, &count);
  if (!t.expect_value("the number of kernels", count, names.size())) return;
  const auto made = t.host_output<cl_kernel>(count + 1);
  CL(clCreateKernelsInProgram)(program, made.size(), made.data(), nullptr);
  std::vector<std::string> found;
  for (cl_kernel kernel : made.first(count)) {
    found.push_back(info_of(t, kernel).text(CLRUN_NAMED(CL_KERNEL_FUNCTION_NAME)));
    release(kernel);
  }
  expect_same_names(t, "the list of kernels", found, names);
}

// Drivers differ on the spaces inside an attribute, and on their order.
CLRUN_TEST("runtime/kernels/info/attributes", api_spec("kernel-info-table"), .requirements = {needs_version(1, 2)},
           .batch = shared_batch) {
  const auto check = [&](const char* name, const std::vector<std::string>& expected) {
    const Kernel kernel = shared_kernel(t, name);
    const std::string given = info_of(t, cl_kernel{kernel}).text(CLRUN_NAMED(CL_KERNEL_ATTRIBUTES));
    std::string rest = join(split(given, ' '), "");
    for (const std::string& attribute : expected) {
      const size_t place = rest.find(attribute);
      if (!t.expect(place != std::string::npos, "CL_KERNEL_ATTRIBUTES of {} is {}, which lacks {}", name, show(given),
                    attribute))
        return;
      rest.erase(place, attribute.size());
    }
    t.expect_or_warn(rest.empty(), "CL_KERNEL_ATTRIBUTES of {} also has {}", name, show(rest));
  };
  const Sizes group = required_group(t.device());
  check("any_group", {});
  check("required_group", {fmt::format("reqd_work_group_size({},{},1)", group[0], group[1])});
  check("hinted_group", {"work_group_size_hint(4,2,1)"});
  check("hinted_type", {"vec_type_hint(uint4)"});
  check("two_hints", {"vec_type_hint(float)", "work_group_size_hint(8,1,1)"});
}

// A launch takes the arguments as they are when it is enqueued, and they stay set until they are set again.
CLRUN_TEST("runtime/kernels/arguments/taken_at_enqueue", arguments_spec, .requirements = {needs_version(1, 1)},
           .batch = shared_batch) {
  const size_t launches = t.by_level(40, 400, 10'000);
  const std::array outputs = {t.output<cl_uint>(launches), t.output<cl_uint>(launches)};
  std::array expected = {std::vector(launches, poison<cl_uint>()), std::vector(launches, poison<cl_uint>())};
  // Two objects of one function share nothing.
  const std::array objects = {shared_kernel(t, "store_sum"), shared_kernel(t, "store_sum")};
  struct Held {
    size_t output = 0;
    std::array<cl_uint, 2> terms = {};
  };
  std::array<Held, 2> held;
  for (const Kernel& kernel : objects) kernel.set_arguments(outputs[0], cl_uint{0}, cl_uint{0}, cl_uint{0});
  events::Gate gate(t.context());
  for (cl_uint index = 0; index < launches; ++index) {
    const size_t which = t.rng().below(2);
    const Kernel& kernel = objects[which];
    Held& arguments = held[which];
    for (const cl_uint term : {1, 0}) {
      if (t.rng().below(2) == 0) kernel.set_argument(2 + term, arguments.terms[term] = t.rng().below(1000));
    }
    kernel.set_argument(1, index);
    if (t.rng().below(4) == 0) kernel.set_argument(0, outputs[arguments.output ^= 1]);
    kernel.enqueue(t.queue(), one_item, {gate});
    expected[arguments.output][index] = arguments.terms[0] + 1000 * arguments.terms[1];
  }
  gate.open();
  for (const size_t i : {0, 1}) t.expect_equal("sums", outputs[i], expected[i]);
}

CLRUN_TEST("runtime/kernels/arguments/null_buffers", arguments_spec, .batch = shared_batch) {
  const Kernel kernel = shared_kernel(t, "find_nulls");
  const auto input = t.input(std::vector<cl_int>{42});
  cl_mem null_buffer = nullptr;
  const auto check = [&](const char* how, const cl_mem* value) {
    const auto scope = t.scope("{}", how);
    const auto out = t.output<cl_int>(2);
    for (const cl_uint index : {1, 2}) CL(clSetKernelArg)(kernel, index, sizeof(cl_mem), value);
    kernel.run(one_item, out);
    t.expect_equal("out", out, [&](size_t) { return value == nullptr || *value == nullptr ? -1 : 42; });
  };
  cl_mem buffer = input;
  check("a null arg_value", nullptr);
  check("a buffer", &buffer);
  check("a null buffer in place of a buffer", &null_buffer);
}

CLRUN_TEST("runtime/kernels/arguments/one_buffer_twice", arguments_spec, .batch = shared_batch) {
  const auto values = t.output<cl_int>(2);
  shared_kernel(t, "aliases").run(one_item, values, values);
  t.expect_equal("values", values, std::array{2, 2});
}

void check_local_areas(Test& t, cl_uint count) {
  const auto scope = t.scope("{} elements in each area", count);
  const auto out = t.output<cl_uint>(6);
  shared_kernel(t, "local_areas")
      .run(one_item, out, LocalMemory{count}, LocalMemory{count * sizeof(cl_uint16)},
           LocalMemory{count * sizeof(cl_ushort)}, count);
  t.expect_equal("the four sums and two misalignments", out,
                 std::array<cl_uint, 6>{count, 4 * count, 3 * count, 4 * count, 0, 0});
}

CLRUN_TEST("runtime/kernels/arguments/local", arguments_spec, .batch = shared_batch) {
  for (const cl_uint count : {1, 7, 3}) check_local_areas(t, count);
}

CLRUN_TEST("runtime/kernels/arguments/empty_local", arguments_spec, .requirements = {needs_version(3, 1)},
           .batch = shared_batch) {
  check_local_areas(t, 0);
}

// Otherwise a program could never know when the memory behind a buffer is its own again.
CLRUN_TEST("runtime/kernels/arguments/not_retained", arguments_spec, .requirements = {needs_version(1, 1)},
           .batch = shared_batch) {
  const Kernel kernel = shared_kernel(t, "store_sum");
  Memory buffer = make_buffer(t.context(), 64);
  const void* identity = buffer.get();
  CallRecord& record = CallRecord::make();
  CL(clSetMemObjectDestructorCallback)
  (
      buffer, +[](cl_mem ended, void* data) { static_cast<CallRecord*>(data)->note(ended); }, &record);
  kernel.set_argument(0, buffer);
  buffer = {};
  record.expect_one_call(t, "the destructor callback of a released buffer that is a kernel's argument", identity);
}

CLRUN_TEST("runtime/kernels/clone/arguments", api_spec("clCloneKernel"), .requirements = {needs_version(2, 1)},
           .batch = shared_batch) {
  const auto out = t.output<cl_uint>(4);
  std::optional<Kernel> original = shared_kernel(t, "store_sum");
  const Handle<cl_kernel> blank = CL(clCloneKernel)(*original);
  original->set_arguments(out, cl_uint{0}, cl_uint{1}, cl_uint{2});
  const Handle<cl_kernel> clone = CL(clCloneKernel)(*original);
  expect_store_sum(t, clone, program_of(*original));
  set_number(clone, 1, 1);
  set_number(*original, 2, 5);
  const Handle<cl_kernel> second_clone = CL(clCloneKernel)(clone);
  set_number(second_clone, 1, 2);
  set_number(second_clone, 3, 7);
  launch(t, *original);
  original.reset();
  launch(t, clone);
  launch(t, second_clone);
  cl_mem buffer = out;
  CL(clSetKernelArg)(blank, 0, sizeof buffer, &buffer);
  for (const cl_uint index : {1, 2, 3}) set_number(blank, index, 3);
  launch(t, blank);
  t.expect_equal("the sums of the original, its clone, the clone's clone and a blank clone", out,
                 std::array<cl_uint, 4>{2005, 2001, 7001, 3003});
}

CLRUN_TEST("runtime/kernels/clone/local", api_spec("clCloneKernel"), .requirements = {needs_version(2, 1)},
           .batch = shared_batch) {
  const auto out = t.output<cl_uint>(6);
  const Kernel original = shared_kernel(t, "local_areas");
  original.set_arguments(out, LocalMemory{5}, LocalMemory{5 * sizeof(cl_uint16)}, LocalMemory{5 * sizeof(cl_ushort)},
                         cl_uint{5});
  launch(t, CL(clCloneKernel)(original));
  t.expect_equal("the four sums and two misalignments", out, std::array<cl_uint, 6>{5, 20, 15, 20, 0, 0});
}

CLRUN_TEST("runtime/kernels/clone/svm", api_spec("clCloneKernel"),
           .requirements = {needs_version(2, 1), needs_claim(has_svm, "shared virtual memory")},
           .batch = shared_batch) {
  auto* words = static_cast<cl_uint*>(CL(clSVMAlloc).raw(t.context(), CL_MEM_READ_WRITE, 2 * sizeof(cl_uint), 0));
  const Kernel original = shared_kernel(t, "store_sum");
  CL(clSetKernelArgSVMPointer)(original, 0, words + 1);
  CL(clSetKernelExecInfo)(original, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof words, &words);
  for (const cl_uint index : {1, 2, 3}) set_number(original, index, index - 1);
  launch(t, CL(clCloneKernel)(original));
  cl_uint sum = 0;
  CL(clEnqueueSVMMemcpy)(t.queue(), CL_TRUE, &sum, words + 1, sizeof sum, 0, nullptr, nullptr);
  CL(clSVMFree).raw(t.context(), words);
  t.expect_value("the clone's sum", sum, 2001);
}

// A kernel keeps its program, and a launch its kernel and its buffers.
CLRUN_TEST("runtime/kernels/lifetime", api_spec("clReleaseKernel"), .cost = 0.3) {
  const auto values = t.random<cl_uint>(20'000);
  const auto copy = t.output<cl_uint>(values.size());
  {
    const Kernel kernel = t.kernel(t.build(kernel_source("runtime/commands.cl")), "copy_words");
    const Memory from = make_buffer(t.context(), copy.bytes());
    write_bytes(t.queue(), from, 0, copy.bytes(), values.data());
    kernel.run({4, 1}, copy, from, static_cast<cl_uint>(values.size()));
  }
  t.expect_equal("copy", copy, values);
}

}  // namespace
}  // namespace clrun::runtime::kernels
