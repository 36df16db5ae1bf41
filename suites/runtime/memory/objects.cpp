#include "suites/runtime/memory/objects.h"

#include "core/opencl/constant.h"
#include "core/util/text.h"
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::memory {
namespace {

std::string describe_bits(cl_bitfield bits, std::string_view prefix, std::initializer_list<NamedConstant> constants) {
  std::vector<std::string> names;
  for (const NamedConstant& constant : constants) {
    if ((bits & constant.value) != 0) names.emplace_back(constant.name.substr(prefix.size()));
  }
  return names.empty() ? "no flags" : join(names, "|");
}

// READ_WRITE is the default, so a driver may add it.
cl_mem_flags with_default_access(cl_mem_flags flags) {
  return (flags & kernel_access_flags) != 0 ? flags : flags | CL_MEM_READ_WRITE;
}

}  // namespace

std::vector<cl_mem_flags> host_flag_combinations(const Device& device) {
  std::vector<cl_mem_flags> combinations;
  for (const cl_mem_flags access : {0, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_NO_ACCESS}) {
    if (access != 0 && device.version < Version{1, 2}) break;
    for (const cl_mem_flags storage : {0, CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR,
                                       CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR}) {
      combinations.push_back(access | storage);
    }
  }
  return combinations;
}

std::vector<cl_map_flags> map_flag_combinations(const Device& device) {
  std::vector<cl_map_flags> combinations = {CL_MAP_READ, CL_MAP_WRITE, CL_MAP_READ | CL_MAP_WRITE};
  if (device.version >= Version{1, 2}) combinations.push_back(CL_MAP_WRITE_INVALIDATE_REGION);
  return combinations;
}

std::string describe_flags(cl_mem_flags flags) {
  return describe_bits(
      flags, "CL_MEM_",
      {CLRUN_NAMED(CL_MEM_READ_WRITE), CLRUN_NAMED(CL_MEM_WRITE_ONLY), CLRUN_NAMED(CL_MEM_READ_ONLY),
       CLRUN_NAMED(CL_MEM_USE_HOST_PTR), CLRUN_NAMED(CL_MEM_ALLOC_HOST_PTR), CLRUN_NAMED(CL_MEM_COPY_HOST_PTR),
       CLRUN_NAMED(CL_MEM_HOST_WRITE_ONLY), CLRUN_NAMED(CL_MEM_HOST_READ_ONLY), CLRUN_NAMED(CL_MEM_HOST_NO_ACCESS),
       CLRUN_NAMED(CL_MEM_SVM_FINE_GRAIN_BUFFER), CLRUN_NAMED(CL_MEM_SVM_ATOMICS),
       CLRUN_NAMED(CL_MEM_KERNEL_READ_AND_WRITE)});
}

std::string describe_map_flags(cl_map_flags flags) {
  return describe_bits(
      flags, "CL_", {CLRUN_NAMED(CL_MAP_READ), CLRUN_NAMED(CL_MAP_WRITE), CLRUN_NAMED(CL_MAP_WRITE_INVALIDATE_REGION)});
}

void expect_facts(Test& t, cl_mem object, const ObjectFacts& facts) {
  const Info info = info_of(t, object);
  info.expect<cl_mem_object_type>(CLRUN_NAMED(CL_MEM_TYPE), facts.type);
  info.expect<cl_context>(CLRUN_NAMED(CL_MEM_CONTEXT), t.context());
  info.expect<void*>(CLRUN_NAMED(CL_MEM_HOST_PTR), facts.host_pointer);
  info.expect<cl_mem>(CLRUN_NAMED(CL_MEM_ASSOCIATED_MEMOBJECT), facts.parent);
  info.expect<size_t>(CLRUN_NAMED(CL_MEM_OFFSET), facts.offset);
  const auto flags = info.get<cl_mem_flags>(CLRUN_NAMED(CL_MEM_FLAGS));
  t.expect(with_default_access(flags) == with_default_access(facts.flags), "CL_MEM_FLAGS is {}, expected {}",
           describe_flags(flags), describe_flags(facts.flags));
  // Where all of the host's memory is shared, any host pointer may count as a shared one.
  const bool is_unclear = facts.host_pointer != nullptr && !facts.uses_svm &&
                          claims(t.device(), CL_DEVICE_SVM_CAPABILITIES, {2, 0}, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM);
  if (t.device().version >= Version{2, 0} && !is_unclear) {
    info.expect<cl_bool>(CLRUN_NAMED(CL_MEM_USES_SVM_POINTER), facts.uses_svm);
  }
  if (t.device().version >= Version{3, 0}) {
    info.expect_list(CLRUN_NAMED(CL_MEM_PROPERTIES), std::vector<cl_mem_properties>(facts.has_properties ? 1 : 0));
  }
}

}  // namespace clrun::runtime::memory
