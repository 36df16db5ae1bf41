#pragma once

#include <functional>

#include "suites/runtime/memory/bytes.h"

namespace clrun::runtime::svm {

// A kind of shared virtual memory.
struct Sharing {
  std::string_view name;  // in test ids
  cl_device_svm_capabilities capabilities;
  cl_svm_mem_flags flags;

  bool is_coarse() const { return capabilities == CL_DEVICE_SVM_COARSE_GRAIN_BUFFER; }
  bool is_system() const { return (capabilities & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) != 0; }
  Requirement requirement() const;
};

inline constexpr Sharing coarse{"coarse", CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, 0};
inline constexpr Sharing fine{"fine", CL_DEVICE_SVM_FINE_GRAIN_BUFFER, CL_MEM_SVM_FINE_GRAIN_BUFFER};
inline constexpr Sharing fine_system{"system", CL_DEVICE_SVM_FINE_GRAIN_SYSTEM, 0};
inline constexpr Sharing fine_atomics{"fine_atomics", CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_ATOMICS,
                                      CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS};
inline constexpr Sharing system_atomics{"system_atomics", CL_DEVICE_SVM_FINE_GRAIN_SYSTEM | CL_DEVICE_SVM_ATOMICS, 0};

// Adds runtime/svm/<name>/<sharing> for each kind.
void add_tests(Registry& tests, std::string_view name, std::string_view anchor, std::initializer_list<Sharing> kinds,
               void (*test)(Test&, const Sharing&), const TestOptions& options = {.cost = 0.01});

// Throws when the driver refuses.
uint8_t* allocate(Test& t, cl_svm_mem_flags flags, size_t size, cl_uint alignment = 0);

// Shared memory with random contents, and a model of them.
class Allocation {
 public:
  Allocation(Test& t, const Sharing& sharing, size_t size, cl_svm_mem_flags access = 0);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  uint8_t* data() const { return data_; }
  size_t size() const { return model_.size(); }
  uint8_t* model() { return model_.data(); }

  // Waits for the test's queue, and lets the host use the memory. Only coarse-grained memory is mapped for that.
  void on_host(cl_map_flags flags, const std::function<void()>& use) const;

  void store_model();
  void expect_contents(std::string_view when) const;

 private:
  Test& t_;
  Sharing sharing_;
  memory::Bytes model_;
  uint8_t* data_;
};

}  // namespace clrun::runtime::svm
