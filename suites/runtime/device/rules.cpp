// The least that the specification allows for each device query.
#include "suites/runtime/device/rules.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <bit>

#include "suites/runtime/support/objects.h"

namespace clrun::runtime::device {
namespace {

constexpr uint64_t kib = 1024;
constexpr uint64_t mib = 1024 * kib;
constexpr uint64_t gib = 1024 * mib;

struct Least {
  uint64_t full;
  uint64_t embedded;
};

struct Minimum {
  cl_device_info query;
  Least least;
  std::string_view feature = {};  // without which the answer is 0
  Least before_2_0 = least;
};

constexpr std::string_view images = "__opencl_c_images";
constexpr std::string_view pipes = "__opencl_c_pipes";
constexpr std::string_view device_queues = "__opencl_c_device_enqueue";

constexpr Minimum minimums[] = {
    {CL_DEVICE_MAX_COMPUTE_UNITS, {1, 1}},
    {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, {3, 3}},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, {1, 1}},
    {CL_DEVICE_MAX_PARAMETER_SIZE, {1024, 256}},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, {64 * kib, kib}},
    {CL_DEVICE_MAX_CONSTANT_ARGS, {8, 4}},
    {CL_DEVICE_LOCAL_MEM_SIZE, {32 * kib, kib}},
    {CL_DEVICE_PRINTF_BUFFER_SIZE, {mib, kib}},
    {CL_DEVICE_COMPILER_AVAILABLE, {CL_TRUE, CL_FALSE}},
    {CL_DEVICE_MAX_READ_IMAGE_ARGS, {128, 8}, images},
    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, {64, 8}, images, {8, 1}},
    {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, {64, 8}, "__opencl_c_read_write_images"},
    {CL_DEVICE_MAX_SAMPLERS, {16, 8}, images},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, {16384, 2048}, images, {8192, 2048}},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, {16384, 2048}, images, {8192, 2048}},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, {2048, 2048}, images, {2048, 0}},
    {CL_DEVICE_IMAGE3D_MAX_HEIGHT, {2048, 2048}, images, {2048, 0}},
    {CL_DEVICE_IMAGE3D_MAX_DEPTH, {2048, 2048}, images, {2048, 0}},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, {65536, 2048}, images},
    {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, {2048, 256}, images},
    {CL_DEVICE_MAX_PIPE_ARGS, {16, 16}, pipes},
    {CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, {1, 1}, pipes},
    {CL_DEVICE_PIPE_MAX_PACKET_SIZE, {kib, kib}, pipes},
    {CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, {64 * kib, 64 * kib}, "__opencl_c_program_scope_global_variables"},
    {CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, {0, 0}, "__opencl_c_program_scope_global_variables"},
    {CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, {16 * kib, 16 * kib}, device_queues},
    {CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, {256 * kib, 64 * kib}, device_queues},
    {CL_DEVICE_MAX_ON_DEVICE_QUEUES, {1, 1}, device_queues},
    {CL_DEVICE_MAX_ON_DEVICE_EVENTS, {1024, 1024}, device_queues},
    {CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, {0, 0}, device_queues},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, {0, 0}, "cl_khr_fp64"},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, {0, 0}, "cl_khr_fp64"},
    {CL_DEVICE_DOUBLE_FP_CONFIG, {0, 0}, "cl_khr_fp64"},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, {0, 0}, "cl_khr_fp16"},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, {0, 0}, "cl_khr_fp16"},
};

// OpenCL 3.0 is meant to fit any 1.2 device, yet its text keeps the minimums of 2.0. What lies between is a warning.
void expect_at_least(Test& t, NamedConstant query, uint64_t value, uint64_t least, uint64_t before_2_0) {
  const unsigned major = t.device().version.major;
  const uint64_t required = major == 2 ? least : before_2_0;
  if (t.expect(value >= required, "{} is {}, expected at least {}", query.name, value, required) && major > 2) {
    t.expect_or_warn(value >= least, "{} is {}; the minimum has been {} since OpenCL 2.0", query.name, value, least);
  }
}

void check_minimum(Test& t, NamedConstant query, uint64_t value, const Minimum& minimum) {
  const Device& device = t.device();
  // Features are what the compiler claims, so they say nothing of a device that has none.
  if (minimum.feature.starts_with("__") && !device.has_compiler) return;
  if (!minimum.feature.empty() && !device.has(minimum.feature)) {
    // Before OpenCL 2.0 the limits of absent images were left open.
    if (minimum.feature == images && device.version < Version{2, 0}) return;
    t.expect(value == 0, "{} is {}, expected 0 on a device without {}", query.name, value, minimum.feature);
    return;
  }
  const auto for_profile = [&](Least least) { return device.embedded_profile ? least.embedded : least.full; };
  expect_at_least(t, query, value, for_profile(minimum.least), for_profile(minimum.before_2_0));
}

void check_largest_allocation(Test& t, NamedConstant query, uint64_t value) {
  const auto memory = t.device().info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  const uint64_t floor = t.device().embedded_profile ? mib : 32 * mib;
  const uint64_t least = std::max(std::min(gib, memory / 4), floor);
  expect_at_least(t, query, value, least, least);
  t.expect_or_warn(value <= memory, "{} is {}, more than the {} of CL_DEVICE_GLOBAL_MEM_SIZE", query.name, value,
                   memory);
}

