#include <CL/cl_layer.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>

#include "tests/faulty_driver/fault.h"

namespace faulty {

cl_icd_dispatch driver;
cl_icd_dispatch layer;

namespace {

std::map<std::string, void (*)()>& faults() {
  static std::map<std::string, void (*)()> all;
  return all;
}

std::function<std::string(std::string)> source_edit;

}  // namespace

bool add_fault(const char* name, void (*plant)()) {
  if (faults().emplace(name, plant).second) return true;
  std::fprintf(stderr, "two faults are called %s\n", name);
  std::abort();
}

void edit_sources(std::function<std::string(std::string)> edit) {
  source_edit = std::move(edit);
  layer.clCreateProgramWithSource = [](cl_context context, cl_uint count, const char** strings, const size_t* lengths,
                                       cl_int* code) {
    if (count == 0 || strings == nullptr || std::find(strings, strings + count, nullptr) != strings + count) {
      return driver.clCreateProgramWithSource(context, count, strings, lengths, code);
    }
    std::string source;
    for (cl_uint i = 0; i < count; ++i) {
      source.append(strings[i], lengths != nullptr && lengths[i] > 0 ? lengths[i] : std::strlen(strings[i]));
    }
    source = source_edit(std::move(source));
    const char* text = source.c_str();
    return driver.clCreateProgramWithSource(context, 1, &text, nullptr, code);
  };
}

void replace_in_sources(const std::string& from, const std::string& to) {
  edit_sources([=](std::string source) {
    for (size_t at = source.find(from); at != std::string::npos; at = source.find(from, at + to.size())) {
      source.replace(at, from.size(), to);
    }
    return source;
  });
}

void prepend_to_sources(const std::string& text) {
  edit_sources([=](const std::string& source) { return text + "\n" + source; });
}

std::string name_of(cl_kernel kernel) {
  std::array<char, 256> name{};
  driver.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  return name.data();
}

bool is_targeted(cl_kernel kernel) {
  const char* wanted = std::getenv("CLRUN_FAULT_KERNEL");
  return wanted == nullptr || wanted == name_of(kernel);
}

bool is_first_time() {
  const char* mark = std::getenv("CLRUN_FAULT_MARK");
  const int file = mark != nullptr ? open(mark, O_CREAT | O_EXCL | O_WRONLY, 0600) : -1;
  return file >= 0 && close(file) == 0;
}

}  // namespace faulty

cl_int clGetLayerInfo(cl_layer_info param_name, size_t /*param_value_size*/, void* param_value,
                      size_t* param_value_size_ret) {
  if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  if (param_value != nullptr) *static_cast<cl_layer_api_version*>(param_value) = CL_LAYER_API_VERSION_100;
  if (param_value_size_ret != nullptr) *param_value_size_ret = sizeof(cl_layer_api_version);
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch, cl_uint* num_entries_ret,
                   const cl_icd_dispatch** layer_dispatch_ret) {
  *num_entries_ret = std::min<cl_uint>(num_entries, sizeof(cl_icd_dispatch) / sizeof(void*));
  std::memcpy(&faulty::driver, target_dispatch, *num_entries_ret * sizeof(void*));
  faulty::layer = faulty::driver;
  *layer_dispatch_ret = &faulty::layer;
  if (const char* name = std::getenv("CLRUN_FAULT")) {
    // A misspelt fault must not look like a sound driver.
    if (!faulty::faults().contains(name)) {
      std::fprintf(stderr, "there is no fault called %s\n", name);
      std::abort();
    }
    faulty::faults().at(name)();
  }
  return CL_SUCCESS;
}
