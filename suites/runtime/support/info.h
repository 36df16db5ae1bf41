#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/opencl/constant.h"
#include "core/testing/test.h"

namespace clrun::runtime {

// One clGet...Info call on one object. Each answer is held to the rules that all these calls share: its size is the
// same however it is asked for, and nothing is written past it. A refusal fails the test, which goes on with zeros.
class Info {
 public:
  using Call = std::function<cl_int(cl_uint query, size_t size, void* value, size_t* size_returned)>;

  Info(Test& t, Call call) : t_(t), call_(std::move(call)) {}

  // An answer of exactly `size` bytes.
  void read(NamedConstant query, void* value, size_t size) const;

  // An answer that is any number of elements.
  std::string bytes(NamedConstant query, size_t element_size = 1) const;

  std::string text(NamedConstant query) const;

  template <class T>
  T get(NamedConstant query) const {
    T value{};
    read(query, &value, sizeof value);
    return value;
  }

  template <class T>
  std::vector<T> list(NamedConstant query) const {
    const std::string answer = bytes(query, sizeof(T));
    std::vector<T> elements(answer.size() / sizeof(T));
    answer.copy(reinterpret_cast<char*>(elements.data()), elements.size() * sizeof(T));
    return elements;
  }

  template <class T>
  void expect(NamedConstant query, std::type_identity_t<T> expected) const {
    t_.expect_value(query.name, get<T>(query), expected);
  }

  template <class T>
  void expect_list(NamedConstant query, const std::vector<T>& expected) const {
    t_.expect_equal(query.name, list<T>(query), expected);
  }

  void expect_text(NamedConstant query, const std::string& expected) const;

  // Asks with room for `size` bytes, and gives the error code.
  cl_int status(cl_uint query, size_t size = 1024) const;

 private:
  Test& t_;
  Call call_;
};

Info info_of(Test& t, cl_platform_id platform);
Info info_of(Test& t, cl_device_id device);
Info info_of(Test& t, cl_context context);
Info info_of(Test& t, cl_command_queue queue);
Info info_of(Test& t, cl_event event);
Info info_of(Test& t, cl_program program);
Info info_of(Test& t, cl_kernel kernel);
Info info_of(Test& t, cl_mem memory);
Info info_of(Test& t, cl_sampler sampler);
Info image_info(Test& t, cl_mem image);
Info pipe_info(Test& t, cl_mem pipe);
Info profiling_info(Test& t, cl_event event);
Info build_info(Test& t, cl_program program, cl_device_id device);
Info group_info(Test& t, cl_kernel kernel, cl_device_id device);
Info argument_info(Test& t, cl_kernel kernel, cl_uint index);
Info sub_group_info(Test& t, cl_kernel kernel, std::vector<size_t> input);

// Retains and releases an object that nothing else is using. The count is only for finding leaks, so a wrong one is a
// warning.
template <class Object, class Retain>
void check_reference_count(Test& t, Object object, NamedConstant query, const Retain& retain) {
  const Info info = info_of(t, object);
  const auto before = info.get<cl_uint>(query);
  retain(object);
  const auto retained = info.get<cl_uint>(query);
  release(object);
  const auto after = info.get<cl_uint>(query);
  t.expect_or_warn(before > 0 && retained == before + 1 && after == before,
                   "{} is {}, then {} after a retain and {} after a release", query.name, before, retained, after);
}

// Two lists must hold the same names, in any order.
void expect_same_names(Test& t, std::string_view what, const std::vector<std::string>& actual,
                       const std::vector<std::string>& expected);

bool has_name(const std::vector<std::string>& names, std::string_view name);

}  // namespace clrun::runtime
