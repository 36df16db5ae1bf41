// Compiling and linking in separate steps, and taking each kind of binary out and in again.
#include "core/util/files.h"
#include "core/util/text.h"
#include "suites/runtime/programs/building.h"

namespace clrun::runtime::programs {
namespace {

constexpr cl_program_binary_type object_type = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
constexpr cl_program_binary_type library_type = CL_PROGRAM_BINARY_TYPE_LIBRARY;
constexpr cl_program_binary_type executable_type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;

// The two share a function, a struct, a table and a kernel. Each has its own `hidden`.
constexpr std::string_view user_source = R"(typedef struct { char small; int large; } Pair;
extern constant int table[3];
int sum(Pair pair);
kernel void store(global int* out, int value);
static int hidden(void) { return 4000; }
kernel void value(global int* out) {
  const Pair pair = {1, 20};
  store(out, sum(pair) + table[2] + hidden());
})";

constexpr std::string_view provider_source = R"(typedef struct { char small; int large; } Pair;
constant int table[3] = {100, 200, 300};
static int hidden(void) { return HIDDEN; }
int sum(Pair pair) { return pair.small + pair.large + hidden(); }
kernel void store(global int* out, int value) { *out = value; })";

constexpr const char* provider_options = "-D HIDDEN=50000";
constexpr cl_int linked_result = 54321;

// The tests of one batch compile these once.
cl_program user(Test& t) {
  return t.shared("user", [&] { return compiled(t, user_source); });
}
cl_program provider(Test& t) {
  return t.shared("provider", [&] { return compiled(t, provider_source, provider_options); });
}

void expect_linked(Test& t, cl_program program) {
  expect_state(t, program, CL_BUILD_SUCCESS, executable_type);
  expect_result(t, program, linked_result);
}

void link_objects(Test& t) {
  expect_state(t, provider(t), CL_BUILD_SUCCESS, object_type);
  expect_options(t, provider(t), provider_options);
  const Program program = linked(t, {user(t), provider(t)});
  expect_linked(t, program);
  expect_kernel_names(t, program, {"store", "value"});
  info_of(t, program).expect_list<cl_device_id>(CLRUN_NAMED(CL_PROGRAM_DEVICES), {t.device().id});
}

void link_library(Test& t) {
  const Program library = linked(t, {provider(t)}, "-create-library");
  expect_state(t, library, CL_BUILD_SUCCESS, library_type);
  expect_linked(t, linked(t, {library, user(t)}));
}

void library_options(Test& t) { expect_options(t, linked(t, {provider(t)}, "-create-library"), "-create-library"); }

// An object can be compiled again, and the next link takes the new one.
void compile_again(Test& t) {
  const Program object =
      make_program(t.context(), "#if VALUE == 1\nkernel void extra(void) {}\n#endif\n" + value_kernel("VALUE"));
  compile(t, object, "-D VALUE=1");
  const Program first = linked(t, {object});
  compile(t, object, "-D VALUE=2");
  const Program second = linked(t, {object});
  expect_kernel_names(t, first, {"extra", "value"});
  expect_kernel_names(t, second, {"value"});
  expect_result(t, first, 1);
  expect_result(t, second, 2);
}

// A library may leave a name open, and hold another library.
void link_libraries(Test& t) {
  const Program open = linked(t, {user(t)}, "-create-library");
  const Program whole = linked(t, {open, provider(t)}, "-create-library");
  expect_linked(t, linked(t, {whole}));
}

void link_options(Test& t) {
  const Program library = linked(t, {provider(t)}, "-create-library -enable-link-options");
  std::vector<std::string> options = {"-cl-denorms-are-zero", "-cl-no-signed-zeros", "-cl-unsafe-math-optimizations",
                                      "-cl-finite-math-only", "-cl-fast-relaxed-math"};
  if (t.device().version >= Version{2, 1}) options.emplace_back("-cl-no-subgroup-ifp");
  const std::vector<cl_program> inputs = {user(t), library};
  Program program;
  const auto link = [&](const std::string& given) {
    cl_int code = CL_SUCCESS;
    program = Program(
        CL(clLinkProgram).raw(t.context(), 0, nullptr, given.c_str(), 2, inputs.data(), nullptr, nullptr, &code));
    return code;
  };
  if (const cl_int code = link(join(options, " ")); code != CL_SUCCESS) return blame_options(t, code, options, link);
  expect_linked(t, program);
  expect_options(t, program, join(options, " "));
}

