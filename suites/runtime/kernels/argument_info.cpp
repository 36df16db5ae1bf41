// What -cl-kernel-arg-info keeps of each kind of parameter.
#include "core/util/text.h"
#include "suites/runtime/programs/building.h"

namespace clrun::runtime::kernels {
namespace {

struct Parameter {
  std::string declaration;  // without its name
  std::string type_name;
  cl_kernel_arg_address_qualifier address = CL_KERNEL_ARG_ADDRESS_PRIVATE;
  cl_kernel_arg_type_qualifier qualifiers = CL_KERNEL_ARG_TYPE_NONE;
  cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
};
using Parameters = std::vector<Parameter>;

constexpr cl_kernel_arg_address_qualifier in_global = CL_KERNEL_ARG_ADDRESS_GLOBAL;

constexpr std::string_view type_declarations = R"(struct Tagged { int a; };
typedef struct { int a; } Named;
union Either { int a; float b; };
enum Choice { yes, no };
typedef uint Count;
)";

Parameters value_parameters() {
  Parameters parameters = {{"unsigned char", "uchar"}, {"unsigned short", "ushort"}, {"unsigned int", "uint"},
                           {"const int", "int"},       {"volatile float", "float"},  {"private short", "short"}};
  for (const char* type : {"char", "uchar2", "short3", "ushort4", "int8", "uint", "float16", "Count", "Named",
                           "struct Tagged", "union Either", "enum Choice"}) {
    parameters.push_back({type, type});
  }
  return parameters;
}

Parameters pointer_parameters() {
  Parameters parameters;
  const auto add_space = [&](const char* space, cl_kernel_arg_address_qualifier address, cl_bitfield implied) {
    for (const cl_bitfield qualifiers : {0, 1, 2, 3, 4, 5, 6, 7}) {
      const auto word = [&](cl_bitfield bit, const char* text) { return (qualifiers & bit) != 0 ? text : ""; };
      // A kernel need take no more than four constant pointers.
      if (implied != 0 && (qualifiers & CL_KERNEL_ARG_TYPE_VOLATILE) != 0) continue;
      parameters.push_back(
          {fmt::format("{} {}{}int*{}", space, word(CL_KERNEL_ARG_TYPE_CONST, "const "),
                       word(CL_KERNEL_ARG_TYPE_VOLATILE, "volatile "), word(CL_KERNEL_ARG_TYPE_RESTRICT, " restrict")),
           "int*", address, qualifiers | implied});
    }
  };
  add_space("global", in_global, 0);
  add_space("local", CL_KERNEL_ARG_ADDRESS_LOCAL, 0);
  add_space("constant", CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_TYPE_CONST);
  parameters.insert(parameters.end(), {{"global int* const", "int*", in_global},
                                       {"global int* volatile", "int*", in_global},
                                       {"global unsigned   int  *", "uint*", in_global},
                                       {"global void*", "void*", in_global},
                                       {"global half*", "half*", in_global},
                                       {"global float4 *", "float4*", in_global},
                                       {"global Named*", "Named*", in_global},
                                       {"global struct Tagged*", "struct Tagged*", in_global}});
  return parameters;
}

Parameters image_parameters() {
  Parameters parameters = {{"sampler_t", "sampler_t"},
                           {"image2d_t", "image2d_t", in_global, 0, CL_KERNEL_ARG_ACCESS_READ_ONLY},
                           {"write_only image2d_t", "image2d_t", in_global, 0, CL_KERNEL_ARG_ACCESS_WRITE_ONLY}};
  for (const std::string type : {"image1d_t", "image1d_buffer_t", "image1d_array_t", "image2d_array_t", "image3d_t"}) {
    parameters.push_back({"read_only " + type, type, in_global, 0, CL_KERNEL_ARG_ACCESS_READ_ONLY});
  }
  return parameters;
}

Parameters read_write_parameters() {
  return {{"read_write image2d_t", "image2d_t", in_global, 0, CL_KERNEL_ARG_ACCESS_READ_WRITE}};
}

Parameters pipe_parameters() {
  return {{"read_only pipe int", "int", in_global, CL_KERNEL_ARG_TYPE_PIPE, CL_KERNEL_ARG_ACCESS_READ_ONLY},
          {"write_only pipe float4", "float4", in_global, CL_KERNEL_ARG_TYPE_PIPE, CL_KERNEL_ARG_ACCESS_WRITE_ONLY}};
}

std::string declare(std::string_view name, const Parameters& parameters) {
  std::vector<std::string> declarations;
  for (const Parameter& parameter : parameters)
    declarations.push_back(fmt::format("{} name{}", parameter.declaration, declarations.size()));
  return fmt::format("kernel void take_{}({}) {{}}\n", name, join(declarations, ",\n  "));
}

void check_parameters(Test& t, cl_program program, std::string_view name, const Parameters& parameters) {
  const Kernel kernel = t.kernel(program, fmt::format("take_{}", name));
  for (cl_uint i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    const auto scope = t.scope("{}", parameter.declaration);
    const Info info = argument_info(t, kernel, i);
    info.expect_text(CLRUN_NAMED(CL_KERNEL_ARG_NAME), fmt::format("name{}", i));
    info.expect<cl_uint>(CLRUN_NAMED(CL_KERNEL_ARG_ACCESS_QUALIFIER), parameter.access);
    info.expect<cl_bitfield>(CLRUN_NAMED(CL_KERNEL_ARG_TYPE_QUALIFIER), parameter.qualifiers);
    // The text does not say whether the space after "struct" goes with the other white space.
    const std::string type_name = info.text(CLRUN_NAMED(CL_KERNEL_ARG_TYPE_NAME));
    t.expect(type_name == parameter.type_name || type_name == join(split(parameter.type_name, ' '), ""),
             "CL_KERNEL_ARG_TYPE_NAME is {}, expected {}", show(type_name), show(parameter.type_name));
    // An image or a pipe lies in global memory, but is declared with no address space, which the text calls private.
    const auto address = info.get<cl_uint>(CLRUN_NAMED(CL_KERNEL_ARG_ADDRESS_QUALIFIER));
    if (parameter.access == CL_KERNEL_ARG_ACCESS_NONE || address != CL_KERNEL_ARG_ADDRESS_PRIVATE) {
      t.expect_value("CL_KERNEL_ARG_ADDRESS_QUALIFIER", address, parameter.address);
    }
  }
}

CLRUN_TESTS {
  const auto add = [&](const char* name, Parameters (*parameters)(), const char* claims) {
    tests.add(fmt::format("runtime/kernels/argument_info/{}", name), api_spec("kernel-argument-info-table"),
              {.requirements = {needs_version(1, 2), needs(claims)},
               .cost = 0.03,
               .batch = "argument info",
               .source = [=](const Test&) { return declare(name, parameters()); }},
              [=](Test& t) {
                const std::string options = "-cl-kernel-arg-info " + t.device().newest_language_option();
                check_parameters(t, t.batch_program(type_declarations, options), name, parameters());
              });
  };
  add("values", value_parameters, "");
  add("pointers", pointer_parameters, "");
  add("images", image_parameters, "__opencl_c_images");
  add("read_write_images", read_write_parameters, "__opencl_c_read_write_images");
  add("pipes", pipe_parameters, "__opencl_c_pipes");
}

// The text promises this for clCompileProgram, but also only for a program made from source, which a linked one is not.
CLRUN_TEST("runtime/kernels/argument_info/after_link", api_spec("clGetKernelArgInfo"), .from_level = Level::standard,
           .requirements = {needs_claim(has_linker, "a linker")}, .cost = 0.1) {
  const Parameters parameters = {{"global const float*", "float*", in_global, CL_KERNEL_ARG_TYPE_CONST},
                                 {"uint2", "uint2"}};
  const Program object = programs::compiled(t, declare("linked", parameters), "-cl-kernel-arg-info");
  const Program program = programs::linked(t, {object});
  const cl_int code = argument_info(t, t.kernel(program, "take_linked"), 0).status(CL_KERNEL_ARG_NAME);
  if (t.expect_or_warn(code != CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "the link lost what -cl-kernel-arg-info kept")) {
    check_parameters(t, program, "linked", parameters);
  }
}

}  // namespace
}  // namespace clrun::runtime::kernels
