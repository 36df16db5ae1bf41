#include "suites/runtime/support/info.h"

#include <algorithm>

namespace clrun::runtime {
namespace {

constexpr size_t largest_answer = size_t{64} << 20;
constexpr size_t spare_bytes = 64;

template <class Call, class... Objects>
Info bound(Test& t, Call call, Objects... objects) {
  return {t, [=](cl_uint query, size_t size, void* value, size_t* size_returned) {
            return call.raw(objects..., query, size, value, size_returned);
          }};
}

}  // namespace

std::string Info::bytes(NamedConstant query, size_t element_size) const {
  const auto ask = [&](size_t room, void* value, size_t& size) {
    const cl_int code = call_(query.value, room, value, &size);
    return t_.expect(code == CL_SUCCESS, "the query of {} returned {}", query.name, error_name(code));
  };
  auto size = poison<size_t>();
  if (!ask(0, nullptr, size)) return {};
  if (!t_.expect(size <= largest_answer && size % element_size == 0,
                 "{} has {} bytes, which is no list of {}-byte elements", query.name, size, element_size)) {
    return {};
  }
  std::string answer;
  for (const size_t room : {size + spare_bytes, size}) {
    if (room == 0) break;
    answer.assign(room + spare_bytes, static_cast<char>(poison_byte));
    auto size_again = poison<size_t>();
    if (!ask(room, answer.data(), size_again)) return {};
    t_.expect(size_again == size, "{} has {} bytes, but {} when there is room for {}", query.name, size, size_again,
              room);
    t_.expect(answer.find_first_not_of(static_cast<char>(poison_byte), room) == std::string::npos,
              "the query of {} wrote past the {} bytes that it was given", query.name, room);
  }
  answer.resize(size);
  return answer;
}

void Info::read(NamedConstant query, void* value, size_t size) const {
  const std::string answer = bytes(query);
  t_.expect(answer.size() == size, "{} has {} bytes, expected {}", query.name, answer.size(), size);
  answer.copy(static_cast<char*>(value), size);
}

std::string Info::text(NamedConstant query) const {
  const std::string answer = bytes(query);
  const size_t end = answer.find('\0');
  if (answer.empty()) {
    t_.warn(fmt::format("{} has no bytes, not even the null character of an empty string", query.name));
  } else if (t_.expect(end != std::string::npos, "{} does not end with a null character", query.name)) {
    t_.expect_or_warn(end + 1 == answer.size(), "{} has {} bytes for {} characters", query.name, answer.size(), end);
  }
  return answer.substr(0, end);
}

void Info::expect_text(NamedConstant query, const std::string& expected) const {
  t_.expect_value(query.name, text(query), expected);
}

cl_int Info::status(cl_uint query, size_t size) const {
  // A driver that ignores the size does no harm.
  std::vector<char> room(size + (size_t{1} << 16));
  return call_(query, size, room.data(), nullptr);
}

Info info_of(Test& t, cl_platform_id platform) { return bound(t, CL(clGetPlatformInfo), platform); }
Info info_of(Test& t, cl_device_id device) { return bound(t, CL(clGetDeviceInfo), device); }
Info info_of(Test& t, cl_context context) { return bound(t, CL(clGetContextInfo), context); }
Info info_of(Test& t, cl_command_queue queue) { return bound(t, CL(clGetCommandQueueInfo), queue); }
Info info_of(Test& t, cl_event event) { return bound(t, CL(clGetEventInfo), event); }
Info info_of(Test& t, cl_program program) { return bound(t, CL(clGetProgramInfo), program); }
Info info_of(Test& t, cl_kernel kernel) { return bound(t, CL(clGetKernelInfo), kernel); }
Info info_of(Test& t, cl_mem memory) { return bound(t, CL(clGetMemObjectInfo), memory); }
Info info_of(Test& t, cl_sampler sampler) { return bound(t, CL(clGetSamplerInfo), sampler); }
Info image_info(Test& t, cl_mem image) { return bound(t, CL(clGetImageInfo), image); }
Info pipe_info(Test& t, cl_mem pipe) { return bound(t, CL(clGetPipeInfo), pipe); }
Info profiling_info(Test& t, cl_event event) { return bound(t, CL(clGetEventProfilingInfo), event); }

Info build_info(Test& t, cl_program program, cl_device_id device) {
  return bound(t, CL(clGetProgramBuildInfo), program, device);
}

Info group_info(Test& t, cl_kernel kernel, cl_device_id device) {
  return bound(t, CL(clGetKernelWorkGroupInfo), kernel, device);
}

Info argument_info(Test& t, cl_kernel kernel, cl_uint index) { return bound(t, CL(clGetKernelArgInfo), kernel, index); }

Info sub_group_info(Test& t, cl_kernel kernel, std::vector<size_t> input) {
  return {t, [kernel, device = t.device().id, input = std::move(input)](cl_uint query, size_t size, void* value,
                                                                        size_t* size_returned) {
            return CL(clGetKernelSubGroupInfo)
                .raw(kernel, device, query, input.size() * sizeof(size_t), input.empty() ? nullptr : input.data(), size,
                     value, size_returned);
          }};
}

bool has_name(const std::vector<std::string>& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

void expect_same_names(Test& t, std::string_view what, const std::vector<std::string>& actual,
                       const std::vector<std::string>& expected) {
  for (const std::string& name : expected) t.expect(has_name(actual, name), "{} lacks {}", what, show(name));
  for (const std::string& name : actual) t.expect(has_name(expected, name), "{} also has {}", what, show(name));
  t.expect_or_warn(t.failed() || actual.size() == expected.size(), "{} has {} names, expected {}", what, actual.size(),
                   expected.size());
}

}  // namespace clrun::runtime
