// What a program is made from: source in its many forms, or the names of built-in kernels.
#include "core/util/text.h"
#include "suites/runtime/programs/building.h"

namespace clrun::runtime::programs {
namespace {

enum class Lengths { absent, zeros, exact, mixed };

// The source in pieces that end anywhere, even inside a word. One with a length is followed by text that is not code.
Program from_pieces(Test& t, const std::string& source, Lengths form) {
  std::vector<std::string> pieces;
  std::vector<size_t> lengths;
  for (size_t start = 0; start < source.size();) {
    std::string piece = source.substr(start, 1 + t.rng().below(12));
    start += piece.size();
    const bool has_length = form == Lengths::exact || (form == Lengths::mixed && pieces.size() % 2 == 0);
    lengths.push_back(has_length ? piece.size() : 0);
    pieces.push_back(has_length ? piece + "@ not code" : piece);
  }
  std::vector<const char*> texts(pieces.size());
  std::transform(pieces.begin(), pieces.end(), texts.begin(), [](const std::string& piece) { return piece.c_str(); });
  Program program = CL(clCreateProgramWithSource)(t.context(), texts.size(), texts.data(),
                                                  form == Lengths::absent ? nullptr : lengths.data());
  // The program has its own copy.
  for (std::string& piece : pieces) std::fill(piece.begin(), piece.end(), '@');
  return program;
}

void source_pieces(Test& t) {
  const std::string source = "int twice(int x) { return 2 * x; }\n" + value_kernel("twice(1234)");
  for (const Lengths form : {Lengths::absent, Lengths::zeros, Lengths::exact, Lengths::mixed}) {
    const auto scope =
        t.scope("lengths {}", std::array{"absent", "all 0", "all given", "0 or given"}[static_cast<int>(form)]);
    const Program program = from_pieces(t, source, form);
    info_of(t, program).expect_text(CLRUN_NAMED(CL_PROGRAM_SOURCE), source);
    if (form != Lengths::mixed && t.level() != Level::full) continue;
    build(t, program);
    expect_result(t, program, 2468);
  }
}

// As editors save it: CRLF, a continued line, UTF-8 in a comment, a very long line, and no newline at the end.
void source_text(Test& t) {
  const std::string source =
      "#define SUM 1 + \\\r\n  2\r\n// gr\xc3\xb6\xc3\x9f"
      "er\r\n\t/*" +
      std::string(70'000, '.') + "*/\r\nkernel void value(global int* out) { *out = SUM + 10 * __LINE__; }";
  expect_result(t, t.build(source), 53);
}

// A long run of statements, each of which changes the result.
void large_source(Test& t) {
  std::string source = "kernel void value(global int* out) {\n  uint x = get_global_id(0);\n";
  cl_uint expected = 0;
  for (const cl_uint salt : t.random<cl_uint>(t.by_level(500, 1000, 3000))) {
    source += fmt::format("  x = x * 3 ^ {}u;\n", salt);
    expected = expected * 3 ^ salt;
  }
  expect_result(t, t.build(source + "  *out = as_int(x);\n}\n"), static_cast<cl_int>(expected));
}

// Each kind of loop, with each kind of hint. The bound is not known until the kernel runs.
void unroll_hints(Test& t) {
  std::string body;
  cl_int loops = 0;
  for (const char* count : {"", "(1)", "(2)", "(10)"}) {
    for (const char* loop : {"for (; i < end; ++i) sum += i;", "while (i < end) sum += i++;",
                             "do sum += i++; while (i < end);", "for (; i < 13; ++i) sum += i;"}) {
      body += fmt::format("  i = 0;\n  __attribute__((opencl_unroll_hint{})) {}\n", count, loop);
      ++loops;
    }
  }
  const std::string source = fmt::format("int sums(int end) {{\n  int i, sum = 0;\n{}  return sum;\n}}\n", body) +
                             value_kernel("sums(13 + get_global_id(0))");
  expect_result(t, t.build(source, t.device().newest_language_option()), loops * (12 * 13 / 2));
}

void source_without_kernels(Test& t) {
  const Program program = t.build("int unused(int x) { return x; }\n");
  expect_kernel_names(t, program, {});
  auto count = poison<cl_uint>();
  CL(clCreateKernelsInProgram)(program, 0, nullptr, &count);
  t.expect_value("the number of kernels", count, 0);
}

void long_kernel_names(Test& t) {
  std::string source;
  std::vector<std::string> names;
  for (const size_t length : {1, 62, 63, 127, 128, 255, 256, 1024}) {
    source +=
        fmt::format("kernel void {}(global int* out) {{ *out = {}; }}\n", names.emplace_back(length, 'k'), length);
  }
  const Program program = t.build(source);
  expect_kernel_names(t, program, names);
  for (const std::string& name : names) {
    const auto scope = t.scope("a name of {} letters", name.size());
    const Kernel kernel = t.kernel(program, name);
    info_of(t, cl_kernel{kernel}).expect_text(CLRUN_NAMED(CL_KERNEL_FUNCTION_NAME), name);
    if (name.size() != 63 && name.size() != 1024) continue;
    const auto out = t.output<cl_int>(1);
    kernel.run({1}, out);
    t.expect_value<size_t>("the kernel's result", out.read()[0], name.size());
  }
}

bool has_built_in_kernels(const Device& device) {
  return device.version >= Version{1, 2} && !trim(device.info<std::string>(CL_DEVICE_BUILT_IN_KERNELS)).empty();
}

// What such a kernel does is its vendor's business, so it is made and asked about, and not run.
void built_in_kernels(Test& t) {
  for (const std::string& name : split(t.device().info<std::string>(CL_DEVICE_BUILT_IN_KERNELS), ';')) {
    const auto scope = t.scope("{}", name);
    const Program program = CL(clCreateProgramWithBuiltInKernels)(t.context(), 1, &t.device().id, name.c_str());
    const Kernel kernel = t.kernel(program, name);
    info_of(t, cl_kernel{kernel}).expect_text(CLRUN_NAMED(CL_KERNEL_FUNCTION_NAME), name);
    group_info(t, kernel, t.device().id).get<Triple>(CLRUN_NAMED(CL_KERNEL_GLOBAL_WORK_SIZE));
  }
}

CLRUN_TESTS {
  const std::string prefix = "runtime/programs/";
  const std::string from_source = api_spec("clCreateProgramWithSource");
  tests.add(prefix + "source/pieces", from_source, compiles(), source_pieces);
  tests.add(prefix + "source/text", from_source, compiles(1, Level::standard), source_text);
  tests.add(prefix + "source/large", from_source, compiles(2, Level::standard), large_source);
  TestOptions with_hints = compiles(1, Level::standard);
  with_hints.requirements.push_back(needs_language(2, 0));
  tests.add(prefix + "source/unroll_hints", c_spec("specifying-attribute-for-unrolling-loops"), with_hints,
            unroll_hints);
  tests.add(prefix + "source/no_kernels", from_source, compiles(1, Level::standard), source_without_kernels);
  tests.add(prefix + "source/long_names", api_spec("clCreateKernel"), compiles(2, Level::standard), long_kernel_names);
  tests.add(prefix + "built_in_kernels", api_spec("clCreateProgramWithBuiltInKernels"),
            {.requirements = {needs_claim(has_built_in_kernels, "built-in kernels")}}, built_in_kernels);
}

}  // namespace
}  // namespace clrun::runtime::programs
