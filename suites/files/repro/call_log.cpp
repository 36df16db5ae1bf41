#include "suites/files/repro/call_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <vector>

#include "core/opencl/constant.h"
#include "core/opencl/error.h"
#include "core/util/text.h"

namespace clrun::files {
namespace {

using ValueKind = TracedValue::Kind;

constexpr NamedConstant query_names[] = {
#include "opencl_query_names.inc"
};

constexpr NamedConstant memory_flags[] = {
    CLRUN_NAMED(CL_MEM_READ_WRITE),      CLRUN_NAMED(CL_MEM_WRITE_ONLY),
    CLRUN_NAMED(CL_MEM_READ_ONLY),       CLRUN_NAMED(CL_MEM_USE_HOST_PTR),
    CLRUN_NAMED(CL_MEM_ALLOC_HOST_PTR),  CLRUN_NAMED(CL_MEM_COPY_HOST_PTR),
    CLRUN_NAMED(CL_MEM_HOST_WRITE_ONLY), CLRUN_NAMED(CL_MEM_HOST_READ_ONLY),
    CLRUN_NAMED(CL_MEM_HOST_NO_ACCESS),  CLRUN_NAMED(CL_MEM_SVM_FINE_GRAIN_BUFFER),
    CLRUN_NAMED(CL_MEM_SVM_ATOMICS)};
constexpr NamedConstant map_flags[] = {CLRUN_NAMED(CL_MAP_READ), CLRUN_NAMED(CL_MAP_WRITE),
                                       CLRUN_NAMED(CL_MAP_WRITE_INVALIDATE_REGION)};

// What the C types do not tell about a call's first arguments, a letter for each: c a constant, m memory flags, p map
// flags, 2 or 3 that many sizes, d a size for each dimension, f an image format, i an image's description, v a
// kernel's argument.
constexpr std::pair<std::string_view, std::string_view> argument_roles[] = {
    {"clCreateBuffer", ".m"},
    {"clCreateBufferWithProperties", "..m"},
    {"clCreateSubBuffer", ".mc2"},
    {"clCreateImage", ".mfi"},
    {"clCreateImage2D", ".mf"},
    {"clCreateImage3D", ".mf"},
    {"clCreateImageWithProperties", "..mfi"},
    {"clCreatePipe", ".m"},
    {"clCreateSampler", "..cc"},
    {"clGetSupportedImageFormats", ".mc"},
    {"clSVMAlloc", ".m"},
    {"clSetKernelArg", "...v"},
    {"clEnqueueNDRangeKernel", "...ddd"},
    {"clEnqueueMapBuffer", "...p"},
    {"clEnqueueMapImage", "...p33"},
    {"clEnqueueSVMMap", "..p"},
    {"clEnqueueReadBufferRect", "...333"},
    {"clEnqueueWriteBufferRect", "...333"},
    {"clEnqueueCopyBufferRect", "...333"},
    {"clEnqueueReadImage", "...33"},
    {"clEnqueueWriteImage", "...33"},
    {"clEnqueueFillImage", "...33"},
    {"clEnqueueCopyImage", "...333"},
    {"clEnqueueCopyImageToBuffer", "...33"},
    {"clEnqueueCopyBufferToImage", "....33"},
};

char role_of(const Call& call, size_t index) {
  for (const auto& [name, roles] : argument_roles) {
    if (name == call.name && index < roles.size()) return roles[index];
  }
  return '.';
}

std::string constant_name(uint64_t value) {
  for (const NamedConstant& constant : query_names) {
    if (static_cast<uint64_t>(constant.value) == value) return std::string(constant.name);
  }
  return fmt::format("{:#x}", value);
}

std::string flags_text(uint64_t flags, std::span<const NamedConstant> known) {
  std::vector<std::string> names;
  for (const NamedConstant& flag : known) {
    if ((flags & flag.value) != 0) names.emplace_back(flag.name);
    flags &= ~flag.value;
  }
  if (flags != 0) names.push_back(fmt::format("{:#x}", flags));
  return names.empty() ? "0" : join(names, " | ");
}

std::string sizes_in_braces(const size_t* sizes, size_t count) {
  std::vector<std::string> texts;
  for (size_t i = 0; i < count; ++i) texts.push_back(std::to_string(sizes[i]));
  return "{" + join(texts, ", ") + "}";
}

uint64_t first_word(const void* bytes, size_t size) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, std::min(size, sizeof word));
  return word;
}

