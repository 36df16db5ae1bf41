// A driver that lists devices and can do nothing else. A copy behaves as the words in its file's name say:
//   gpus: two GPUs, not one CPU     empty: no devices     rusticl: none, under that name     hostile: bad bytes in
//   names crash, hang: while listing      shy: no devices if another copy was loaded first
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

struct Object {
  const cl_icd_dispatch* dispatch;
};

cl_icd_dispatch dispatch;
Object platform{&dispatch};
std::array<Object, 2> devices{{{&dispatch}, {&dispatch}}};

std::string file_name() {
  Dl_info place{};
  dladdr(&dispatch, &place);
  return std::strrchr(place.dli_fname, '/') + 1;
}

bool is(const char* word) { return file_name().find(word) != std::string::npos; }

const bool came_second = std::getenv("MOCK_DRIVER_LOADED") != nullptr || setenv("MOCK_DRIVER_LOADED", "1", 1) != 0;

struct Reply {
  void* value;
  size_t* size;

  cl_int bytes(const void* data, size_t count) const {
    if (value != nullptr) std::memcpy(value, data, count);
    if (size != nullptr) *size = count;
    return CL_SUCCESS;
  }
  cl_int text(const std::string& words) const { return bytes(words.c_str(), words.size() + 1); }
  template <class T>
  cl_int plain(const T& data) const {
    return bytes(&data, sizeof data);
  }
};

cl_int platform_info(cl_platform_id /*platform*/, cl_platform_info name, size_t /*room*/, void* value, size_t* size) {
  const Reply reply{value, size};
  switch (name) {
    case CL_PLATFORM_NAME: return reply.text(is("rusticl") ? "rusticl" : "Mock " + file_name());
    case CL_PLATFORM_VERSION: return reply.text("OpenCL 1.2 mock");
    case CL_PLATFORM_EXTENSIONS: return reply.text("cl_khr_icd");
    default: return reply.text("MOCK");
  }
}

cl_int device_info(cl_device_id device, cl_device_info name, size_t /*room*/, void* value, size_t* size) {
  const Reply reply{value, size};
  const cl_uchar index = reinterpret_cast<Object*>(device) - devices.data();
  switch (name) {
    case CL_DEVICE_NAME:
      return reply.text(is("hostile") ? "Evil \x1b[31m\xff\xc2\x9b\"\\\n\a"
                        : is("gpus")  ? "Mock Turbo 9 (LLVM 15.0.6)"
                                      : "Mock Processor");
    case CL_DEVICE_TYPE: return reply.plain<cl_device_type>(is("gpus") ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU);
    case CL_DEVICE_VERSION: return reply.text("OpenCL 1.2 mock");
    case CL_DEVICE_OPENCL_C_VERSION: return reply.text("OpenCL C 1.2");
    case CL_DRIVER_VERSION: return reply.text("1.0");
    case CL_DEVICE_PROFILE: return reply.text("FULL_PROFILE");
    case CL_DEVICE_EXTENSIONS: return reply.text(is("gpus") ? "cl_khr_device_uuid cl_khr_pci_bus_info" : "");
    case CL_DEVICE_UUID_KHR: return reply.plain(std::array<cl_uchar, CL_UUID_SIZE_KHR>{0xab, index});
    case CL_DEVICE_PCI_BUS_INFO_KHR: return reply.plain(cl_device_pci_bus_info_khr{0, 0x3bU + index, 0, 0});
    case CL_DEVICE_IMAGE_SUPPORT:
    case CL_DEVICE_COMPILER_AVAILABLE: return reply.plain<cl_bool>(CL_FALSE);
    case CL_DEVICE_ADDRESS_BITS:
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return reply.plain<cl_uint>(64);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return reply.plain<size_t>(1);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
    case CL_DEVICE_GLOBAL_MEM_SIZE: return reply.plain(cl_ulong{4} << 30);
    default: return CL_INVALID_VALUE;
  }
}

cl_int device_ids(cl_platform_id /*platform*/, cl_device_type type, cl_uint room, cl_device_id* found, cl_uint* count) {
  if (is("crash")) std::abort();
  while (is("hang")) pause();
  if (type == CL_DEVICE_TYPE_CUSTOM || is("empty") || is("rusticl") || (is("shy") && came_second))
    return CL_DEVICE_NOT_FOUND;
  const cl_uint total = is("gpus") ? 2 : 1;
  for (cl_uint i = 0; i < room && i < total; ++i) found[i] = reinterpret_cast<cl_device_id>(&devices[i]);
  if (count != nullptr) *count = total;
  return CL_SUCCESS;
}

cl_int platform_ids(cl_uint room, cl_platform_id* found, cl_uint* count) {
  dispatch.clGetPlatformInfo = platform_info;
  dispatch.clGetDeviceIDs = device_ids;
  dispatch.clGetDeviceInfo = device_info;
  dispatch.clCreateContext = [](auto, auto, auto, auto, auto, cl_int* code) -> cl_context {
    *code = CL_INVALID_OPERATION;
    return nullptr;
  };
  if (room > 0) *found = reinterpret_cast<cl_platform_id>(&platform);
  if (count != nullptr) *count = 1;
  return CL_SUCCESS;
}

}  // namespace

void* clGetExtensionFunctionAddress(const char* func_name) {
  if (std::strcmp(func_name, "clIcdGetPlatformIDsKHR") == 0) return reinterpret_cast<void*>(platform_ids);
  return std::strcmp(func_name, "clGetPlatformInfo") == 0 ? reinterpret_cast<void*>(platform_info) : nullptr;
}