// The flags that the device must have in its answer.
cl_bitfield required_flags(const Device& device, cl_device_info query, cl_bitfield value) {
  constexpr cl_bitfield ieee = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
  const auto implied = [&](cl_bitfield by, cl_bitfield flag) { return (value & by) != 0 ? flag : 0; };
  const cl_bitfield weaker_atomics = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
                                     implied(CL_DEVICE_ATOMIC_ORDER_SEQ_CST, CL_DEVICE_ATOMIC_ORDER_ACQ_REL) |
                                     implied(CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, CL_DEVICE_ATOMIC_SCOPE_DEVICE);
  const bool rounds_to_zero = (value & CL_FP_ROUND_TO_ZERO) != 0;
  switch (query) {
    case CL_DEVICE_SINGLE_FP_CONFIG:
      if (!device.embedded_profile) return ieee;
      return rounds_to_zero ? 0 : CL_FP_ROUND_TO_NEAREST;
    case CL_DEVICE_HALF_FP_CONFIG: return rounds_to_zero ? 0 : ieee;
    case CL_DEVICE_DOUBLE_FP_CONFIG:
      if (!device.has("cl_khr_fp64")) return 0;
      return ieee | CL_FP_FMA | CL_FP_DENORM |
             (device.version < Version{2, 0} ? CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF : 0);
    case CL_DEVICE_EXECUTION_CAPABILITIES: return CL_EXEC_KERNEL;
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: return CL_QUEUE_PROFILING_ENABLE;
    case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:
      return device.has(device_queues) ? CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
    case CL_DEVICE_SVM_CAPABILITIES: return device.version.major == 2 ? CL_DEVICE_SVM_COARSE_GRAIN_BUFFER : 0;
    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: return weaker_atomics;
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: return weaker_atomics | CL_DEVICE_ATOMIC_ORDER_ACQ_REL;
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
      return implied(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT, CL_DEVICE_QUEUE_SUPPORTED);
    case CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR: return CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR;
    default: return 0;
  }
}

void check_own_rule(Test& t, NamedConstant query, uint64_t value) {
  const Device& device = t.device();
  const auto rule = [&](bool holds, std::string_view expected) {
    t.expect(holds, "{} is {}, expected {}", query.name, value, expected);
  };
  const auto advice = [&](bool holds, std::string_view expected) {
    t.expect_or_warn(holds, "{} is {}, expected {}", query.name, value, expected);
  };
  const uint64_t largest_type = device.has_type("long") ? sizeof(cl_long16) : sizeof(cl_int16);
  switch (query.value) {
    case CL_DEVICE_TYPE:
      // Earlier versions allowed a combination.
      return advice(std::has_single_bit(value) && value != CL_DEVICE_TYPE_DEFAULT, "one type, and not the default");
    case CL_DEVICE_ADDRESS_BITS: return rule(value == 32 || value == 64, "32 or 64");
    case CL_DEVICE_AVAILABLE: return rule(value == CL_TRUE, "CL_TRUE");
    case CL_DEVICE_REFERENCE_COUNT: return advice(value == 1, "1 for a root device");
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return check_largest_allocation(t, query, value);
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return expect_at_least(t, query, value, 8 * largest_type, 8 * largest_type);
    case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: return advice(value >= largest_type, "the size of the largest type");
    case CL_DEVICE_LOCAL_MEM_TYPE: return rule(value != CL_NONE, "CL_LOCAL or CL_GLOBAL");
    case CL_DEVICE_LINKER_AVAILABLE: return rule(value == CL_TRUE || !device.has_compiler, "CL_TRUE beside a compiler");
    case CL_DEVICE_PROFILING_TIMER_RESOLUTION:
    case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return advice(value > 0, "more than 0");
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: return advice(value > 0 || !device.has("cl_khr_fp64"), "more than 0");
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: return advice(value > 0 || !device.has("cl_khr_fp16"), "more than 0");
    case CL_DEVICE_PARTITION_MAX_SUB_DEVICES:
      return rule(value <= device.info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS), "no more than the compute units");
    case CL_DEVICE_MAX_NUM_SUB_GROUPS:
      return rule(value > 0 || (device.version == Version{3, 0} && !device.has("cl_khr_subgroups")), "at least 1");
    case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
      if (device.has("cl_khr_subgroups")) return rule(value == CL_TRUE, "CL_TRUE beside cl_khr_subgroups");
      return rule(value == CL_FALSE || has_sub_group_queries(device), "CL_FALSE without sub-groups");
    case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
    case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:
      if (device.has("cl_khr_image2d_from_buffer") || (device.version.major == 2 && device.has(images))) {
        return rule(std::has_single_bit(value), "a power of 2");
      }
      return rule(value == 0, "0 on a device without cl_khr_image2d_from_buffer");
    case CL_PLATFORM_HOST_TIMER_RESOLUTION: return rule(value > 0 || device.version.major != 2, "more than 0");
    default: return;
  }
}

}  // namespace

void check_rules(Test& t, NamedConstant query, uint64_t value) {
  // A custom device need not conform.
  if (t.device().info<cl_device_type>(CL_DEVICE_TYPE) == CL_DEVICE_TYPE_CUSTOM) return;
  for (const Minimum& minimum : minimums) {
    if (minimum.query == query.value) check_minimum(t, query, value, minimum);
  }
  if (const cl_bitfield required = required_flags(t.device(), query.value, value); required != 0) {
    t.expect((value & required) == required, "{} is {:#x}, which lacks the required {:#x}", query.name, value,
             required & ~value);
  }
  check_own_rule(t, query, value);
}

}  // namespace clrun::runtime::device
