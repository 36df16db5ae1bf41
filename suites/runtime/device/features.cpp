// Features and SPIR-V capabilities must agree with the queries that claim the same thing.
#include <CL/cl_ext.h>

#include "core/opencl/properties.h"
#include "core/util/text.h"
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::device {
namespace {

// An OpenCL C feature, the answer that claims the same thing, and the features that it cannot be without.
struct Feature {
  std::string_view name;
  NamedConstant query;
  cl_bitfield bits = ~cl_bitfield{0};
  std::string_view implies = {};
};

constexpr cl_bitfield any_bit = ~cl_bitfield{0};
constexpr NamedConstant atomics = CLRUN_NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES);
constexpr NamedConstant dot_products = CLRUN_NAMED(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR);

constexpr Feature features[] = {
    {"images", CLRUN_NAMED(CL_DEVICE_IMAGE_SUPPORT)},
    {"read_write_images", CLRUN_NAMED(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS), any_bit, "images"},
    {"fp64", CLRUN_NAMED(CL_DEVICE_DOUBLE_FP_CONFIG), any_bit, "int64"},
    {"atomic_order_acq_rel", atomics, CL_DEVICE_ATOMIC_ORDER_ACQ_REL},
    {"atomic_order_seq_cst", atomics, CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
    {"atomic_scope_device", atomics, CL_DEVICE_ATOMIC_SCOPE_DEVICE},
    {"atomic_scope_all_devices", atomics, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES},
    {"device_enqueue", CLRUN_NAMED(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES), any_bit,
     "generic_address_space program_scope_global_variables"},
    {"generic_address_space", CLRUN_NAMED(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT)},
    {"pipes", CLRUN_NAMED(CL_DEVICE_PIPE_SUPPORT), any_bit, "generic_address_space"},
    {"program_scope_global_variables", CLRUN_NAMED(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE)},
    {"subgroups", CLRUN_NAMED(CL_DEVICE_MAX_NUM_SUB_GROUPS)},
    {"work_group_collective_functions", CLRUN_NAMED(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT)},
    {"integer_dot_product_input_4x8bit", dot_products, CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR},
    {"integer_dot_product_input_4x8bit_packed", dot_products, CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR},
    {"kernel_clock_scope_device", device_kernel_clock_capabilities, 1 << 0},
    {"kernel_clock_scope_work_group", device_kernel_clock_capabilities, 1 << 1},
    {"kernel_clock_scope_sub_group", device_kernel_clock_capabilities, 1 << 2},
};

void expect_feature(Test& t, std::string_view short_name, bool is_claimed, std::string_view by,
                    std::string_view implies) {
  const std::string name = fmt::format("__opencl_c_{}", short_name);
  const bool is_listed = t.device().has(name);
  t.expect(is_listed == is_claimed, "CL_DEVICE_OPENCL_C_FEATURES {} {}, which disagrees with {}",
           is_listed ? "has" : "lacks", name, by);
  for (const std::string& implied : split(is_listed ? implies : "", ' ')) {
    t.expect(t.device().has("__opencl_c_" + implied), "the device claims {} without __opencl_c_{}", name, implied);
  }
}

bool is_offered(const Device& device, NamedConstant query) {
  for (const PropertyRow& row : device_property_table()) {
    if (row.query.value == query.value) return row.applies(device.version, device.extensions);
  }
  return false;
}

bool has_image_format(Test& t, cl_mem_flags flags, cl_mem_object_type type, cl_channel_order order = 0) {
  if (t.device().info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) == CL_FALSE) return false;
  std::vector<cl_image_format> formats(1024);
  cl_uint count = 0;
  CL(clGetSupportedImageFormats)(t.context(), flags, type, formats.size(), formats.data(), &count);
  formats.resize(std::min<size_t>(count, formats.size()));
  return std::any_of(formats.begin(), formats.end(),
                     [&](const cl_image_format& format) { return order == 0 || format.image_channel_order == order; });
}

CLRUN_TESTS {
  const std::string prefix = "runtime/device/features/";
  const std::string spec = api_spec("opencl-3.0-backwards-compatibility");
  const TestOptions options{.requirements = {needs_version(3, 0), needs_claim(has_compiler, "a compiler")},
                            .cost = 0.001,
                            .batch = "device features"};
  for (const Feature& feature : features) {
    tests.add(prefix + std::string(feature.name), spec, options, [&feature](Test& t) {
      const bool is_claimed =
          is_offered(t.device(), feature.query) && claims(t.device(), feature.query.value, {3, 0}, feature.bits);
      // The text on clocks only says that the compiler "may" have these features.
      if (feature.query.value == device_kernel_clock_capabilities.value && is_claimed) {
        t.expect_or_warn(t.device().has(fmt::format("__opencl_c_{}", feature.name)),
                         "{} has this scope, but CL_DEVICE_OPENCL_C_FEATURES does not", feature.query.name);
        return;
      }
      expect_feature(t, feature.name, is_claimed, feature.query.name, feature.implies);
    });
  }
  tests.add(prefix + "int64", spec, options, [](Test& t) {
    const bool is_claimed = !t.device().embedded_profile || t.device().has("cles_khr_int64");
    expect_feature(t, "int64", is_claimed, "its profile and extensions", "");
  });
  tests.add(prefix + "3d_image_writes", spec, options, [](Test& t) {
    expect_feature(t, "3d_image_writes", t.device().has("cl_khr_3d_image_writes"), "its extensions", "images");
    expect_feature(t, "3d_image_writes", has_image_format(t, CL_MEM_WRITE_ONLY, CL_MEM_OBJECT_IMAGE3D),
                   "its formats for writing to 3D images", "");
  });
  tests.add(prefix + "read_write_formats", spec, options, [](Test& t) {
    const bool has_formats = has_image_format(t, CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_OBJECT_IMAGE2D);
    expect_feature(t, "read_write_images", has_formats, "its formats for CL_MEM_KERNEL_READ_AND_WRITE", "");
  });
  tests.add(prefix + "depth_images", spec, options, [](Test& t) {
    const bool is_claimed = t.device().has("cl_khr_depth_images");
    const bool is_listed = has_image_format(t, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, CL_DEPTH);
    t.expect(is_listed || !is_claimed, "the device claims cl_khr_depth_images, but lists no CL_DEPTH format");
    t.expect_or_warn(is_claimed || !is_listed, "the device lists a CL_DEPTH format without cl_khr_depth_images");
  });
}

// A SPIR-V capability, and the OpenCL claim that obliges a device to list it. No claim means every device.
struct Capability {
  cl_uint token;
  std::string_view name;
  std::string_view claim = {};
};

constexpr Capability capabilities[] = {
    {4, "Addresses"},
    {5, "Linkage"},
    {6, "Kernel"},
    {7, "Vector16"},
    {8, "Float16Buffer"},
    {22, "Int16"},
    {39, "Int8"},
    {9, "Float16", "cl_khr_fp16"},
    {10, "Float64", "cl_khr_fp64"},
    {11, "Int64", "__opencl_c_int64"},
    {12, "Int64Atomics", "cl_khr_int64_base_atomics"},
    {13, "ImageBasic", "__opencl_c_images"},
    {20, "LiteralSampler", "__opencl_c_images"},
    {43, "Sampled1D", "__opencl_c_images"},
    {44, "Image1D", "__opencl_c_images"},
    {46, "SampledBuffer", "__opencl_c_images"},
    {47, "ImageBuffer", "__opencl_c_images"},
    {14, "ImageReadWrite", "__opencl_c_read_write_images"},
    {17, "Pipes", "__opencl_c_pipes"},
    {18, "Groups", "__opencl_c_subgroups"},
    {18, "Groups", "__opencl_c_work_group_collective_functions"},
    {19, "DeviceEnqueue", "__opencl_c_device_enqueue"},
    {38, "GenericPointer", "__opencl_c_generic_address_space"},
    {61, "GroupNonUniform", "cl_khr_subgroup_non_uniform_vote"},
    {62, "GroupNonUniformVote", "cl_khr_subgroup_non_uniform_vote"},
    {63, "GroupNonUniformArithmetic", "cl_khr_subgroup_non_uniform_arithmetic"},
    {64, "GroupNonUniformBallot", "cl_khr_subgroup_ballot"},
    {65, "GroupNonUniformShuffle", "cl_khr_subgroup_shuffle"},
    {66, "GroupNonUniformShuffleRelative", "cl_khr_subgroup_shuffle_relative"},
    {67, "GroupNonUniformClustered", "cl_khr_subgroup_clustered_reduce"},
    {5055, "ShaderClockKHR", "cl_khr_kernel_clock"},
    {6018, "DotProductInput4x8BitPacked", "cl_khr_integer_dot_product"},
    {6019, "DotProduct", "cl_khr_integer_dot_product"},
    {6025, "BitInstructions", "cl_khr_extended_bit_ops"},
    {6026, "GroupNonUniformRotateKHR", "cl_khr_subgroup_rotate"},
};

CLRUN_TEST("runtime/device/extensions/spirv_capabilities", api_spec("device-queries-table"),
           .requirements = {needs("cl_khr_spirv_queries"), needs_claim(has_il, "SPIR-V")}, .cost = 0.001) {
  const Info info = info_of(t, t.device().id);
  const auto listed = info.list<cl_uint>(device_spirv_capabilities);
  for (const Capability& capability : capabilities) {
    if (!capability.claim.empty() && !t.device().has(capability.claim)) continue;
    t.expect(std::find(listed.begin(), listed.end(), capability.token) != listed.end(),
             "{} lacks {}, which {} requires", device_spirv_capabilities.name, capability.name,
             capability.claim.empty() ? "OpenCL" : capability.claim);
  }
  const auto sets = info.list<const char*>(device_spirv_instruction_sets);
  const auto is_standard = [](const char* name) { return name != nullptr && std::string_view(name) == "OpenCL.std"; };
  t.expect(std::any_of(sets.begin(), sets.end(), is_standard), "{} lacks OpenCL.std",
           device_spirv_instruction_sets.name);
}

}  // namespace
}  // namespace clrun::runtime::device
