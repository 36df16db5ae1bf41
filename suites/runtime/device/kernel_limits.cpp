// Tries the most arguments and the largest variable that the device claims, in kernels that are written to fit.
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::device {
namespace {

// For claims that are as good as endless.
constexpr size_t largest_struct = size_t{64} * 1024;
constexpr size_t largest_variable = size_t{16} * 1024 * 1024;

// No argument here is larger than this, and each kernel needs some beside those that are being counted.
constexpr size_t argument_size = 8;

size_t most_arguments(const Device& device) {
  const auto bytes = device.info<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE);
  return std::min<size_t>(bytes / argument_size, 255);
}

// A kernel with a list of arguments of one kind. Its first argument takes a value from each.
struct ArgumentList {
  const char* name;
  cl_device_info limit;   // 0 when only the size of all arguments limits them
  const char* parameter;  // here and in `statement`, {0} is the argument's number
  const char* statement;
  const char* last_parameter = nullptr;

  size_t count(const Device& device) const {
    const size_t room = most_arguments(device) - (last_parameter != nullptr ? 2 : 1);
    return limit == 0 ? room : std::min<size_t>(room, device.info<cl_uint>(limit));
  }

  std::string source(const Device& device) const {
    std::string parameters = "global uint* out";
    std::string body;
    for (size_t i = 0, end = count(device); i < end; ++i) {
      parameters += ",\n  " + fmt::format(fmt::runtime(parameter), i);
      body += "  " + fmt::format(fmt::runtime(statement), i) + ";\n";
    }
    if (last_parameter != nullptr) parameters += fmt::format(", {}", last_parameter);
    return fmt::format("kernel void {}({}) {{\n{}}}\n", name, parameters, body);
  }
};

constexpr ArgumentList many_values = {"value_arguments", 0, "uint2 a{0}", "out[{0}] = a{0}.x - a{0}.y"};
constexpr ArgumentList many_constants = {"constant_arguments", CL_DEVICE_MAX_CONSTANT_ARGS, "constant uint* a{0}",
                                         "out[{0}] = *a{0}"};
constexpr ArgumentList many_reads = {"read_image_arguments", CL_DEVICE_MAX_READ_IMAGE_ARGS, "read_only image2d_t a{0}",
                                     "out[{0}] = read_imageui(a{0}, (int2)(0)).x"};
constexpr ArgumentList many_writes = {"write_image_arguments", CL_DEVICE_MAX_WRITE_IMAGE_ARGS,
                                      "write_only image2d_t a{0}", "write_imageui(a{0}, (int2)(0), (uint4)(out[{0}]))"};
constexpr ArgumentList many_samplers = {"sampler_arguments", CL_DEVICE_MAX_SAMPLERS, "sampler_t a{0}",
                                        "out[{0}] = read_imageui(image, a{0}, (int2)(-1, 0)).x",
                                        "read_only image2d_t image"};

// What a test of an argument list starts with.
struct Launch {
  Launch(Test& t, const ArgumentList& list)
      : count(list.count(t.device())),
        scope(t.scope("{} arguments", count)),
        kernel(t.kernel(t.batch_program(), list.name)),
        expected(t.random<cl_uint>(count, 1, 255)) {}

  void run_and_check(Test& t) const {
    const auto out = t.output<cl_uint>(count);
    kernel.run({1}, out);
    t.expect_equal("out", out, expected);
  }

  size_t count;
  Checks::Scope scope;
  Kernel kernel;
  std::vector<cl_uint> expected;
};

constexpr Triple single_pixel = {1, 1, 1};

Memory image_of(Test& t, cl_uchar value, cl_mem_flags flags) {
  Memory image = make_image(t.device(), t.context(), CL_MEM_OBJECT_IMAGE2D, single_pixel, flags);
  const cl_uchar4 pixel = {{value, value, value, value}};
  CL(clEnqueueWriteImage)
  (t.queue(), image, CL_TRUE, no_offset.data(), single_pixel.data(), 0, 0, &pixel, 0, nullptr, nullptr);
  return image;
}

void pass_values(Test& t) {
  const Launch launch(t, many_values);
  for (size_t i = 0; i < launch.count; ++i) {
    const auto noise = t.rng().any<cl_uint>();
    launch.kernel.set_argument(i + 1, cl_uint2{{launch.expected[i] + noise, noise}});
  }
  launch.run_and_check(t);
}

void pass_constants(Test& t) {
  Launch launch(t, many_constants);
  std::vector<Memory> buffers;
  for (size_t i = 0; i < launch.count; ++i) {
    buffers.push_back(
        CL(clCreateBuffer)(t.context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof(cl_uint), &launch.expected[i]));
    launch.kernel.set_argument(i + 1, buffers.back());
  }
  launch.run_and_check(t);
}

void read_images(Test& t) {
  const Launch launch(t, many_reads);
  std::vector<Memory> inputs;
  for (size_t i = 0; i < launch.count; ++i) {
    launch.kernel.set_argument(i + 1, inputs.emplace_back(image_of(t, launch.expected[i], CL_MEM_READ_ONLY)));
  }
  launch.run_and_check(t);
}

void write_images(Test& t) {
  const Launch launch(t, many_writes);
  std::vector<Memory> outputs;
  for (size_t i = 0; i < launch.count; ++i) {
    launch.kernel.set_argument(i + 1, outputs.emplace_back(image_of(t, 0, CL_MEM_WRITE_ONLY)));
  }
  launch.kernel.run({1}, t.input(launch.expected));
  for (size_t i = 0; i < launch.count; ++i) {
    cl_uchar4 pixel{};
    CL(clEnqueueReadImage)
    (t.queue(), outputs[i], CL_TRUE, no_offset.data(), single_pixel.data(), 0, 0, &pixel, 0, nullptr, nullptr);
    t.expect_value<cl_uint>(fmt::format("the pixel of image {}", i), pixel.s[0], launch.expected[i]);
  }
}

// Each sampler gives the edge or the border for a place outside the image.
void pass_samplers(Test& t) {
  constexpr cl_uchar edge = 77;
  Launch launch(t, many_samplers);
  std::vector<Handle<cl_sampler>> samplers;
  for (size_t i = 0; i < launch.count; ++i) {
    const bool gives_edge = launch.expected[i] % 2 == 0;
    const cl_addressing_mode mode = gives_edge ? CL_ADDRESS_CLAMP_TO_EDGE : CL_ADDRESS_CLAMP;
    launch.kernel.set_argument(
        i + 1, samplers.emplace_back(CL(clCreateSampler)(t.context(), CL_FALSE, mode, CL_FILTER_NEAREST)));
    launch.expected[i] = gives_edge ? edge : 0;
  }
  const Memory image = image_of(t, edge, CL_MEM_READ_ONLY);
  launch.kernel.set_argument(launch.count + 1, image);
  launch.run_and_check(t);
}

size_t words_in_struct(const Device& device) {
  return (std::min(device.info<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE), largest_struct) - argument_size) /
         sizeof(cl_uint);
}

