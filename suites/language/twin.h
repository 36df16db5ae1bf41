#pragma once

#include <CL/cl.h>

#include <span>
#include <string_view>
#include <vector>

#include "suites/language/kernel_file.h"

// A twin is a kernel in the part of OpenCL C that is also C++. The host's compiler builds the same text, and what the
// host computes with it is the expected result. To compile a file of twins, include it in a namespace inside
// clrun::language::twins, between twin_begin.h and twin_end.h.
namespace clrun::language::twins {

// `in` is random and has 16 words for each item and 128 more. `count` is the number of items.
using HostKernel = void(cl_uint* out, const cl_uint* in, cl_uint count, cl_uint n);

struct Twin {
  std::string_view name;
  HostKernel* on_host;
  size_t words = 1;              // of `out`, for each item
  std::vector<cl_uint> n = {5};  // one launch for each
  std::string_view needs;        // as for clrun::needs
  std::string_view anchor;       // when it is not the file's
  std::vector<Sizes> groups;     // when it needs local sizes of its own. None has more than 64 items
  bool long_running = false;     // so it gets one group
  Level from_level = Level::quick;
  std::string_view batch;  // as in KernelTest
};

// The first two fields of a Twin.
#define TWIN(kernel) .name = #kernel, .on_host = kernel

void add_twins(Registry& tests, const KernelFile& file, std::string_view anchor, const std::vector<Twin>& twins);

// Runs the groups one after another. Throws std::logic_error when the items of one disagree about a barrier.
void run_on_host(const Range& range, bool last_item_first, const std::function<void()>& kernel);

// What twins may use of OpenCL C's types and functions.

using uchar = cl_uchar;
using ushort = cl_ushort;
using uint = cl_uint;
using ulong = cl_ulong;
static_assert(sizeof(long) == sizeof(cl_long));

size_t get_global_id(uint dimension);
size_t get_global_size(uint dimension);
size_t get_local_id(uint dimension);
size_t get_local_size(uint dimension);
size_t get_group_id(uint dimension);

void barrier(uint flags, int line = __builtin_LINE());
inline void mem_fence(uint /*flags*/) {}
inline void read_mem_fence(uint /*flags*/) {}
inline void write_mem_fence(uint /*flags*/) {}

}  // namespace clrun::language::twins
