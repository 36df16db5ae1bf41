// Invalid calls on shared virtual memory.
#include "suites/runtime/errors/misuse.h"

namespace clrun::runtime::errors {
namespace {

void allocate_svm(Misuse& m) {
  const auto allocate = [&](cl_svm_mem_flags flags, size_t size, cl_uint alignment = 0) {
    void* memory = CL(clSVMAlloc).raw(m.context, flags, size, alignment);
    if (memory == nullptr) return CL_INVALID_VALUE;
    CL(clSVMFree).raw(m.context, memory);
    return CL_SUCCESS;
  };
  m.given("a size of 0").expect(CL_INVALID_VALUE, allocate(CL_MEM_READ_WRITE, 0));
  m.given("more than the largest allocation")
      .expect(CL_INVALID_VALUE, allocate(CL_MEM_READ_WRITE, m.device.max_allocation + 1));
  m.given("an alignment of 3").expect(CL_INVALID_VALUE, allocate(CL_MEM_READ_WRITE, Misuse::size, 3));
  m.given("READ_ONLY with WRITE_ONLY")
      .expect(CL_INVALID_VALUE, allocate(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, Misuse::size));
  m.given("atomics without fine grain")
      .expect(CL_INVALID_VALUE, allocate(CL_MEM_READ_WRITE | CL_MEM_SVM_ATOMICS, Misuse::size));
}

void copy_svm(Misuse& m) {
  const auto copy = [&](void* to, const void* from) {
    return CL(clEnqueueSVMMemcpy).status(m.queue, CL_TRUE, to, from, 16, 0, nullptr, nullptr);
  };
  char* memory = shared_memory(m);
  m.given("regions that overlap").expect(CL_MEM_COPY_OVERLAP, copy(memory, memory + 15));
  if (!m.tries_nulls()) return;
  m.given("no target").expect(CL_INVALID_VALUE, copy(nullptr, memory));
  m.given("no source").expect(CL_INVALID_VALUE, copy(memory, nullptr));
}

void fill_svm(Misuse& m) {
  const auto call = CL(clEnqueueSVMMemFill);
  char* memory = shared_memory(m);
  bad_patterns(m, [&](const void* pattern, size_t pattern_size, size_t offset, size_t size) {
    return call.status(m.queue, memory + offset, pattern, pattern_size, size, 0, nullptr, nullptr);
  });
  if (!m.tries_nulls()) return;
  m.given("no target").expect(CL_INVALID_VALUE, call.status(m.queue, nullptr, m.host, 4, 16, 0, nullptr, nullptr));
}

void map_svm(Misuse& m) {
  const auto map = CL(clEnqueueSVMMap);
  char* memory = shared_memory(m);
  m.given("a size of 0")
      .expect(CL_INVALID_VALUE, map.status(m.queue, CL_TRUE, CL_MAP_READ, memory, 0, 0, nullptr, nullptr));
  m.given("an unknown flag")
      .expect(CL_INVALID_VALUE, map.status(m.queue, CL_TRUE, unknown_flag, memory, 16, 0, nullptr, nullptr));
  if (!m.tries_nulls()) return;
  m.given("no pointer")
      .expect(CL_INVALID_VALUE, map.status(m.queue, CL_TRUE, CL_MAP_READ, nullptr, 16, 0, nullptr, nullptr));
  m.given("unmapping no pointer")
      .expect(CL_INVALID_VALUE, CL(clEnqueueSVMUnmap).status(m.queue, nullptr, 0, nullptr, nullptr));
}

void free_svm(Misuse& m) {
  const auto call = CL(clEnqueueSVMFree);
  void* memory = shared_memory(m);
  m.given("a list with a count of 0")
      .expect(CL_INVALID_VALUE, call.status(m.queue, 0, &memory, nullptr, nullptr, 0, nullptr, nullptr));
  if (!m.tries_nulls()) return;
  m.given("a count with no list")
      .expect(CL_INVALID_VALUE, call.status(m.queue, 1, nullptr, nullptr, nullptr, 0, nullptr, nullptr));
}

void migrate_svm(Misuse& m) {
  const auto call = [&](cl_uint count, const void** pointers, size_t size, cl_mem_migration_flags flags = 0) {
    return CL(clEnqueueSVMMigrateMem).status(m.queue, count, pointers, &size, flags, 0, nullptr, nullptr);
  };
  const void* memory = shared_memory(m);
  m.given("a count of 0").expect(CL_INVALID_VALUE, call(0, &memory, 16));
  m.given("an unknown flag").expect(CL_INVALID_VALUE, call(1, &memory, 16, unknown_flag));
  m.given("a size past the end").expect(CL_INVALID_VALUE, call(1, &memory, Misuse::size + 1));
  if (!m.tries_nulls()) return;
  m.given("no list").expect(CL_INVALID_VALUE, call(1, nullptr, 16));
}

constexpr const char* svm_claim = "shared virtual memory";

constexpr Table svm_tables[] = {
    {"clSVMAlloc", allocate_svm, {2, 0}, has_svm, svm_claim},
    {"clEnqueueSVMMemcpy", copy_svm, {2, 0}, has_svm, svm_claim},
    {"clEnqueueSVMMemFill", fill_svm, {2, 0}, has_svm, svm_claim},
    {"clEnqueueSVMMap", map_svm, {2, 0}, has_svm, svm_claim},
    {"clEnqueueSVMFree", free_svm, {2, 0}, has_svm, svm_claim},
    {"clEnqueueSVMMigrateMem", migrate_svm, {2, 1}, has_svm, svm_claim},
};

CLRUN_TESTS { add_tables(tests, svm_tables); }

}  // namespace
}  // namespace clrun::runtime::errors