bool is_query(const Call& call) { return call.name.starts_with("clGet") && call.name.ends_with("Info"); }

std::string kind_made_by(std::string_view call) {
  for (const std::string_view kind :
       {"Context", "Queue", "Image", "Pipe", "Buffer", "Sampler", "Program", "Kernel", "Event"}) {
    if (!call.starts_with("clEnqueue") && contains(call, kind)) return lowercase(kind);
  }
  return call.starts_with("clEnqueue") ? "event" : call == "clGetPlatformIDs" ? "platform" : "device";
}

}  // namespace

cl_int Call::status() const {
  if (result.kind == ValueKind::status) return static_cast<cl_int>(result.bits);
  const bool has_code =
      !arguments.empty() && arguments.back().kind == ValueKind::status_out && arguments.back().bits != 0;
  if (has_code) return *pointer<cl_int>(arguments.size() - 1);
  return result.kind == ValueKind::nothing || result.bits != 0 ? CL_SUCCESS : CL_INVALID_VALUE;
}

std::string source_given_to(const Call& call) {
  const auto* strings = call.pointer<const char*>(2);
  const auto* lengths = call.pointer<size_t>(3);
  std::string source;
  for (size_t i = 0; strings != nullptr && i < call[1] && strings[i] != nullptr; ++i) {
    source.append(strings[i], lengths != nullptr && lengths[i] > 0 ? lengths[i] : std::strlen(strings[i]));
  }
  return source;
}

std::string CallLog::object_name(uint64_t object, std::string_view kind) {
  if (object == 0) return "NULL";
  std::string& name = names_[object];
  if (name.empty()) name = fmt::format("{}{}", kind, ++counts_[std::string(kind)]);
  return name;
}

// Empty when there is nothing to say about what the pointer points to.
std::string CallLog::pointee_text(const Call& call, size_t index, bool returned) {
  const size_t count = call.arguments.size();
  const char role = role_of(call, index);
  if (role == '2' || role == '3') return sizes_in_braces(call.pointer<size_t>(index), role - '0');
  if (role == 'd') return sizes_in_braces(call.pointer<size_t>(index), std::min<size_t>(call[2], 3));
  if (role == 'f') {
    const cl_image_format& format = *call.pointer<cl_image_format>(index);
    return fmt::format("{{{}, {}}}", constant_name(format.image_channel_order),
                       constant_name(format.image_channel_data_type));
  }
  if (role == 'i') {
    const cl_image_desc& image = *call.pointer<cl_image_desc>(index);
    return fmt::format("{{{}, {}, {}, {}, {}, {}, {}}}", constant_name(image.image_type), image.image_width,
                       image.image_height, image.image_depth, image.image_array_size, image.image_row_pitch,
                       image.image_slice_pitch);
  }
  if (!returned || !call.succeeded()) return {};
  if (role == 'v' || (is_query(call) && index + 2 == count)) {
    const size_t size = call[index - 1];
    const uint64_t word = first_word(call.pointer<void>(index), size);
    if (size == sizeof word && names_.contains(word)) return "&" + names_.at(word);
    return size <= sizeof word ? fmt::format("&{:#x}", word) : "";
  }
  if (is_query(call) && index + 1 == count) return fmt::format("&{}", *call.pointer<size_t>(index));
  if (call.arguments[index].kind != ValueKind::objects) return {};

  // A list follows its length, and a lone pointer at the end receives an event.
  const auto* objects = call.pointer<uint64_t>(index);
  if (call.arguments[index - 1].kind != ValueKind::number) {
    names_.erase(*objects);
    return "&" + object_name(*objects, "event");
  }
  std::vector<std::string> names;
  const std::string_view kind = contains(call.name, "Kernels")       ? "kernel"
                                : call.name.starts_with("clEnqueue") ? "event"
                                                                     : "device";
  for (size_t i = 0; i < std::min<size_t>(call[index - 1], 16); ++i) names.push_back(object_name(objects[i], kind));
  return "{" + join(names, ", ") + "}";
}