std::string struct_source(const Test& t) {
  return fmt::format(R"(typedef struct {{ uint words[{0}]; }} Large;
kernel void largest_argument(global uint* out, Large large) {{
  for (int i = 0; i < {0}; ++i) out[i] = large.words[i];
}})",
                     words_in_struct(t.device()));
}

CLRUN_TEST("runtime/device/limits/argument_size", api_spec("device-queries-table"), .batch = "argument limits",
           .source = struct_source) {
  const auto words = t.random<cl_uint>(words_in_struct(t.device()));
  const auto out = t.output<cl_uint>(words.size());
  const auto scope = t.scope("a struct of {} bytes", out.bytes());
  const Kernel kernel = t.kernel(t.batch_program(), "largest_argument");
  CL(clSetKernelArg)(kernel, 1, out.bytes(), words.data());
  kernel.run({1}, out);
  t.expect_equal("out", out, words);
}

CLRUN_TESTS {
  const auto add = [&](const ArgumentList& list, bool has_images, void (*body)(Test&)) {
    TestOptions options{
        .cost = 0.2, .batch = "argument limits", .source = [&list](const Test& t) { return list.source(t.device()); }};
    if (has_images) {
      options.from_level = Level::standard;
      options.requirements = {needs("__opencl_c_images"), needs_language(1, 2)};
    }
    tests.add(fmt::format("runtime/device/limits/{}", list.name), api_spec("device-queries-table"), options, body);
  };
  add(many_values, false, pass_values);
  add(many_constants, false, pass_constants);
  add(many_reads, true, read_images);
  add(many_writes, true, write_images);
  add(many_samplers, true, pass_samplers);
}

// A second launch finds what the first left at both ends.
CLRUN_TEST("runtime/device/limits/global_variable", api_spec("device-queries-table"),
           .requirements = {needs("__opencl_c_program_scope_global_variables")}, .cost = 0.3) {
  const size_t size = std::min(t.device().info<size_t>(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), largest_variable);
  const auto scope = t.scope("a variable of {} bytes", size);
  const Program program = t.build(R"(global uchar bytes[SIZE];
kernel void exchange(global uchar* values, global const uint* places) {
  const uchar old = bytes[places[get_global_id(0)]];
  bytes[places[get_global_id(0)]] = values[get_global_id(0)];
  values[get_global_id(0)] = old;
})",
                                  fmt::format("{} -D SIZE={}", t.device().newest_language_option(), size));
  const std::vector<cl_uchar> values = {17, 201};
  const auto places = t.input(std::vector<cl_uint>{0, static_cast<cl_uint>(size - 1)});
  const auto exchanged = t.buffer(values);
  const Kernel kernel = t.kernel(program, "exchange");
  kernel.run({2}, exchanged, places);
  t.expect_equal("the first contents", exchanged, std::vector<cl_uchar>{0, 0});
  kernel.run({2}, exchanged, places);
  t.expect_equal("the contents", exchanged, values);
  const auto total =
      build_info(t, program, t.device().id).get<size_t>(CLRUN_NAMED(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE));
  t.expect(total >= size, "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE is {}", total);
}

}  // namespace
}  // namespace clrun::runtime::device
