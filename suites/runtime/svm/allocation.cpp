#include "suites/runtime/svm/allocation.h"

#include <algorithm>

#include "core/opencl/constant.h"
#include "suites/runtime/memory/objects.h"

namespace clrun::runtime::svm {

Requirement Sharing::requirement() const {
  return [wanted = capabilities](const Device& device) -> std::string {
    if (device.version < Version{2, 0}) return "OpenCL 2.0";
    const auto lacking = wanted & ~device.info<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES);
    for (const NamedConstant& capability :
         {CLRUN_NAMED(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER), CLRUN_NAMED(CL_DEVICE_SVM_FINE_GRAIN_BUFFER),
          CLRUN_NAMED(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM), CLRUN_NAMED(CL_DEVICE_SVM_ATOMICS)}) {
      if ((lacking & capability.value) != 0) return std::string(capability.name);
    }
    return {};
  };
}

void add_tests(Registry& tests, std::string_view name, std::string_view anchor, std::initializer_list<Sharing> kinds,
               void (*test)(Test&, const Sharing&), const TestOptions& options) {
  for (const Sharing& sharing : kinds) {
    TestOptions for_sharing = options;
    for_sharing.requirements.insert(for_sharing.requirements.begin(), sharing.requirement());
    tests.add(fmt::format("runtime/svm/{}/{}", name, sharing.name), api_spec(anchor), for_sharing,
              [test, sharing](Test& t) { test(t, sharing); });
  }
}

uint8_t* allocate(Test& t, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  void* memory = CL(clSVMAlloc).raw(t.context(), flags, size, alignment);
  if (memory != nullptr) return static_cast<uint8_t*>(memory);
  throw std::runtime_error(fmt::format("clSVMAlloc refused {} bytes with {} and alignment {}", size,
                                       memory::describe_flags(flags), alignment));
}

Allocation::Allocation(Test& t, const Sharing& sharing, size_t size, cl_svm_mem_flags access)
    : t_(t),
      sharing_(sharing),
      model_(memory::random_bytes(size, t.rng())),
      data_(sharing.is_system() ? t.host_output<uint8_t>(size).data() : allocate(t, sharing.flags | access, size)) {
  store_model();
}

Allocation::~Allocation() {
  CL(clFinish).status(t_.queue());
  if (!sharing_.is_system()) CL(clSVMFree).raw(t_.context(), data_);
}

void Allocation::on_host(cl_map_flags flags, const std::function<void()>& use) const {
  if (!sharing_.is_coarse()) {
    CL(clFinish)(t_.queue());
    use();
    return;
  }
  CL(clEnqueueSVMMap)(t_.queue(), CL_TRUE, flags, data_, size(), 0, nullptr, nullptr);
  use();
  CL(clEnqueueSVMUnmap)(t_.queue(), data_, 0, nullptr, nullptr);
}

void Allocation::store_model() {
  on_host(CL_MAP_WRITE, [&] { std::copy(model_.begin(), model_.end(), data_); });
}

void Allocation::expect_contents(std::string_view when) const {
  on_host(CL_MAP_READ, [&] {
    memory::expect_bytes(t_, fmt::format("the shared memory {}", when), {data_, size()}, model_);
  });
}

}  // namespace clrun::runtime::svm
