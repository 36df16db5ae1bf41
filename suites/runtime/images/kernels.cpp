#include "suites/runtime/images/kernels.h"

namespace clrun::runtime::images {
namespace {

constexpr std::array dialect_names = {"plain", "half", "read_write"};

// Several tests may ask for one kernel, and two shapes may have one type.
std::string instance_of(const std::string& file, const Shape& shape) {
  return fmt::format(R"(
#ifndef HAS_{0}_{1}
#define HAS_{0}_{1}
#define IMAGE {1}
#define AXES {2}
#define IS_ARRAY {3:d}
#define IS_DEPTH {4:d}
{5}
{6}
#undef IMAGE
#undef AXES
#undef IS_ARRAY
#undef IS_DEPTH
#endif
)",
                     file, shape.language_type, shape.axes, shape.is_array, shape.is_depth,
                     kernel_source("runtime/images/shape.cl"),
                     kernel_source(fmt::format("runtime/images/{}.cl", file)));
}

}  // namespace

TestOptions kernel_options(const Shape& shape, Dialect dialect, std::vector<std::string> files) {
  TestOptions options{.requirements = {shape.requirement()},
                      .cost = 0.5,
                      .batch = fmt::format("runtime/images/{}", dialect_names.at(static_cast<size_t>(dialect)))};
  // Each kernel is compiled anew for each type, and the other shapes have all that these have.
  if (shape.name == "1d" || (shape.is_array && shape.axes == 2)) options.from_level = Level::standard;
  if (dialect == Dialect::half) options.requirements.push_back(needs("cl_khr_fp16"));
  if (dialect == Dialect::read_write) options.requirements.push_back(needs("__opencl_c_read_write_images"));
  for (const std::string& file : files) {
    if (file == "store" || file == "update") {
      options.requirements.emplace_back([&shape](const Device& device) { return shape.missing_for_writes(device); });
    }
    if (file == "fetch") options.requirements.push_back(needs_language(1, 2));
  }
  options.source = [&shape, files = std::move(files)](const Test&) {
    std::string source;
    for (const std::string& file : files) source += instance_of(file, shape);
    return source;
  };
  return options;
}

Kernel image_kernel(Test& t, const Shape& shape, Dialect dialect, std::string_view name) {
  const std::string options = dialect == Dialect::half         ? "-DHALF"
                              : dialect == Dialect::read_write ? t.device().newest_language_option()
                                                               : "";
  return t.kernel(t.batch_program(kernel_source("runtime/images/prelude.cl"), options),
                  fmt::format("{}_{}", name, shape.language_type));
}

std::vector<Format> kernel_formats(Test& t, const Shape& shape, Dialect dialect, cl_mem_flags access) {
  std::vector<Format> formats = formats_of(t, shape, access);
  std::erase_if(formats, [&](const Format& format) {
    if (format.is_srgb() && access != CL_MEM_READ_ONLY && !t.device().has("cl_khr_srgb_image_writes")) return true;
    return dialect == Dialect::half && (format.is_integer() || format.is_srgb() || format.encoding == Encoding::single);
  });
  return formats;
}

Precision precision_of(const Test& t, Dialect dialect) {
  return {dialect == Dialect::half, t.device().embedded_profile};
}

cl_uint function_for(const Format& format) {
  return format.encoding == Encoding::signed_integer ? 1 : format.encoding == Encoding::unsigned_integer ? 2 : 0;
}

// Always the same group size, because some drivers compile a kernel again for each.
Range items_for(const Kernel& kernel, size_t count) {
  const size_t group = kernel.largest_group(16);
  return {round_up(count, group), group};
}

}  // namespace clrun::runtime::images