// The program that comes back holds the log. No valid program depends on that, so all of this is a warning.
void link_failure(Test& t) {
  cl_program object = user(t);
  cl_int code = CL_SUCCESS;
  const Program program(CL(clLinkProgram).raw(t.context(), 1, &t.device().id, "", 1, &object, nullptr, nullptr, &code));
  if (!t.expect_or_warn(code == CL_LINK_PROGRAM_FAILURE, "a link with undefined names returned {}", error_name(code)))
    return;
  if (!t.expect_or_warn(program != nullptr, "a failed link gave no program to read the log from")) return;
  const auto status = build_info(t, program, t.device().id).get<cl_build_status>(CLRUN_NAMED(CL_PROGRAM_BUILD_STATUS));
  t.expect_or_warn(status == CL_BUILD_ERROR, "CL_PROGRAM_BUILD_STATUS is {} after a failed link", status);
}

// A chain of calls through objects and libraries, which are released before the kernel runs.
void link_many(Test& t) {
  const int count = t.by_level(2, 4, 12);
  std::vector<Program> parts;
  for (int i = 0; i < count; ++i) {
    const std::string next = i + 1 < count ? fmt::format("step{}(x + {})", i + 1, i) : "x";
    Program object =
        compiled(t, fmt::format("int step{}(int x);\nint step{}(int x) {{ return {}; }}\n", i + 1, i, next));
    parts.push_back(i % 2 == 0 ? std::move(object) : linked(t, {object}, "-create-library"));
  }
  parts.push_back(compiled(t, "int step0(int x);\n" + value_kernel("step0(1000)")));
  const Program program = linked(t, {parts.begin(), parts.end()});
  parts.clear();
  expect_result(t, program, 1000 + (count - 1) * (count - 2) / 2);
}

void embedded_headers(Test& t) {
  const std::string source = "#include \"plain.h\"\n#include <folder/outer.h>\n" + value_kernel("PLAIN + inner()");
  const std::vector<Header> headers = {{"plain.h", "#define PLAIN 1\n"},
                                       {"folder/outer.h", "#include \"folder/inner.h\"\n"},
                                       {"folder/inner.h", "static int inner(void) { return 20; }\n"},
                                       {"unused.h", "#error never included\n"}};
  expect_result(t, linked(t, {compiled(t, source, "", headers)}), 21);
}

// An embedded header comes before a file, and before a later header of the same name.
void header_order(Test& t) {
  const TemporaryFolder folder;
  folder.write("both.h", "#define BOTH 2\n");
  folder.write("file.h", "#define FILED 300\n");
  const std::string source =
      "#include \"both.h\"\n#include \"twice.h\"\n#include \"file.h\"\n" + value_kernel("BOTH + TWICE + FILED");
  const std::vector<Header> headers = {
      {"both.h", "#define BOTH 1\n"}, {"twice.h", "#define TWICE 10\n"}, {"twice.h", "#define TWICE 20\n"}};
  expect_result(t, linked(t, {compiled(t, source, "-I " + folder.path(), headers)}), 311);
}

std::vector<unsigned char> binary_of(Test& t, cl_program program) {
  const auto sizes = info_of(t, program).list<size_t>(CLRUN_NAMED(CL_PROGRAM_BINARY_SIZES));
  if (sizes.size() != 1 || sizes[0] == 0)
    throw std::runtime_error("CL_PROGRAM_BINARY_SIZES gives no size for a built program");
  const auto room = t.host_output<unsigned char>(sizes[0]);
  unsigned char* place = room.data();
  size_t size = 0;
  CL(clGetProgramInfo)(program, CL_PROGRAM_BINARIES, sizeof place, &place, &size);
  t.expect_value("the size of CL_PROGRAM_BINARIES", size, sizeof place);
  return {room.begin(), room.end()};
}

