// Tries the sizes of memory, images and work-groups that the device claims.
#include "core/util/host.h"
#include "core/util/limits.h"
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::device {
namespace {

const std::string limits_table = api_spec("device-queries-table");
constexpr uint64_t mebibyte = uint64_t{1} << 20;

Kernel limit_kernel(Test& t, const char* name) {
  return t.kernel("runtime/limits.cl", name, t.device().has_type("long") ? "-DINDEX=ulong" : "-DINDEX=uint");
}

// Whether the host pays for the parts of a buffer that are never touched. Needs a process that has done little.
bool untouched_memory_costs(Test& t) {
  if (address_space_is_limited()) return true;
  // What a GPU takes from the host's memory does not show in this process.
  if (t.device().info<cl_device_type>(CL_DEVICE_TYPE) != CL_DEVICE_TYPE_CPU &&
      claims(t.device(), CL_DEVICE_HOST_UNIFIED_MEMORY, {1, 1})) {
    return true;
  }
  const uint64_t size = std::min<uint64_t>(128 * mebibyte, t.device().max_allocation);
  cl_command_queue queue = t.queue();
  const uint64_t before = peak_resident_bytes();
  write_bytes(queue, make_buffer(t.context(), size), 0, sizeof size, &size);
  return peak_resident_bytes() - before > size / 4;
}

// The part of a claimed size that can be tried without exhausting the machine.
uint64_t affordable(Test& t, uint64_t claimed, bool costs_host_memory = true) {
  const uint64_t budget = std::min(usable_memory_bytes() / 4, t.by_level<uint64_t>(256, 1024, 1 << 20) * mebibyte);
  if (!costs_host_memory || claimed <= budget) return claimed;
  t.note(fmt::format("tried {} of the {} bytes that are claimed, to spare the host's memory", budget, claimed));
  return budget;
}

// The ends of the buffer, and both sides of where an offset of 31 or 32 bits would wrap.
std::vector<uint64_t> far_apart_words(uint64_t size) {
  const uint64_t count = size / sizeof(cl_uint);
  std::vector<uint64_t> indices = {0};
  for (uint64_t edge = 1 << 8; edge < count - 1; edge *= 2) indices.insert(indices.end(), {edge - 1, edge});
  indices.push_back(count - 1);
  return indices;
}

void visit_words(Test& t, const char* kernel_name, cl_mem buffer, uint64_t size, bool is_written) {
  const auto scope = t.scope("a buffer of {} bytes", size);
  const std::vector<uint64_t> indices = far_apart_words(size);
  const auto words = t.random<cl_uint>(indices.size());
  for (size_t i = 0; i < words.size(); ++i) write_bytes(t.queue(), buffer, 4 * indices[i], 4, &words[i]);
  const auto found = t.output<cl_uint>(words.size());
  cl_mem places = t.device().has_type("long") ? cl_mem{t.input(indices)}
                                              : cl_mem{t.input(std::vector<cl_uint>(indices.begin(), indices.end()))};
  limit_kernel(t, kernel_name).run({words.size(), 1}, found, buffer, places);
  t.expect_equal("the words that the kernel read", found, words);
  for (size_t i = 0; i < words.size(); ++i) {
    cl_uint word = 0;
    read_bytes(t.queue(), buffer, 4 * indices[i], 4, &word);
    t.expect_value(fmt::format("word {}", indices[i]), word, is_written ? ~words[i] : words[i]);
  }
}

CLRUN_TEST("runtime/device/limits/allocation", limits_table, .cost = 0.3, .exclusive = true, .own_process = true) {
  const uint64_t wanted = affordable(t, t.device().max_allocation, untouched_memory_costs(t));
  // Other programs may hold some of the device's memory, so running out is no proof of a fault.
  for (uint64_t size = wanted;; size /= 2) {
    try {
      visit_words(t, "visit_global", make_buffer(t.context(), size), size, true);
      return;
    } catch (const ClError& error) {
      if (!error.is_out_of_resources() || size <= wanted / 8) throw;
      t.warn(error.what());
    }
  }
}

CLRUN_TEST("runtime/device/limits/constant_buffer", limits_table, .batch = "limits") {
  const auto claimed = t.device().info<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  const uint64_t size = affordable(t, std::min(claimed, t.device().max_allocation));
  visit_words(t, "visit_constant", make_buffer(t.context(), size, CL_MEM_READ_ONLY), size, false);
}

CLRUN_TEST("runtime/device/limits/local_memory", limits_table, .batch = "limits") {
  const Kernel kernel = limit_kernel(t, "fill_local");
  const auto claimed = t.device().info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  // The kernel may need some for itself, and that may depend on the argument's alignment.
  const Info info = group_info(t, kernel, t.device().id);
  kernel.set_argument(1, LocalMemory{claimed / 2});
  const auto used = info.get<cl_ulong>(CLRUN_NAMED(CL_KERNEL_LOCAL_MEM_SIZE));
  const cl_ulong own = round_up(used - std::min(used, claimed / 2), sizeof(cl_long16));
  if (!t.expect(own < claimed, "a kernel with no local variables takes {} bytes of local memory", own)) return;

  const cl_uint count = (claimed - own) / sizeof(cl_uint);
  const size_t items = kernel.largest_group(64);
  const auto scope = t.scope("{} bytes of local memory", count * sizeof(cl_uint));
  const auto sums = t.output<cl_uint>(items);
  kernel.run({items, items}, sums, LocalMemory{count * sizeof(cl_uint)}, count);
  t.expect_equal("sums", sums, [&](size_t id) {
    cl_uint sum = 0;
    for (cl_uint i = id; i < count; i += items) sum = sum * 3 + i * 2654435761U;
    return sum;
  });
}

CLRUN_TEST("runtime/device/limits/work_group", limits_table, .cost = 0.2, .batch = "limits") {
  const Kernel kernel = limit_kernel(t, "number_items");
  const auto most = group_info(t, kernel, t.device().id).get<size_t>(CLRUN_NAMED(CL_KERNEL_WORK_GROUP_SIZE));
  // The longest group along each dimension, filled up along the next.
  for (size_t longest = 0; longest < 3; ++longest) {
    Triple shape = {1, 1, 1};
    size_t items = 1;
    for (size_t i = longest; i < longest + 3; ++i) {
      shape[i % 3] = std::clamp<size_t>(most / items, 1, std::max<size_t>(t.device().max_item_sizes.at(i % 3), 1));
      items *= shape[i % 3];
    }
    const auto scope = t.scope("a group of {} by {} by {}", shape[0], shape[1], shape[2]);
    const auto numbers = t.output<cl_uint>(items);
    const Sizes group(shape[0], shape[1], shape[2]);
    kernel.run({group, group}, numbers);
    t.expect_equal("numbers", numbers, [&](size_t i) { return i + items; });
  }
}

// A buffer has no type, so its address must suit any type that fits in it.
CLRUN_TEST("runtime/device/limits/alignment", c_spec("alignment-of-types"), .batch = "limits") {
  const cl_uint alignment = t.device().has_type("long") ? sizeof(cl_long16) : sizeof(cl_int16);
  const Kernel kernel = limit_kernel(t, "misalignments");
  std::vector<Memory> buffers;
  for (const size_t size : {128, 129, 200, 1000, 4099}) {
    const auto scope = t.scope("buffers of {} bytes", size);
    const auto found = t.output<cl_uint>(2);
    cl_mem first = buffers.emplace_back(make_buffer(t.context(), size));
    cl_mem second = buffers.emplace_back(make_buffer(t.context(), size, CL_MEM_READ_ONLY));
    kernel.run({1, 1}, found, first, second, alignment);
    t.expect_equal("the distance from an address that suits the largest type", found, std::array<cl_uint, 2>{});
  }
}

struct ImageLimit {
  std::string_view name;
  NamedConstant query;
  cl_mem_object_type type;
  const char* kernel;
  size_t dimension;
  Triple least_size = {1, 1, 1};
};

constexpr NamedConstant widest_2d = CLRUN_NAMED(CL_DEVICE_IMAGE2D_MAX_WIDTH);
constexpr NamedConstant most_layers = CLRUN_NAMED(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);

constexpr ImageLimit image_limits[] = {
    {"1d_width", widest_2d, CL_MEM_OBJECT_IMAGE1D, "read_image1d_t", 0},
    {"1d_buffer", CLRUN_NAMED(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), CL_MEM_OBJECT_IMAGE1D_BUFFER, "read_image1d_buffer_t",
     0},
    {"1d_layers", most_layers, CL_MEM_OBJECT_IMAGE1D_ARRAY, "read_image1d_array_t", 1, {2, 2, 1}},
    {"2d_width", widest_2d, CL_MEM_OBJECT_IMAGE2D, "read_image2d_t", 0, {2, 2, 1}},
    {"2d_height", CLRUN_NAMED(CL_DEVICE_IMAGE2D_MAX_HEIGHT), CL_MEM_OBJECT_IMAGE2D, "read_image2d_t", 1, {2, 2, 1}},
    {"2d_layers", most_layers, CL_MEM_OBJECT_IMAGE2D_ARRAY, "read_image2d_array_t", 2, {2, 2, 2}},
    {"3d_width", CLRUN_NAMED(CL_DEVICE_IMAGE3D_MAX_WIDTH), CL_MEM_OBJECT_IMAGE3D, "read_image3d_t", 0, {2, 2, 2}},
    {"3d_height", CLRUN_NAMED(CL_DEVICE_IMAGE3D_MAX_HEIGHT), CL_MEM_OBJECT_IMAGE3D, "read_image3d_t", 1, {2, 2, 2}},
    {"3d_depth", CLRUN_NAMED(CL_DEVICE_IMAGE3D_MAX_DEPTH), CL_MEM_OBJECT_IMAGE3D, "read_image3d_t", 2, {2, 2, 2}},
};

void check_image_limit(Test& t, const ImageLimit& limit) {
  const Device& device = t.device();
  const bool has_1_2 = device.version >= Version{1, 2};
  if (!has_1_2 && limit.type != CL_MEM_OBJECT_IMAGE2D && limit.type != CL_MEM_OBJECT_IMAGE3D) Test::skip("OpenCL 1.2");
  const auto claimed = device.info<size_t>(limit.query.value);
  if (claimed == 0) Test::skip("images of this type");
  Triple size = limit.least_size;
  // Coordinates are ints.
  const uint64_t pixels = std::min<uint64_t>({claimed, device.max_allocation / sizeof(cl_uint), CL_INT_MAX});
  size[limit.dimension] = affordable(t, pixels * sizeof(cl_uint)) / sizeof(cl_uint);
  const auto scope = t.scope("an image of {} by {} by {}", size[0], size[1], size[2]);
  const Memory store =
      limit.type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? make_buffer(t.context(), size[0] * sizeof(cl_uint)) : Memory();
  const Memory image = make_image(device, t.context(), limit.type, size, CL_MEM_READ_ONLY, store);

  const Triple one_pixel = {1, 1, 1};
  const std::array<Triple, 2> corners = {Triple{size[0] - 1, size[1] - 1, size[2] - 1}, no_offset};
  const auto colours = t.random<cl_uint>(corners.size());
  for (size_t i = 0; i < corners.size(); ++i) {
    CL(clEnqueueWriteImage)
    (t.queue(), image, CL_TRUE, corners[i].data(), one_pixel.data(), 0, 0, &colours[i], 0, nullptr, nullptr);
  }
  const auto read = t.host_output<cl_uint>(corners.size());
  for (size_t i = 0; i < corners.size(); ++i) {
    CL(clEnqueueReadImage)
    (t.queue(), image, CL_TRUE, corners[i].data(), one_pixel.data(), 0, 0, &read[i], 0, nullptr, nullptr);
  }
  t.expect_equal("the last and the first pixel", read, colours);
  if (t.level() == Level::quick || !has_1_2) return;
  const auto pixel = t.output<cl_uint>(1);
  const auto [x, y, z] = corners[0];
  const cl_int4 place = {{static_cast<cl_int>(x), static_cast<cl_int>(y), static_cast<cl_int>(z), 0}};
  t.kernel("runtime/image_limits.cl", limit.kernel).run({1}, pixel, image, place);
  t.expect_value("the last pixel, as a kernel reads it", pixel.read()[0], colours[0]);
}

CLRUN_TESTS {
  for (const ImageLimit& limit : image_limits) {
    tests.add(fmt::format("runtime/device/limits/image_{}", limit.name), limits_table,
              {.requirements = {needs("__opencl_c_images")}, .cost = 0.06, .batch = "image limits"},
              [&limit](Test& t) { check_image_limit(t, limit); });
  }
}

}  // namespace
}  // namespace clrun::runtime::device
