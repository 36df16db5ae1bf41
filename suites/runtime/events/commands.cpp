#include "suites/runtime/events/commands.h"

#include <cstring>

namespace clrun::runtime::events {
namespace {

using enum Place;

constexpr size_t byte_count = Rig::size;
constexpr const size_t* origin = no_offset.data();
constexpr const size_t* pixels = Rig::pixels.data();
constexpr Triple rows_of_bytes = {64, 8, 2};
constexpr const size_t* rows = rows_of_bytes.data();
constexpr size_t one = 1;
constexpr size_t four = 4;

// The call's status, with the wait list and the event added to its arguments.
template <class Call, class... Args>
cl_int with(Waits waits, const Call& call, Args... arguments) {
  return call.raw(arguments..., waits.count, waits.list, waits.done);
}

template <class Call, class... Args>
cl_int map_with(Rig& rig, Waits waits, const Call& call, Args... arguments) {
  cl_int code = CL_SUCCESS;
  rig.mapping = call.raw(arguments..., waits.count, waits.list, waits.done, &code);
  return code;
}

cl_int run_natively(Rig& rig, cl_command_queue queue, Waits waits) {
  std::array<void*, 2> pointers = {rig.target.memory.get(), rig.source.memory.get()};
  const std::array<cl_mem, 2> buffers = {rig.target.memory, rig.source.memory};
  std::array<const void*, 2> places = {pointers.data(), &pointers[1]};
  const auto copy = [](void* given) {
    std::memcpy(static_cast<void**>(given)[0], static_cast<void**>(given)[1], byte_count);
  };
  return with(waits, CL(clEnqueueNativeKernel), queue, +copy, pointers.data(), sizeof pointers, 2, buffers.data(),
              places.data());
}

#define ENQUEUE(...) []([[maybe_unused]] Rig& rig, cl_command_queue queue, Waits waits) { return __VA_ARGS__; }
#define CALL(function, ...) ENQUEUE(with(waits, CL(function), queue __VA_OPT__(, ) __VA_ARGS__))

constexpr Command commands[] = {
    {"kernel",
     CLRUN_NAMED(CL_COMMAND_NDRANGE_KERNEL),
     {1, 0},
     buffer,
     buffer,
     CALL(clEnqueueNDRangeKernel, cl_kernel{*rig.kernel}, 1, nullptr, &four, &one)},
    {"task", CLRUN_NAMED(CL_COMMAND_TASK), {1, 0}, buffer, buffer, CALL(clEnqueueTask, cl_kernel{*rig.kernel})},
    {"native_kernel", CLRUN_NAMED(CL_COMMAND_NATIVE_KERNEL), {1, 0}, buffer, buffer, run_natively},
    {"read_buffer",
     CLRUN_NAMED(CL_COMMAND_READ_BUFFER),
     {1, 0},
     buffer,
     host,
     CALL(clEnqueueReadBuffer, rig.source.memory.get(), CL_FALSE, 0, byte_count, rig.host_target.data())},
    {"write_buffer",
     CLRUN_NAMED(CL_COMMAND_WRITE_BUFFER),
     {1, 0},
     host,
     buffer,
     CALL(clEnqueueWriteBuffer, rig.target.memory.get(), CL_FALSE, 0, byte_count, rig.right_bytes.data())},
    {"copy_buffer",
     CLRUN_NAMED(CL_COMMAND_COPY_BUFFER),
     {1, 0},
     buffer,
     buffer,
     CALL(clEnqueueCopyBuffer, rig.source.memory.get(), rig.target.memory.get(), 0, 0, byte_count)},
    {"fill_buffer",
     CLRUN_NAMED(CL_COMMAND_FILL_BUFFER),
     {1, 2},
     host,
     buffer,
     CALL(clEnqueueFillBuffer, rig.target.memory.get(), rig.right_bytes.data(), 4, 0, byte_count)},
    {"read_rectangle",
     CLRUN_NAMED(CL_COMMAND_READ_BUFFER_RECT),
     {1, 1},
     buffer,
     host,
     CALL(clEnqueueReadBufferRect, rig.source.memory.get(), CL_FALSE, origin, origin, rows, 0, 0, 0, 0,
          rig.host_target.data())},
    {"write_rectangle",
     CLRUN_NAMED(CL_COMMAND_WRITE_BUFFER_RECT),
     {1, 1},
     host,
     buffer,
     CALL(clEnqueueWriteBufferRect, rig.target.memory.get(), CL_FALSE, origin, origin, rows, 0, 0, 0, 0,
          rig.right_bytes.data())},
    {"copy_rectangle",
     CLRUN_NAMED(CL_COMMAND_COPY_BUFFER_RECT),
     {1, 1},
     buffer,
     buffer,
     CALL(clEnqueueCopyBufferRect, rig.source.memory.get(), rig.target.memory.get(), origin, origin, rows, 0, 0, 0, 0)},
    {"map_buffer",
     CLRUN_NAMED(CL_COMMAND_MAP_BUFFER),
     {1, 0},
     buffer,
     mapping,
     ENQUEUE(map_with(rig, waits, CL(clEnqueueMapBuffer), queue, rig.source.memory.get(), CL_FALSE, CL_MAP_READ, 0,
                      byte_count))},
    {"unmap",
     CLRUN_NAMED(CL_COMMAND_UNMAP_MEM_OBJECT),
     {1, 0},
     mapping,
     buffer,
     CALL(clEnqueueUnmapMemObject, rig.target.memory.get(), rig.mapping)},
    {"migrate",
     CLRUN_NAMED(CL_COMMAND_MIGRATE_MEM_OBJECTS),
     {1, 2},
     buffer,
     none,
     CALL(clEnqueueMigrateMemObjects, 1, rig.source.memory.address(), 0)},
    {"read_image",
     CLRUN_NAMED(CL_COMMAND_READ_IMAGE),
     {1, 0},
     image,
     host,
     CALL(clEnqueueReadImage, rig.source.memory.get(), CL_FALSE, origin, pixels, 0, 0, rig.host_target.data())},
    {"write_image",
     CLRUN_NAMED(CL_COMMAND_WRITE_IMAGE),
     {1, 0},
     host,
     image,
     CALL(clEnqueueWriteImage, rig.target.memory.get(), CL_FALSE, origin, pixels, 0, 0, rig.right_bytes.data())},
    {"copy_image",
     CLRUN_NAMED(CL_COMMAND_COPY_IMAGE),
     {1, 0},
     image,
     image,
     CALL(clEnqueueCopyImage, rig.source.memory.get(), rig.target.memory.get(), origin, origin, pixels)},
    {"fill_image",
     CLRUN_NAMED(CL_COMMAND_FILL_IMAGE),
     {1, 2},
     host,
     image,
     CALL(clEnqueueFillImage, rig.target.memory.get(), rig.right_colour.data(), origin, pixels)},
    {"image_to_buffer",
     CLRUN_NAMED(CL_COMMAND_COPY_IMAGE_TO_BUFFER),
     {1, 0},
     image,
     buffer,
     CALL(clEnqueueCopyImageToBuffer, rig.source.memory.get(), rig.target.memory.get(), origin, pixels, 0)},
    {"buffer_to_image",
     CLRUN_NAMED(CL_COMMAND_COPY_BUFFER_TO_IMAGE),
     {1, 0},
     buffer,
     image,
     CALL(clEnqueueCopyBufferToImage, rig.source.memory.get(), rig.target.memory.get(), 0, origin, pixels)},
    {"map_image",
     CLRUN_NAMED(CL_COMMAND_MAP_IMAGE),
     {1, 0},
     image,
     mapping,
     ENQUEUE(map_with(rig, waits, CL(clEnqueueMapImage), queue, rig.source.memory.get(), CL_FALSE, CL_MAP_READ, origin,
                      pixels, &rig.row_pitch, nullptr))},
    {"marker", CLRUN_NAMED(CL_COMMAND_MARKER), {1, 2}, none, none, CALL(clEnqueueMarkerWithWaitList)},
    {"barrier", CLRUN_NAMED(CL_COMMAND_BARRIER), {1, 2}, none, none, CALL(clEnqueueBarrierWithWaitList)},
    {"svm_copy",
     CLRUN_NAMED(CL_COMMAND_SVM_MEMCPY),
     {2, 0},
     svm,
     svm,
     CALL(clEnqueueSVMMemcpy, CL_FALSE, rig.target.svm, rig.source.svm, byte_count)},
    {"svm_fill",
     CLRUN_NAMED(CL_COMMAND_SVM_MEMFILL),
     {2, 0},
     host,
     svm,
     CALL(clEnqueueSVMMemFill, rig.target.svm, rig.right_bytes.data(), 4, byte_count)},
    {"svm_map",
     CLRUN_NAMED(CL_COMMAND_SVM_MAP),
     {2, 0},
     svm,
     mapping,
     CALL(clEnqueueSVMMap, CL_FALSE, CL_MAP_READ, rig.mapping = rig.source.svm, byte_count)},
    {"svm_unmap", CLRUN_NAMED(CL_COMMAND_SVM_UNMAP), {2, 0}, mapping, svm, CALL(clEnqueueSVMUnmap, rig.target.svm)},
    {"svm_migrate",
     CLRUN_NAMED(CL_COMMAND_SVM_MIGRATE_MEM),
     {2, 1},
     svm,
     none,
     CALL(clEnqueueSVMMigrateMem, 1, const_cast<const void**>(&rig.source.svm), nullptr, 0)},
    // The callback frees nothing, so the rig can.
    {"svm_free",
     CLRUN_NAMED(CL_COMMAND_SVM_FREE),
     {2, 0},
     svm,
     none,
     CALL(
         clEnqueueSVMFree, 1, &rig.source.svm, +[](cl_command_queue, cl_uint, void**, void*) {}, nullptr)},
};

#undef CALL
#undef ENQUEUE

}  // namespace

std::span<const Command> all_commands() { return commands; }

const Command& command_called(std::string_view name) {
  return *std::find_if(std::begin(commands), std::end(commands),
                       [&](const Command& command) { return command.name == name; });
}

std::string Command::missing(const Device& device) const {
  if (device.version < since) return "OpenCL " + since.text();
  if (uses(image) && !has_images(device)) return "images";
  if (uses(svm) && !has_svm(device)) return "shared virtual memory";
  if (is_kernel() && !device.has_compiler) return "a compiler";
  return type.value == CL_COMMAND_NATIVE_KERNEL && !has_native_kernels(device) ? "native kernels" : "";
}

}  // namespace clrun::runtime::events