Program reloaded(Test& t, cl_program program) {
  std::vector<unsigned char> binary = binary_of(t, program);
  const unsigned char* bytes = binary.data();
  const size_t size = binary.size();
  auto status = poison<cl_int>();
  Program loaded = CL(clCreateProgramWithBinary)(t.context(), 1, &t.device().id, &size, &bytes, &status);
  t.expect_value("binary_status", status, CL_SUCCESS);
  // The program has its own copy.
  std::fill(binary.begin(), binary.end(), poison_byte);
  return loaded;
}

// From a context that is gone, and then from the binary's own binary.
void executable_binary(Test& t) {
  Program program = build_program(make_context(t.device()), t.device().id, value_kernel("VALUE"), "-D VALUE=77");
  for (const char* options : {"-D VALUE=77", static_cast<const char*>(nullptr)}) {
    program = reloaded(t, program);
    CL(clBuildProgram)(program, 1, &t.device().id, options, nullptr, nullptr);
    expect_state(t, program, CL_BUILD_SUCCESS, executable_type);
    expect_kernel_names(t, program, {"value"});
    expect_result(t, program, 77);
  }
}

void check_reloaded_part(Test& t, cl_program part, cl_program_binary_type type) {
  const Program loaded = reloaded(t, part);
  build_info(t, loaded, t.device().id).expect<cl_program_binary_type>(CLRUN_NAMED(CL_PROGRAM_BINARY_TYPE), type);
  expect_linked(t, linked(t, {user(t), loaded}));
}

void object_binary(Test& t) { check_reloaded_part(t, provider(t), object_type); }

void library_binary(Test& t) { check_reloaded_part(t, linked(t, {provider(t)}, "-create-library"), library_type); }

void linked_binary(Test& t) {
  const Program program = reloaded(t, linked(t, {user(t), provider(t)}));
  build(t, program);
  expect_linked(t, program);
}

CLRUN_TESTS {
  const std::string prefix = "runtime/programs/";
  const std::string linking = api_spec("clLinkProgram");
  const std::string loading = api_spec("clCreateProgramWithBinary");
  const auto with_parts = [](Level level) {
    TestOptions options = links(1, level);
    options.batch = "linking";
    return options;
  };
  tests.add(prefix + "link/objects", linking, with_parts(Level::quick), link_objects);
  tests.add(prefix + "link/library", linking, with_parts(Level::quick), link_library);
  tests.add(prefix + "info/link_options", api_spec("program-build-info-table"), with_parts(Level::quick),
            library_options);
  tests.add(prefix + "link/compiled_again", api_spec("clCompileProgram"), links(2, Level::standard), compile_again);
  tests.add(prefix + "link/libraries", linking, with_parts(Level::standard), link_libraries);
  tests.add(prefix + "link/options", api_spec("linker-options"), with_parts(Level::standard), link_options);
  tests.add(prefix + "link/failure", linking, with_parts(Level::quick), link_failure);
  tests.add(prefix + "link/many", linking, links(4, Level::standard), link_many);
  tests.add(prefix + "headers/embedded", api_spec("clCompileProgram"), links(), embedded_headers);
  tests.add(prefix + "headers/order", api_spec("clCompileProgram"), links(1, Level::standard), header_order);
  tests.add(prefix + "binaries/executable", loading, compiles(2), executable_binary);
  tests.add(prefix + "binaries/object", loading, with_parts(Level::quick), object_binary);
  tests.add(prefix + "binaries/library", loading, with_parts(Level::standard), library_binary);
  tests.add(prefix + "binaries/linked", loading, with_parts(Level::standard), linked_binary);
}

}  // namespace
}  // namespace clrun::runtime::programs
