#include "suites/files/repro/launch_watcher.h"

#include <algorithm>
#include <cstring>

#include "core/testing/memory.h"
#include "suites/files/format/values.h"
#include "suites/files/program.h"
#include "suites/files/repro/c_source.h"

namespace clrun::files {
namespace {

constexpr size_t largest_followed_buffer = size_t{256} << 20;

Sizes sizes_at(const size_t* sizes, size_t dimensions) {
  return sizes == nullptr ? Sizes() : first_sizes(sizes, dimensions);
}

// For a struct, or a type that only a macro knows.
std::optional<ElementType> stand_in_type(size_t bytes, bool is_buffer) {
  for (const std::string_view name : {"uint", "ushort", "uchar", "ulong", "uint4", "uint8", "uint16", "ulong16"}) {
    const ElementType type = *ElementType::named(name);
    if (is_buffer ? bytes % type.size() == 0 : bytes == type.size()) return type;
  }
  return std::nullopt;
}

// Guards::at_the_end makes a buffer longer than its contents. The guard is one of Test's 64 guard bytes, repeated.
size_t size_without_guard(const Bytes& buffer, size_t guard_size) {
  if (buffer.size() <= guard_size) return buffer.size();
  const std::byte last = buffer.back();
  const bool is_guard = last >= std::byte{0x81} && last < std::byte{0x81 + 64} &&
                        std::all_of(buffer.end() - guard_size, buffer.end(), [&](std::byte b) { return b == last; });
  return buffer.size() - (is_guard ? guard_size : 0);
}

Program with_options(Program program, const char* options) {
  set_host_options(program, options != nullptr ? options : "");
  return program;
}

}  // namespace

void LaunchWatcher::after_call(const Call& call) {
  if (!call.succeeded()) return;
  watch_programs(call);
  watch_buffers(call);
  images_.after_call(call);
}

void LaunchWatcher::watch_programs(const Call& call) {
  if (const uint64_t made = call.result.bits; call.result.kind == TracedValue::Kind::object) {
    programs_.erase(made);
    kernels_.erase(made);
    buffers_.erase(made);
    other_objects_.insert(made);
  }
  if (call.name == "clCreateProgramWithSource") {
    programs_[call.result.bits] = std::make_shared<Program>(Program{without_comments(source_given_to(call))});
  } else if (call.name == "clBuildProgram" && programs_.contains(call[0])) {
    programs_[call[0]] = std::make_shared<Program>(with_options(*programs_[call[0]], call.pointer<char>(3)));
  } else if (call.name == "clCreateKernel" && programs_.contains(call[0])) {
    kernels_[call.result.bits] = {programs_[call[0]], call.pointer<char>(1)};
  } else if (call.name.starts_with("clSetKernelArg") && kernels_.contains(call[0])) {
    note_argument(call);
  }
}

void LaunchWatcher::note_argument(const Call& call) {
  GivenArgument& argument = kernels_[call[0]].arguments[call[1]] = {};
  if (call.name != "clSetKernelArg") return;
  argument.size = call[2];
  if (call[3] == 0) {
    argument.kind = Argument::Kind::null;
    return;
  }
  argument.value.assign(call.pointer<std::byte>(3), call.pointer<std::byte>(3) + argument.size);
  if (argument.size == sizeof(cl_mem)) std::memcpy(&argument.object, argument.value.data(), argument.size);
  if (buffers_.contains(argument.object)) {
    argument.kind = Argument::Kind::buffer;
  } else if (!other_objects_.contains(argument.object)) {
    argument.kind = Argument::Kind::value;
  }
}

void LaunchWatcher::watch_buffers(const Call& call) {
  constexpr size_t reads_kept = 16;
  const auto view_at = [&](size_t index) { return buffers_.contains(call[index]) ? &buffers_[call[index]] : nullptr; };
  if (call.name == "clCreateBuffer" && call[2] <= largest_followed_buffer) {
    View& view =
        buffers_[call.result.bits] = {std::make_shared<Storage>(), 0, call[2], (call[1] & CL_MEM_READ_ONLY) != 0};
    view.storage->written = std::make_shared<Bytes>(view.size, std::byte{poison_byte});
    if (call[3] != 0) note_write(view, 0, view.size, {call.pointer<std::byte>(3), view.size});
  } else if (call.name == "clCreateSubBuffer" && view_at(0) != nullptr && call[3] != 0) {
    const View whole = *view_at(0);
    const cl_buffer_region& region = *call.pointer<cl_buffer_region>(3);
    if (region.origin > whole.size || region.size > whole.size - region.origin) return;
    buffers_[call.result.bits] = {whole.storage, region.origin, region.size,
                                  whole.read_only || (call[1] & CL_MEM_READ_ONLY) != 0};
  } else if (call.name == "clReleaseMemObject") {
    buffers_.erase(call[0]);
  } else if (call.name == "clEnqueueWriteBuffer" && view_at(1) != nullptr) {
    note_write(*view_at(1), call[3], call[4], {call.pointer<std::byte>(5), call[4]});
  } else if (call.name == "clEnqueueFillBuffer" && view_at(1) != nullptr) {
    note_write(*view_at(1), call[4], call[5], {call.pointer<std::byte>(2), call[3]});
  } else if (call.name == "clEnqueueReadBuffer" && view_at(1) != nullptr) {
    const View& view = *view_at(1);
    const auto* host = call.pointer<std::byte>(5);
    std::erase_if(
        reads_, [&](const auto& read) { return read->host < host + call[4] && host < read->host + read->seen.size(); });
    if (call[2] == CL_FALSE || !view.storage->last_launch || host == nullptr || call[4] > view.size) return;
    reads_.push_front(std::make_shared<ReadBack>(
        ReadBack{host, view.storage->last_launch, view.storage.get(), view.offset + call[3], {host, host + call[4]}}));
    if (reads_.size() > reads_kept) reads_.pop_back();
  } else if (call.name == "clEnqueueNDRangeKernel") {
    note_launch(call);
  } else if (call.name.starts_with("clEnqueue")) {
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      if (const View* view = view_at(i)) *view->storage = {};
    }
  }
}