std::string CallLog::argument_text(const Call& call, size_t index, bool returned) {
  const auto [kind, bits] = call.arguments[index];
  if (kind == ValueKind::status) return std::to_string(static_cast<cl_int>(bits));
  if (kind == ValueKind::number) {
    const char role = role_of(call, index);
    if (role == 'm') return flags_text(bits, memory_flags);
    if (role == 'p') return flags_text(bits, map_flags);
    const bool is_constant = role == 'c' || (is_query(call) && index + 4 == call.arguments.size());
    return is_constant ? constant_name(bits) : std::to_string(bits);
  }
  if (bits == 0) return "NULL";
  if (kind == ValueKind::object)
    return object_name(bits, contains(call.name, "Platform") ? "platform"
                             : contains(call.name, "Device") ? "device"
                                                             : "object");
  if (kind == ValueKind::text) return fmt::format("\"{}\"", printable(call.pointer<char>(index)));
  if (kind == ValueKind::status_out) return "&status";
  const std::string pointee = pointee_text(call, index, returned);
  return pointee.empty() ? object_name(bits, "pointer") : pointee;
}

std::string CallLog::call_text(const Call& call, bool returned) {
  std::vector<std::string> arguments;
  for (size_t i = 0; i < call.arguments.size(); ++i) arguments.push_back(argument_text(call, i, returned));
  return fmt::format("{}({})", call.name, join(arguments, ", "));
}

void CallLog::write(const std::string& lines, bool is_final) {
  std::filesystem::resize_file(path_, final_size_);
  file_.seekp(final_size_) << lines << std::flush;
  if (is_final) final_size_ += lines.size();
}

void CallLog::begin(const Call& call) {
  // Names given here would leave gaps in the numbers.
  const auto counts_before = counts_;
  std::vector<uint64_t> unnamed;
  for (const TracedValue& argument : call.arguments) {
    if (!names_.contains(argument.bits)) unnamed.push_back(argument.bits);
  }
  write(call_text(call, false) + " did not return\n", false);
  for (const uint64_t value : unnamed) names_.erase(value);
  counts_ = counts_before;
}

void CallLog::end(const Call& call) {
  std::string line = call_text(call, true);
  const bool makes_something = call.result.kind == ValueKind::object || call.result.kind == ValueKind::pointer;
  if (makes_something) {
    const bool is_object = call.result.kind == ValueKind::object;
    if (is_object) names_.erase(call.result.bits);  // an address can come back as another object
    line += " = " + object_name(call.result.bits, is_object ? kind_made_by(call.name) : "pointer");
  }
  const bool has_code = !call.arguments.empty() && call.arguments.back().kind == ValueKind::status_out;
  if (call.result.kind == ValueKind::status || (has_code && call.arguments.back().bits != 0)) {
    line += (makes_something ? ", " : " = ") + error_name(call.status());
  }
  if (call.name == "clCreateProgramWithSource" && call.succeeded()) {
    for (const std::string& code : split(source_given_to(call), '\n')) line += "\n    " + code;
  }
  write(line + "\n", true);
}

void CallLog::remark(std::string_view text) { write(fmt::format("// {}\n", printable(text)), true); }

}  // namespace clrun::files
