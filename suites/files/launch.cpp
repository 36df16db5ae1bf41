#include "suites/files/launch.h"

#include <bit>

#include "core/util/text.h"
#include "suites/files/format/image_names.h"
#include "suites/files/format/values.h"

namespace clrun::files {
namespace {

using Kind = Argument::Kind;

// What an argument keeps alive during the launch.
struct BoundArgument {
  std::optional<Buffer<std::byte>> buffer;
  Handle<cl_mem> image;
  Handle<cl_sampler> sampler;
};

void skip_beyond_limits(const Device& device, const KernelTest& test) {
  const Sizes& local = test.range.local;
  for (size_t i = 0; i < local.dimensions(); ++i) {
    if (local[i] > device.max_item_sizes.at(i))
      Test::skip(fmt::format("a local size of {} in dimension {}", local[i], i));
  }
  if (local.product() > device.max_group_size) Test::skip(fmt::format("work-groups of {} items", local.product()));
  for (const Argument& argument : test.arguments) {
    const bool needs_images = argument.kind == Kind::image || argument.kind == Kind::sampler;
    if (needs_images && !device.has("__opencl_c_images")) Test::skip("images");
    if (argument.bytes() + 2 * guard_size_on(device) > device.max_allocation) {
      Test::skip(fmt::format("allocations of {} bytes", argument.bytes()));
    }
  }
}

void require_all_arguments(const Kernel& kernel, const KernelTest& test) {
  const auto parameters = CL(clGetKernelInfo).get<cl_uint>(kernel, CL_KERNEL_NUM_ARGS);
  if (parameters == test.arguments.size()) return;
  throw std::runtime_error(fmt::format("the kernel {} takes {}, and the test gives {}", test.kernel,
                                       counted(parameters, "argument"), test.arguments.size()));
}

Handle<cl_mem> make_image(Test& t, const Argument& argument) {
  const ImageShape& shape = argument.image;
  Bytes pixels = argument.input ? memory_of(*argument.input) : Bytes(argument.bytes(), std::byte{poison_byte});
  const cl_mem_flags flags = CL_MEM_COPY_HOST_PTR | (argument.input ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY);
  const cl_mem_object_type type = shape.depth > 0 ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;

  cl_uint count = 0;
  const cl_mem_flags access = flags & ~CL_MEM_COPY_HOST_PTR;
  CL(clGetSupportedImageFormats)(t.context(), access, type, 0, nullptr, &count);
  std::vector<cl_image_format> formats(count);
  if (count > 0) CL(clGetSupportedImageFormats)(t.context(), access, type, count, formats.data(), nullptr);
  const auto is_wanted = [&](const cl_image_format& format) {
    return format.image_channel_order == shape.format.image_channel_order &&
           format.image_channel_data_type == shape.format.image_channel_data_type;
  };
  if (std::none_of(formats.begin(), formats.end(), is_wanted)) {
    Test::skip(fmt::format("the image format {} {}",
                           setting_with(channel_orders, shape.format.image_channel_order).name,
                           setting_with(channel_data_types, shape.format.image_channel_data_type).name));
  }

  const auto require_extent = [&](size_t extent, cl_device_info limit) {
    if (extent > t.device().info<size_t>(limit)) Test::skip(fmt::format("images that are {} pixels across", extent));
  };
  require_extent(shape.width, shape.depth > 0 ? CL_DEVICE_IMAGE3D_MAX_WIDTH : CL_DEVICE_IMAGE2D_MAX_WIDTH);
  require_extent(shape.height, shape.depth > 0 ? CL_DEVICE_IMAGE3D_MAX_HEIGHT : CL_DEVICE_IMAGE2D_MAX_HEIGHT);
  require_extent(shape.depth, CL_DEVICE_IMAGE3D_MAX_DEPTH);

  // Unlike clCreateImage, these calls are in every version of OpenCL.
  if (shape.depth == 0) {
    return CL(clCreateImage2D)(t.context(), flags, &shape.format, shape.width, shape.height, 0, pixels.data());
  }
  return CL(clCreateImage3D)(t.context(), flags, &shape.format, shape.width, shape.height, shape.depth, 0, 0,
                             pixels.data());
}

void set_value(const Kernel& kernel, cl_uint index, const Array& value) {
  const Bytes bytes = memory_of(value);
  if (const cl_int code = CL(clSetKernelArg).status(kernel, index, bytes.size(), bytes.data()); code != CL_SUCCESS) {
    throw ClError("clSetKernelArg", code, fmt::format("argument {}, given as {}", index, value.type.name()));
  }
}

void require_local_memory(const Device& device, cl_ulong bytes) {
  if (bytes > device.info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE)) {
    Test::skip(fmt::format("{} bytes of local memory", bytes));
  }
}

// The format writes local memory and a null pointer alike. Only local memory can have another size than a cl_mem.
void set_null(Test& t, const Kernel& kernel, cl_uint index, size_t bytes) {
  const bool is_local = CL(clSetKernelArg).status(kernel, index, 2 * sizeof(cl_mem), nullptr) == CL_SUCCESS;
  if (is_local) require_local_memory(t.device(), bytes);
  kernel.set_argument(index, LocalMemory{is_local ? bytes : sizeof(cl_mem)});
}

BoundArgument bind_argument(Test& t, const Kernel& kernel, cl_uint index, const Argument& argument) {
  BoundArgument bound;
  switch (argument.kind) {
    case Kind::value: set_value(kernel, index, *argument.input); break;
    case Kind::null: set_null(t, kernel, index, argument.bytes()); break;
    case Kind::buffer:
      bound.buffer = argument.input ? t.buffer(memory_of(*argument.input)) : t.output<std::byte>(argument.bytes());
      kernel.set_argument(index, *bound.buffer);
      break;
    case Kind::image:
      bound.image = make_image(t, argument);
      kernel.set_argument(index, bound.image);
      break;
    case Kind::sampler:
      bound.sampler = CL(clCreateSampler)(t.context(), argument.sampler.normalized_coords ? CL_TRUE : CL_FALSE,
                                          argument.sampler.addressing_mode, argument.sampler.filter_mode);
      kernel.set_argument(index, bound.sampler);
      break;
  }
  return bound;
}

// Drivers often run larger groups than they promise for a kernel, so the launch is tried first.
Event enqueue_or_skip(Test& t, const Kernel& kernel, const Range& range) {
  try {
    return kernel.enqueue(t.queue(), range);
  } catch (const ClError& error) {
    const bool may_be_the_size = error.code() == CL_INVALID_WORK_GROUP_SIZE || error.code() == CL_OUT_OF_RESOURCES;
    if (!may_be_the_size || range.local.product() <= kernel.largest_group()) throw;
    Test::skip(fmt::format("work-groups of {} items for this kernel", range.local.product()));
  }
}

Bytes read_back(Test& t, const Argument& argument, const BoundArgument& bound) {
  if (bound.buffer) return bytes_of(bound.buffer->read());
  const std::span<std::byte> pixels = t.host_output<std::byte>(argument.bytes());
  const std::array<size_t, 3> origin{};
  const std::array<size_t, 3> region{argument.image.width, argument.image.height,
                                     std::max<size_t>(argument.image.depth, 1)};
  CL(clEnqueueReadImage)
  (t.queue(), bound.image, CL_TRUE, origin.data(), region.data(), 0, 0, pixels.data(), 0, nullptr, nullptr);
  return bytes_of(pixels);
}

}  // namespace