void LaunchWatcher::note_write(const View& view, size_t offset, size_t size, std::span<const std::byte> pattern) {
  Storage& storage = *view.storage;
  storage.last_launch.reset();
  const bool is_valid =
      offset <= view.size && size <= view.size - offset && pattern.data() != nullptr && !pattern.empty();
  if (!storage.written || !is_valid) return;
  if (storage.written.use_count() > 1) storage.written = std::make_shared<Bytes>(*storage.written);
  for (size_t done = 0; done + pattern.size() <= size; done += pattern.size()) {
    std::memcpy(storage.written->data() + view.offset + offset + done, pattern.data(), pattern.size());
  }
  if (size == view.size) storage.launched_on = false;
}

std::optional<LaunchWatcher::Launch> LaunchWatcher::launch_of(const Call& call) const {
  const size_t dimensions = call[2];
  if (!kernels_.contains(call[1]) || dimensions < 1 || dimensions > 3 || call[4] == 0) return std::nullopt;
  Launch launch = kernels_.at(call[1]);
  launch.range = {sizes_at(call.pointer<size_t>(4), dimensions), sizes_at(call.pointer<size_t>(5), dimensions),
                  sizes_at(call.pointer<size_t>(3), dimensions)};
  std::set<const Storage*> distinct;
  for (auto& [index, argument] : launch.arguments) {
    if (!argument.kind) argument.image_or_sampler = images_.argument_for(argument.object);
    if (argument.kind != Argument::Kind::buffer) continue;
    if (!buffers_.contains(argument.object)) return std::nullopt;
    const View& view = buffers_.at(argument.object);
    if (!view.storage->written || !distinct.insert(view.storage.get()).second) return std::nullopt;
    argument.storage = view.storage.get();
    argument.contents = view.storage->written;
    argument.offset = view.offset;
    const bool is_whole = view.size == argument.contents->size();
    argument.size = is_whole ? size_without_guard(*argument.contents, guard_size_) : view.size;
    launch.inputs_are_sure &= !view.storage->launched_on;
  }
  return launch;
}

