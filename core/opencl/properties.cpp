#include "core/opencl/properties.h"

#include <CL/cl_ext.h>

#include <algorithm>

namespace clrun {
namespace {

using Type = PropertyType;

constexpr Version extension_only = {99, 0};

constexpr NamedConstant device_types[] = {CLRUN_NAMED(CL_DEVICE_TYPE_DEFAULT), CLRUN_NAMED(CL_DEVICE_TYPE_CPU),
                                          CLRUN_NAMED(CL_DEVICE_TYPE_GPU), CLRUN_NAMED(CL_DEVICE_TYPE_ACCELERATOR),
                                          CLRUN_NAMED(CL_DEVICE_TYPE_CUSTOM)};
constexpr NamedConstant fp_flags[] = {
    CLRUN_NAMED(CL_FP_DENORM),           CLRUN_NAMED(CL_FP_INF_NAN),
    CLRUN_NAMED(CL_FP_ROUND_TO_NEAREST), CLRUN_NAMED(CL_FP_ROUND_TO_ZERO),
    CLRUN_NAMED(CL_FP_ROUND_TO_INF),     CLRUN_NAMED(CL_FP_FMA),
    CLRUN_NAMED(CL_FP_SOFT_FLOAT),       CLRUN_NAMED(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)};
constexpr NamedConstant cache_types[] = {CLRUN_NAMED(CL_NONE), CLRUN_NAMED(CL_READ_ONLY_CACHE),
                                         CLRUN_NAMED(CL_READ_WRITE_CACHE)};
constexpr NamedConstant local_types[] = {CLRUN_NAMED(CL_NONE), CLRUN_NAMED(CL_LOCAL), CLRUN_NAMED(CL_GLOBAL)};
constexpr NamedConstant execution_flags[] = {CLRUN_NAMED(CL_EXEC_KERNEL), CLRUN_NAMED(CL_EXEC_NATIVE_KERNEL)};
constexpr NamedConstant queue_flags[] = {CLRUN_NAMED(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                                         CLRUN_NAMED(CL_QUEUE_PROFILING_ENABLE)};
constexpr NamedConstant partition_types[] = {CLRUN_NAMED(CL_DEVICE_PARTITION_EQUALLY),
                                             CLRUN_NAMED(CL_DEVICE_PARTITION_BY_COUNTS),
                                             CLRUN_NAMED(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN)};
constexpr NamedConstant affinity_flags[] = {
    CLRUN_NAMED(CL_DEVICE_AFFINITY_DOMAIN_NUMA),     CLRUN_NAMED(CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE),
    CLRUN_NAMED(CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE), CLRUN_NAMED(CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE),
    CLRUN_NAMED(CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE), CLRUN_NAMED(CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE)};
constexpr NamedConstant svm_flags[] = {
    CLRUN_NAMED(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER), CLRUN_NAMED(CL_DEVICE_SVM_FINE_GRAIN_BUFFER),
    CLRUN_NAMED(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM), CLRUN_NAMED(CL_DEVICE_SVM_ATOMICS)};
constexpr NamedConstant atomic_flags[] = {
    CLRUN_NAMED(CL_DEVICE_ATOMIC_ORDER_RELAXED),    CLRUN_NAMED(CL_DEVICE_ATOMIC_ORDER_ACQ_REL),
    CLRUN_NAMED(CL_DEVICE_ATOMIC_ORDER_SEQ_CST),    CLRUN_NAMED(CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM),
    CLRUN_NAMED(CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP), CLRUN_NAMED(CL_DEVICE_ATOMIC_SCOPE_DEVICE),
    CLRUN_NAMED(CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES)};
constexpr NamedConstant enqueue_flags[] = {CLRUN_NAMED(CL_DEVICE_QUEUE_SUPPORTED),
                                           CLRUN_NAMED(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT)};
constexpr NamedConstant dot_product_flags[] = {CLRUN_NAMED(CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR),
                                               CLRUN_NAMED(CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR)};
constexpr NamedConstant clock_flags[] = {{1 << 0, "CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR"},
                                         {1 << 1, "CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR"},
                                         {1 << 2, "CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR"}};

constexpr PropertyRow platform_rows[] = {
    {CLRUN_NAMED(CL_PLATFORM_NAME), Type::text},
    {CLRUN_NAMED(CL_PLATFORM_VENDOR), Type::text},
    {CLRUN_NAMED(CL_PLATFORM_VERSION), Type::text},
    {CLRUN_NAMED(CL_PLATFORM_NUMERIC_VERSION), Type::version, {3, 0}, "cl_khr_extended_versioning"},
    {CLRUN_NAMED(CL_PLATFORM_PROFILE), Type::text},
    {CLRUN_NAMED(CL_PLATFORM_EXTENSIONS), Type::words},
    {CLRUN_NAMED(CL_PLATFORM_EXTENSIONS_WITH_VERSION), Type::versions, {3, 0}, "cl_khr_extended_versioning"},
    {CLRUN_NAMED(CL_PLATFORM_HOST_TIMER_RESOLUTION), Type::uint64, {2, 1}},
    {CLRUN_NAMED(CL_PLATFORM_ICD_SUFFIX_KHR), Type::text, extension_only, "cl_khr_icd"},
};

constexpr PropertyRow device_rows[] = {
    {CLRUN_NAMED(CL_DEVICE_NAME), Type::text},
    {CLRUN_NAMED(CL_DEVICE_VENDOR), Type::text},
    {CLRUN_NAMED(CL_DEVICE_VENDOR_ID), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_TYPE), Type::flags, {1, 0}, "", device_types},
    {CLRUN_NAMED(CL_DEVICE_VERSION), Type::text},
    {CLRUN_NAMED(CL_DEVICE_NUMERIC_VERSION), Type::version, {3, 0}, "cl_khr_extended_versioning"},
    {CLRUN_NAMED(CL_DRIVER_VERSION), Type::text},
    {CLRUN_NAMED(CL_DEVICE_PROFILE), Type::text},
    {CLRUN_NAMED(CL_DEVICE_OPENCL_C_VERSION), Type::text, {1, 1}},
    {CLRUN_NAMED(CL_DEVICE_OPENCL_C_ALL_VERSIONS), Type::versions, {3, 0}},
    {CLRUN_NAMED(CL_DEVICE_OPENCL_C_FEATURES), Type::versions, {3, 0}},
    {CLRUN_NAMED(CL_DEVICE_EXTENSIONS), Type::words},
    {CLRUN_NAMED(CL_DEVICE_EXTENSIONS_WITH_VERSION), Type::versions, {3, 0}, "cl_khr_extended_versioning"},
    {CLRUN_NAMED(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED), Type::text, {3, 0}},
    {CLRUN_NAMED(CL_DEVICE_UUID_KHR), Type::uuid, {3, 1}, "cl_khr_device_uuid"},
    {CLRUN_NAMED(CL_DRIVER_UUID_KHR), Type::uuid, {3, 1}, "cl_khr_device_uuid"},
    {CLRUN_NAMED(CL_DEVICE_LUID_VALID_KHR), Type::boolean, {3, 1}, "cl_khr_device_uuid"},
    {CLRUN_NAMED(CL_DEVICE_PCI_BUS_INFO_KHR), Type::pci_bus_info, extension_only, "cl_khr_pci_bus_info"},
    {CLRUN_NAMED(CL_DEVICE_AVAILABLE), Type::boolean},
    {CLRUN_NAMED(CL_DEVICE_COMPILER_AVAILABLE), Type::boolean},
    {CLRUN_NAMED(CL_DEVICE_LINKER_AVAILABLE), Type::boolean, {1, 2}},
    {CLRUN_NAMED(CL_DEVICE_IL_VERSION), Type::words, {2, 1}, "cl_khr_il_program"},
    {CLRUN_NAMED(CL_DEVICE_ILS_WITH_VERSION), Type::versions, {3, 0}, "cl_khr_extended_versioning"},
    {device_spirv_instruction_sets, Type::texts, {3, 1}, "cl_khr_spirv_queries"},
    {device_spirv_extensions, Type::texts, {3, 1}, "cl_khr_spirv_queries"},
    {device_spirv_capabilities, Type::uint32s, {3, 1}, "cl_khr_spirv_queries"},
    {CLRUN_NAMED(CL_DEVICE_SPIR_VERSIONS), Type::words, extension_only, "cl_khr_spir"},
    {CLRUN_NAMED(CL_DEVICE_BUILT_IN_KERNELS), Type::text, {1, 2}},
    {CLRUN_NAMED(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION), Type::versions, {3, 0}, "cl_khr_extended_versioning"},
    {CLRUN_NAMED(CL_DEVICE_MAX_COMPUTE_UNITS), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_MAX_CLOCK_FREQUENCY), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_MAX_WORK_ITEM_SIZES), Type::sizes},
    {CLRUN_NAMED(CL_DEVICE_MAX_WORK_GROUP_SIZE), Type::size},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), Type::size, {3, 0}},
    {CLRUN_NAMED(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT), Type::boolean, {3, 0}},
    {CLRUN_NAMED(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT), Type::boolean, {3, 0}},
    {CLRUN_NAMED(CL_DEVICE_MAX_NUM_SUB_GROUPS), Type::uint32, {2, 1}},
    {CLRUN_NAMED(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS), Type::boolean, {2, 1}},
    {CLRUN_NAMED(CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR), Type::uint32, extension_only, "cl_khr_subgroup_named_barrier"},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF), Type::uint32, {1, 1}},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR), Type::uint32, {1, 1}},
    {CLRUN_NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT), Type::uint32, {1, 1}},
    {CLRUN_NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT), Type::uint32, {1, 1}},
    {CLRUN_NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG), Type::uint32, {1, 1}},
    {CLRUN_NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF), Type::uint32, {1, 1}},
    {CLRUN_NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT), Type::uint32, {1, 1}},
    {CLRUN_NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE), Type::uint32, {1, 1}},
    {CLRUN_NAMED(CL_DEVICE_HALF_FP_CONFIG), Type::flags, extension_only, "cl_khr_fp16", fp_flags},
    {CLRUN_NAMED(CL_DEVICE_SINGLE_FP_CONFIG), Type::flags, {1, 0}, "", fp_flags},
    {CLRUN_NAMED(CL_DEVICE_DOUBLE_FP_CONFIG), Type::flags, {1, 2}, "cl_khr_fp64", fp_flags},
    {CLRUN_NAMED(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR),
     Type::flags,
     {3, 1},
     "cl_khr_integer_dot_product",
     dot_product_flags},
    {CLRUN_NAMED(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR), Type::uint32s, {3, 1}},
    {CLRUN_NAMED(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR), Type::uint32s, {3, 1}},
    {device_kernel_clock_capabilities, Type::flags, extension_only, "cl_khr_kernel_clock", clock_flags},
    {CLRUN_NAMED(CL_DEVICE_ADDRESS_BITS), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_ENDIAN_LITTLE), Type::boolean},
    {CLRUN_NAMED(CL_DEVICE_GLOBAL_MEM_SIZE), Type::uint64},
    {CLRUN_NAMED(CL_DEVICE_MAX_MEM_ALLOC_SIZE), Type::uint64},
    {CLRUN_NAMED(CL_DEVICE_MEM_BASE_ADDR_ALIGN), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_ERROR_CORRECTION_SUPPORT), Type::boolean},
    {CLRUN_NAMED(CL_DEVICE_HOST_UNIFIED_MEMORY), Type::boolean, {1, 1}},
    {CLRUN_NAMED(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE), Type::choice, {1, 0}, "", cache_types},
    {CLRUN_NAMED(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE), Type::uint64},
    {CLRUN_NAMED(CL_DEVICE_LOCAL_MEM_TYPE), Type::choice, {1, 0}, "", local_types},
    {CLRUN_NAMED(CL_DEVICE_LOCAL_MEM_SIZE), Type::uint64},
    {CLRUN_NAMED(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), Type::uint64},
    {CLRUN_NAMED(CL_DEVICE_MAX_CONSTANT_ARGS), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_MAX_PARAMETER_SIZE), Type::size},
    {CLRUN_NAMED(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), Type::size, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE), Type::size, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT), Type::boolean, {3, 0}},
    {CLRUN_NAMED(CL_DEVICE_SVM_CAPABILITIES), Type::flags, {2, 0}, "", svm_flags},
    {CLRUN_NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), Type::flags, {3, 0}, "", atomic_flags},
    {CLRUN_NAMED(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES), Type::flags, {3, 0}, "", atomic_flags},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT), Type::uint32, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT), Type::uint32, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT), Type::uint32, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_IMAGE_SUPPORT), Type::boolean},
    {CLRUN_NAMED(CL_DEVICE_MAX_READ_IMAGE_ARGS), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_MAX_WRITE_IMAGE_ARGS), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS), Type::uint32, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_MAX_SAMPLERS), Type::uint32},
    {CLRUN_NAMED(CL_DEVICE_IMAGE2D_MAX_WIDTH), Type::size},
    {CLRUN_NAMED(CL_DEVICE_IMAGE2D_MAX_HEIGHT), Type::size},
    {CLRUN_NAMED(CL_DEVICE_IMAGE3D_MAX_WIDTH), Type::size},
    {CLRUN_NAMED(CL_DEVICE_IMAGE3D_MAX_HEIGHT), Type::size},
    {CLRUN_NAMED(CL_DEVICE_IMAGE3D_MAX_DEPTH), Type::size},
    {CLRUN_NAMED(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), Type::size, {1, 2}},
    {CLRUN_NAMED(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE), Type::size, {1, 2}},
    {CLRUN_NAMED(CL_DEVICE_IMAGE_PITCH_ALIGNMENT), Type::uint32, {2, 0}, "cl_khr_image2d_from_buffer"},
    {CLRUN_NAMED(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT), Type::uint32, {2, 0}, "cl_khr_image2d_from_buffer"},
    {CLRUN_NAMED(CL_DEVICE_PIPE_SUPPORT), Type::boolean, {3, 0}},
    {CLRUN_NAMED(CL_DEVICE_MAX_PIPE_ARGS), Type::uint32, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS), Type::uint32, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_PIPE_MAX_PACKET_SIZE), Type::uint32, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_EXECUTION_CAPABILITIES), Type::flags, {1, 0}, "", execution_flags},
    {CLRUN_NAMED(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES), Type::flags, {1, 0}, "", queue_flags},
    {CLRUN_NAMED(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES), Type::flags, {3, 0}, "", enqueue_flags},
    {CLRUN_NAMED(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES), Type::flags, {2, 0}, "", queue_flags},
    {CLRUN_NAMED(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE), Type::uint32, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE), Type::uint32, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_MAX_ON_DEVICE_QUEUES), Type::uint32, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_MAX_ON_DEVICE_EVENTS), Type::uint32, {2, 0}},
    {CLRUN_NAMED(CL_DEVICE_PROFILING_TIMER_RESOLUTION), Type::size},
    {CLRUN_NAMED(CL_DEVICE_PRINTF_BUFFER_SIZE), Type::size, {1, 2}},
    {CLRUN_NAMED(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC), Type::boolean, {1, 2}},
    {CLRUN_NAMED(CL_DEVICE_PARTITION_MAX_SUB_DEVICES), Type::uint32, {1, 2}},
    {CLRUN_NAMED(CL_DEVICE_PARTITION_PROPERTIES), Type::choices, {1, 2}, "", partition_types},
    {CLRUN_NAMED(CL_DEVICE_PARTITION_AFFINITY_DOMAIN), Type::flags, {1, 2}, "", affinity_flags},
    {CLRUN_NAMED(CL_DEVICE_PARTITION_TYPE), Type::choices, {1, 2}, "", partition_types},
    {CLRUN_NAMED(CL_DEVICE_REFERENCE_COUNT), Type::uint32, {1, 2}},
};

}  // namespace

bool PropertyRow::applies(Version version, std::span<const std::string> extensions) const {
  return version >= since || std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
}

std::span<const PropertyRow> platform_property_table() { return platform_rows; }

std::span<const PropertyRow> device_property_table() { return device_rows; }

}  // namespace clrun
