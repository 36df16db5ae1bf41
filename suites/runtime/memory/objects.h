#pragma once

#include <string>
#include <vector>

#include "core/testing/test.h"

// What buffers and images have in common: their flags and their queries.
namespace clrun::runtime::memory {

constexpr cl_mem_flags kernel_access_flags = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
constexpr cl_mem_flags host_access_flags = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags storage_flags = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

constexpr bool host_may_read(cl_mem_flags flags) { return !(flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)); }
constexpr bool host_may_write(cl_mem_flags flags) { return !(flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)); }
constexpr bool takes_pointer(cl_mem_flags flags) { return (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0; }

constexpr bool host_may_map(cl_mem_flags flags, cl_map_flags map_flags) {
  return (!(map_flags & CL_MAP_READ) || host_may_read(flags)) && (map_flags == CL_MAP_READ || host_may_write(flags));
}

// Every valid combination of a way to store an object and a limit on the host's access to it.
std::vector<cl_mem_flags> host_flag_combinations(const Device& device);
std::vector<cl_map_flags> map_flag_combinations(const Device& device);

// "READ_ONLY|USE_HOST_PTR"
std::string describe_flags(cl_mem_flags flags);
std::string describe_map_flags(cl_map_flags flags);

// What clGetMemObjectInfo must say of a new object, apart from its size.
struct ObjectFacts {
  cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
  cl_mem_flags flags = 0;
  void* host_pointer = nullptr;
  cl_mem parent = nullptr;
  size_t offset = 0;
  bool uses_svm = false;
  bool has_properties = false;  // an empty list
};
void expect_facts(Test& t, cl_mem object, const ObjectFacts& facts);

}  // namespace clrun::runtime::memory
