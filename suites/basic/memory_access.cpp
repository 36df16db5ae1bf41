#include <numeric>

#include "core/testing/test.h"

namespace clrun::basic {
namespace {

constexpr std::string_view memory_file = "basic/memory.cl";
constexpr std::string_view greeting{"clrun reads constant memory", sizeof "clrun reads constant memory"};

struct BufferKind {
  std::string_view name;
  cl_mem_flags flags;
};

constexpr BufferKind buffer_kinds[] = {
    {"plain", 0},
    {"use_host_ptr", CL_MEM_USE_HOST_PTR},
    {"alloc_host_ptr", CL_MEM_ALLOC_HOST_PTR},
    {"copy_host_ptr", CL_MEM_COPY_HOST_PTR},
};

void check_read(Test& t, cl_mem_flags kind, cl_uint length, const Buffer<char>& greeting_copy) {
  // One more than is summed, and never zero, so that a sum of one too many or too few differs.
  const auto bytes = Test::generate<cl_char>(length + 1, [&](size_t) { return t.rng().any<cl_char>() | 1; });
  const auto sum = t.output<cl_int>(1, CL_MEM_WRITE_ONLY | kind);
  t.kernel(memory_file, "TestReadMemory")
      .run({1}, t.buffer(bytes, CL_MEM_READ_ONLY | kind), length, sum, greeting_copy);
  t.expect_equal("sum", sum, std::array{std::accumulate(bytes.begin(), bytes.end() - 1, cl_int{0})});
}

void check_write(Test& t, cl_mem_flags kind, cl_uint length, const Buffer<char>& greeting_copy) {
  constexpr size_t neighbours = 16;
  const Kernel kernel = t.kernel(memory_file, "TestWriteMemory");
  for (const size_t items : {1, 61}) {
    for (const cl_uint first : {0, 1, 2, 3}) {
      const auto scope = t.scope("from byte {}, by {} items", first, items);
      const auto before = t.random<cl_char>(length + neighbours, 2, CL_CHAR_MAX);
      const auto bytes = t.buffer(before, CL_MEM_WRITE_ONLY | kind);
      kernel.run({items, 1}, bytes, first, length, greeting_copy);
      t.expect_equal("bytes", bytes, [&](size_t i) { return i >= first && i < first + length ? 1 : before[i]; });
    }
  }
}

void check_read_write(Test& t, cl_mem_flags kind, cl_uint length, const Buffer<char>& greeting_copy) {
  const auto before = t.random<cl_char>(length);
  const auto bytes = t.buffer(before, CL_MEM_READ_WRITE | kind);
  t.kernel(memory_file, "TestReadWriteMemory").run({1}, bytes, length, greeting_copy);
  // By the time the loop reaches the second half, that already holds the first.
  t.expect_equal("bytes", bytes, [&](size_t i) { return before[std::min(i, length - 1 - i)]; });
}

CLRUN_TESTS {
  const std::pair<std::string_view, decltype(&check_read)> accesses[] = {
      {"TestReadMemory", check_read}, {"TestWriteMemory", check_write}, {"TestReadWriteMemory", check_read_write}};
  for (const auto& access : accesses) {
    for (const BufferKind& kind : buffer_kinds) {
      const auto body = [check = access.second, flags = kind.flags](Test& t) {
        for (const Guards guards : {Guards::at_the_end, Guards::on_both_sides}) {
          t.place_guards(guards);
          for (const cl_uint length : {1, 2, 251, 4096, t.by_level(10'007, 100'003, 1'000'003)}) {
            const auto scope =
                t.scope("length {}{}", length, guards == Guards::on_both_sides ? ", in a sub-buffer" : "");
            const auto greeting_copy = t.output<char>(greeting.size(), CL_MEM_WRITE_ONLY | flags);
            check(t, flags, length, greeting_copy);
            t.expect_equal("the constant string", greeting_copy, greeting);
          }
        }
      };
      tests.add(fmt::format("basic/{}/{}", access.first, kind.name), api_spec("clCreateBuffer"), {.cost = 0.05}, body);
    }
  }
}

}  // namespace
}  // namespace clrun::basic