void LaunchWatcher::note_launch(const Call& call) {
  if (!kernels_.contains(call[1])) {
    // Its arguments are not known, so it may have written anywhere.
    for (auto& [handle, view] : buffers_) *view.storage = {};
    return;
  }
  const std::optional<Launch> launch = launch_of(call);
  const auto shared = launch ? std::make_shared<const Launch>(*launch) : nullptr;
  for (const auto& [index, argument] : kernels_[call[1]].arguments) {
    const auto view = buffers_.find(argument.object);
    if (view == buffers_.end() || view->second.read_only) continue;
    view->second.storage->launched_on = true;
    view->second.storage->last_launch = shared;
  }
}

void LaunchWatcher::compared(const void* actual, const void* right, size_t size) {
  for (const std::shared_ptr<ReadBack>& read : reads_) {
    const size_t offset = reinterpret_cast<uintptr_t>(actual) - reinterpret_cast<uintptr_t>(read->host);
    if (offset >= read->seen.size() || size > read->seen.size() - offset) continue;
    // The memory may have been given to something else since.
    if (std::memcmp(actual, &read->seen[offset], size) != 0) return;
    if (read->right.empty()) read->right = read->seen;
    std::memcpy(&read->right[offset], right, size);
    read->judged += size;
    if (last_checked_ != read) last_checked_ = read;
    if (!first_wrong_ && std::memcmp(actual, right, size) != 0) first_wrong_ = read;
    return;
  }
}

std::optional<TestFile> LaunchWatcher::file_of(const Launch& launch) {
  if (launch.range.global.product() == 0) return std::nullopt;
  TestFile file{.program = *launch.program, .tests = {{.kernel = launch.kernel, .range = launch.range}}};
  KernelTest& test = file.tests.front();
  const auto declared = parameter_types(launch.program->text, launch.kernel, launch.program->build_options);
  for (const auto& [index, given] : launch.arguments) {
    if (index != test.arguments.size()) return std::nullopt;
    if (given.image_or_sampler) {
      test.arguments.push_back(*given.image_or_sampler);
      file.program.needs_images = true;
      continue;
    }
    if (!given.kind || given.size == 0) return std::nullopt;
    const bool is_array = given.kind != Argument::Kind::value;
    std::optional<ElementType> type = index < declared.size() ? declared[index] : std::nullopt;
    if (!type || (is_array ? given.size % type->size() != 0 : given.size != type->size())) {
      type = stand_in_type(given.size, is_array);
    }
    if (!type) return std::nullopt;
    const auto memory = given.contents ? std::span(*given.contents).subspan(given.offset, given.size) : given.value;
    const bool is_null = given.kind == Argument::Kind::null;
    test.arguments.push_back(
        {*given.kind, is_null ? Array{*type, given.size / type->size()} : array_of(*type, memory)});
  }
  return file;
}

std::optional<TestFile> LaunchWatcher::step_of(const Call& call, size_t most_bytes) const {
  if (call.name == "clBuildProgram") {
    if (!programs_.contains(call[0])) return std::nullopt;
    return TestFile{.program = with_options(*programs_.at(call[0]), call.pointer<char>(3))};
  }
  // Some drivers finish compiling only here.
  if (call.name == "clCreateKernel") {
    if (!programs_.contains(call[0]) || call[1] == 0) return std::nullopt;
    TestFile file{.program = *programs_.at(call[0])};
    file.program.kernel = call.pointer<char>(1);
    return file;
  }
  const std::optional<Launch> launch = launch_of(call);
  if (!launch) return std::nullopt;
  size_t bytes = 0;
  for (const auto& [index, argument] : launch->arguments) {
    bytes += argument.image_or_sampler ? argument.image_or_sampler->bytes() : argument.size;
  }
  return bytes <= most_bytes ? file_of(*launch) : std::nullopt;
}

std::optional<WatchedCase> LaunchWatcher::case_of(const ReadBack* read) {
  std::optional<TestFile> file = read != nullptr ? file_of(*read->launch) : std::nullopt;
  if (!file) return std::nullopt;
  for (const auto& [index, given] : read->launch->arguments) {
    if (given.storage != read->storage || given.offset != read->offset || given.size != read->right.size()) continue;
    Argument& argument = file->tests.front().arguments[index];
    argument.expected = array_of(argument.input->type, read->right);
    return WatchedCase{std::move(*file), index, read->seen, read->launch->inputs_are_sure, read->judged >= given.size};
  }
  return std::nullopt;
}

}  // namespace clrun::files