size_t guard_size_on(const Device& device) {
  return std::bit_ceil(std::max(GuardedBytes::least_guard_size, device.base_alignment));
}

Kernel find_kernel(Test& t, cl_program program, const std::string& name) {
  try {
    return t.kernel(program, name);
  } catch (const ClError& error) {
    if (error.code() != CL_INVALID_KERNEL_NAME) throw;
    throw ClError("clCreateKernel", error.code(), "kernel_name is " + name);
  }
}

std::vector<Bytes> launch(Test& t, cl_program program, const KernelTest& test) {
  skip_beyond_limits(t.device(), test);
  const Kernel kernel = find_kernel(t, program, test.kernel);
  require_all_arguments(kernel, test);
  std::vector<BoundArgument> bound;
  for (const Argument& argument : test.arguments) bound.push_back(bind_argument(t, kernel, bound.size(), argument));
  require_local_memory(t.device(),
                       CL(clGetKernelWorkGroupInfo).get<cl_ulong>(kernel, t.device().id, CL_KERNEL_LOCAL_MEM_SIZE));
  const Event done = enqueue_or_skip(t, kernel, test.range);
  CL(clWaitForEvents)(1, done.address());
  std::vector<Bytes> outputs(bound.size());
  for (size_t i = 0; i < bound.size(); ++i) {
    if (test.arguments[i].expected) outputs[i] = read_back(t, test.arguments[i], bound[i]);
  }
  return outputs;
}

}  // namespace clrun::files
