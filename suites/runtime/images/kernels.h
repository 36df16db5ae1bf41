#pragma once

#include <initializer_list>

#include "suites/runtime/images/image.h"

// The kernels of kernels/runtime/images, made for one shape at a time and built in batches.
namespace clrun::runtime::images {

// Each is a program of its own, since it needs other options or extensions.
enum class Dialect { plain, half, read_write };

// For a test that uses the kernels in the named files.
TestOptions kernel_options(const Shape& shape, Dialect dialect, std::vector<std::string> files);
Kernel image_kernel(Test& t, const Shape& shape, Dialect dialect, std::string_view name);

// The formats that a kernel of this dialect may use with this access.
std::vector<Format> kernel_formats(Test& t, const Shape& shape, Dialect dialect, cl_mem_flags access);

Precision precision_of(const Test& t, Dialect dialect);

// The argument that chooses between read_imagef, read_imagei and read_imageui, and likewise for writes.
cl_uint function_for(const Format& format);

// One work-item for each of `count` things, and a few more.
Range items_for(const Kernel& kernel, size_t count);

}  // namespace clrun::runtime::images
