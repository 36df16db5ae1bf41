#include "suites/language/twin.h"

#include "suites/language/launch.h"

namespace clrun::language::twins {
namespace {

std::vector<cl_uint> twin_input(Test& t, size_t items) {
  static constexpr cl_uint edges[] = {0, 1, 0x7f, 0x80, 0xffff, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff};
  return Test::generate<cl_uint>(16 * items + 128,
                                 [&](size_t) { return t.rng().below(6) == 0 ? t.rng().pick(edges) : t.rng().bits(); });
}

// The order of the items must not matter, or the kernel has a race.
std::vector<cl_uint> host_result(const Twin& twin, const Range& range, const std::vector<cl_uint>& in, cl_uint n) {
  const size_t items = range.global.product();
  const auto result = [&](bool last_item_first) {
    std::vector<cl_uint> out(items * twin.words, poison<cl_uint>());
    run_on_host(range, last_item_first, [&] { twin.on_host(out.data(), in.data(), items, n); });
    return out;
  };
  std::vector<cl_uint> out = result(false);
  if (out != result(true)) throw std::logic_error("the kernel has a race, which is a fault in clrun");
  return out;
}

// One group, and inputs that repeat, make a short stand-alone file.
KernelCase small_case(Test& t, const Kernel& kernel, const Twin& twin, const Sizes& group, cl_uint n) {
  constexpr size_t period = 7;
  const Range range = repeated(group, 1);
  const auto items = static_cast<cl_uint>(group.product());
  std::vector<cl_uint> in = twin_input(t, items);
  for (size_t i = period; i < in.size(); ++i) in[i] = in[i - period];
  auto* const program = CL(clGetKernelInfo).get<cl_program>(kernel, CL_KERNEL_PROGRAM);
  const auto value = [](cl_uint number) {
    return CaseArgument{CaseArgument::Kind::value, "uint", bytes_of(std::array{number})};
  };
  const std::vector<cl_uint> out = host_result(twin, range, in, n);
  return {
      .source = CL(clGetProgramInfo).get<std::string>(program, CL_PROGRAM_SOURCE),
      .kernel = CL(clGetKernelInfo).get<std::string>(kernel, CL_KERNEL_FUNCTION_NAME),
      .build_options = CL(clGetProgramBuildInfo).get<std::string>(program, t.device().id, CL_PROGRAM_BUILD_OPTIONS),
      .range = range,
      .arguments = {
          {.type = "uint", .input = bytes_of(std::vector(out.size(), poison<cl_uint>())), .expected = bytes_of(out)},
          {.type = "uint", .input = bytes_of(in)},
          value(items),
          value(n)}};
}

void check_twin(Test& t, const Kernel& kernel, const Twin& twin) {
  for (const Sizes& wanted : twin.groups.empty() ? usual_groups(t) : twin.groups) {
    const Sizes group = fitted(wanted, kernel, t.device());
    const Range range = repeated(group, twin.long_running ? 1 : 4);
    const size_t items = range.global.product();
    for (const cl_uint n : twin.n) {
      const auto scope = t.scope("{}, n = {}", describe(range), n);
      const std::vector<cl_uint> in = twin_input(t, items);
      const auto out = t.output<cl_uint>(items * twin.words);
      kernel.run(range, out, t.input(in), static_cast<cl_uint>(items), n);
      if (t.expect_equal("out", out, host_result(twin, range, in, n))) continue;
      t.offer_case([&] { return small_case(t, kernel, twin, group, n); });
    }
  }
}

}  // namespace

void add_twins(Registry& tests, const KernelFile& file, std::string_view anchor, const std::vector<Twin>& twins) {
  for (const Twin& twin : twins) {
    file.add(tests, {.name = std::string(twin.name),
                     .anchor = twin.anchor.empty() ? anchor : twin.anchor,
                     .requirements = {needs(twin.needs)},
                     .body = [twin](Test& t, const Kernel& kernel) { check_twin(t, kernel, twin); },
                     .from_level = twin.from_level,
                     .batch = std::string(twin.batch)});
  }
}

}  // namespace clrun::language::twins
