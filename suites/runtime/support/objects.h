#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/testing/test.h"

// Plain OpenCL objects, for tests that need their own context or a bare handle.
namespace clrun::runtime {

using Context = Handle<cl_context>;
using Queue = Handle<cl_command_queue>;
using Memory = Handle<cl_mem>;
using Program = Handle<cl_program>;
using Triple = std::array<size_t, 3>;

constexpr Triple no_offset = {0, 0, 0};

// Every device with images has this format, which has four bytes to a pixel.
constexpr cl_image_format byte_pixels = {CL_RGBA, CL_UNSIGNED_INT8};

std::vector<cl_context_properties> platform_properties(const Device& device);
Context make_context(const Device& device, const std::vector<cl_device_id>& devices = {});
Queue make_queue(cl_context context, cl_device_id device, cl_command_queue_properties properties = 0);
Memory make_buffer(cl_context context, size_t size, cl_mem_flags flags = CL_MEM_READ_WRITE);
Program make_program(cl_context context, std::string_view source);

// `size` is as in the region of a command, so an array has its layers after its last dimension.
Memory make_image(const Device& device, cl_context context, cl_mem_object_type type, Triple size,
                  cl_mem_flags flags = CL_MEM_READ_WRITE, cl_mem buffer = nullptr);

// Both block.
void write_bytes(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size, const void* bytes);
void read_bytes(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size, void* bytes);

// Checks that a context and its device can build and run a kernel.
void check_usable(Test& t, cl_context context, cl_device_id device);

// Fails the test when a claimed extension lacks the function.
void* extension_function(const Device& device, const char* name);

// Whether a query of flags or of a number applies to the device and has a bit of `bits`.
bool claims(const Device& device, cl_device_info query, Version since, cl_bitfield bits = ~cl_bitfield{0});

bool has_images(const Device& device);
bool has_svm(const Device& device);
bool has_il(const Device& device);
bool has_sub_group_queries(const Device& device);
bool has_host_timer(const Device& device);
bool has_out_of_order_queues(const Device& device);
bool has_native_kernels(const Device& device);
bool has_non_uniform_groups(const Device& device);
bool has_compiler(const Device& device);
bool has_linker(const Device& device);

// needs_claim(has_svm, "shared virtual memory")
Requirement needs_claim(bool (*is_claimed)(const Device&), const char* name);

}  // namespace clrun::runtime

// An extension's function, as CL() gives a core one.
#define CL_EXTENSION(device, function) \
  (::clrun::api_call(                  \
      #function, reinterpret_cast<decltype(&(function))>(::clrun::runtime::extension_function(device, #function))))
