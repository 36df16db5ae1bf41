#include <cstring>

#include "suites/runtime/events/commands.h"

namespace clrun::runtime::events {
namespace {

constexpr cl_uchar old_byte = 0x11;

bool is_on_device(Place place) { return place == Place::buffer || place == Place::image || place == Place::svm; }

Waits waits_for(std::initializer_list<cl_event> after, Event& done) {
  return {static_cast<cl_uint>(after.size()), after.size() > 0 ? after.begin() : nullptr, done.out()};
}

}  // namespace

Rig::Rig(Test& test, const Command& its_command, cl_context its_context)
    : t(test),
      command(its_command),
      context(its_context != nullptr ? its_context : t.context()),
      own_queue(make_queue(context, t.device().id)),
      source(make_side(command.from)),
      target(make_side(command.to)),
      spare(make_buffer(context, size)) {
  // A new buffer may still hold the right bytes of an earlier test.
  const auto right_byte = t.rng().between<cl_uchar>(old_byte + 1, poison_byte - 1);
  right_colour.fill(right_byte);
  right_bytes.fill(right_byte);
  old_bytes.fill(old_byte);
  poison_bytes.fill(poison_byte);
  if (!command.is_kernel()) return;
  if (context == t.context()) {
    kernel = t.kernel("runtime/commands.cl", "copy_words");
  } else {
    program = build_program(context, t.device().id, kernel_source("runtime/commands.cl"), "");
    kernel = t.kernel(program, "copy_words");
  }
  kernel->set_arguments(target.memory, source.memory, cl_uint{size / sizeof(cl_uint)});
}

Rig::~Rig() {
  // After an error, commands may still be using the memory.
  if (std::uncaught_exceptions() > 0) return;
  for (void* svm : {source.svm, target.svm}) {
    if (svm != nullptr) CL(clSVMFree).raw(context, svm);
  }
}

Rig::Side Rig::make_side(Place place) {
  if (place == Place::buffer) return {make_buffer(context, size)};
  if (place == Place::image) return {make_image(t.device(), context, CL_MEM_OBJECT_IMAGE2D, pixels)};
  if (place != Place::svm) return {};
  void* svm = CL(clSVMAlloc).raw(context, CL_MEM_READ_WRITE, size, 0);
  if (svm == nullptr) throw std::runtime_error("clSVMAlloc returned NULL");
  return {.svm = svm};
}

Event Rig::put(cl_command_queue queue, Place place, const Side& side, const Bytes& bytes,
               std::initializer_list<cl_event> after) {
  Event event;
  const auto [count, list, done] = waits_for(after, event);
  if (place == Place::image) {
    CL(clEnqueueWriteImage)
    (queue, side.memory, CL_FALSE, no_offset.data(), pixels.data(), 0, 0, bytes.data(), count, list, done);
  } else if (place == Place::svm) {
    CL(clEnqueueSVMMemcpy)(queue, CL_FALSE, side.svm, bytes.data(), size, count, list, done);
  } else {
    CL(clEnqueueWriteBuffer)
    (queue, place == Place::buffer ? side.memory : spare, CL_FALSE, 0, size, bytes.data(), count, list, done);
  }
  return event;
}

void Rig::map_target() {
  if (command.to == Place::svm) {
    CL(clEnqueueSVMMap)(own_queue, CL_TRUE, CL_MAP_WRITE, mapping = target.svm, size, 0, nullptr, nullptr);
  } else {
    mapping = CL(clEnqueueMapBuffer)(own_queue, target.memory, CL_TRUE, CL_MAP_WRITE, 0, size, 0, nullptr, nullptr);
  }
}

void Rig::end_mapping(Place place, const Side& side) {
  if (place == Place::svm) {
    CL(clEnqueueSVMUnmap)(own_queue, mapping, 0, nullptr, nullptr);
  } else {
    CL(clEnqueueUnmapMemObject)(own_queue, side.memory, mapping, 0, nullptr, nullptr);
  }
  CL(clFinish)(own_queue);
}

void Rig::reset() {
  host_target = poison_bytes;
  put(own_queue, command.from, source, old_bytes, {});
  put(own_queue, command.to, target, poison_bytes, {});
  CL(clFinish)(own_queue);
  if (command.from != Place::mapping) return;
  map_target();
  std::memcpy(mapping, right_bytes.data(), size);
}

Event Rig::prepare(cl_command_queue queue, std::initializer_list<cl_event> after) {
  if (is_on_device(command.from)) return put(queue, command.from, source, right_bytes, after);
  return put(queue, command.from == Place::mapping ? Place::none : command.to, target, poison_bytes, after);
}

void Rig::make_ready() {
  reset();
  prepare(own_queue);
  CL(clFinish)(own_queue);
}

Event Rig::enqueue(cl_command_queue queue, std::initializer_list<cl_event> after) {
  Event event;
  const cl_int code = command.enqueue(*this, queue, waits_for(after, event));
  if (code != CL_SUCCESS) throw ClError(fmt::format("enqueueing {}", command.type.name), code);
  if (event == nullptr) throw std::runtime_error(fmt::format("enqueueing {} gave no event", command.type.name));
  return event;
}

Rig::Bytes Rig::result() {
  Bytes found = host_target;
  if (command.to == Place::buffer) read_bytes(own_queue, target.memory, 0, size, found.data());
  if (command.to == Place::image) {
    CL(clEnqueueReadImage)
    (own_queue, target.memory, CL_TRUE, no_offset.data(), pixels.data(), 0, 0, found.data(), 0, nullptr, nullptr);
  }
  if (command.to == Place::svm)
    CL(clEnqueueSVMMemcpy)(own_queue, CL_TRUE, found.data(), target.svm, size, 0, nullptr, nullptr);
  if (command.to == Place::mapping) {
    const size_t row_size = size / pixels[1];
    for (size_t row = 0; row < pixels[1]; ++row) {
      const size_t offset = row * (command.from == Place::image ? row_pitch : row_size);
      std::memcpy(&found[row * row_size], static_cast<const char*>(mapping) + offset, row_size);
    }
  }
  unmap_result();
  return found;
}

void Rig::unmap_result() {
  if (command.to == Place::mapping) end_mapping(command.from, source);
}

void Rig::check_result() {
  if (command.to != Place::none) t.expect_equal("the command's result", result(), right_bytes);
}

}  // namespace clrun::runtime::events
