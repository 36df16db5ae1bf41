#include "core/testing/test.h"

namespace clrun::basic {
namespace {

constexpr cl_int largest_element = 98;

template <class T>
Event read_later(Test& t, const Buffer<T>& buffer, std::span<T> into, const Event& after) {
  Event done;
  CL(clEnqueueReadBuffer)
  (t.queue(), buffer, CL_FALSE, 0, into.size_bytes(), into.data(), 1, after.address(), done.out());
  return done;
}

void check_search(Test& t, const std::vector<cl_int>& grid, size_t width, cl_int threshold) {
  const auto scope = t.scope("threshold {}", threshold);
  const size_t height = grid.size() / width;
  const auto counter = t.buffer(std::array{cl_uint{0}});
  const auto pairs = t.output<cl_uint>(2 * grid.size(), CL_MEM_WRITE_ONLY);
  const Event searched = t.kernel("basic/index_of_greater_than.cl", "IndexOfGreaterThan")
                             .run({{width, height}}, t.input(grid), threshold, counter, pairs);
  const auto count = t.host_output<cl_uint>(1);
  const auto found = t.host_output<cl_uint>(pairs.size());
  const Event count_read = read_later(t, counter, count, searched);
  const Event pairs_read = read_later(t, pairs, found, searched);
  const std::array reads{count_read.get(), pairs_read.get()};
  CL(clWaitForEvents)(reads.size(), reads.data());

  const auto is_above = [&](cl_int element) { return element > threshold; };
  const size_t expected_count = std::count_if(grid.begin(), grid.end(), is_above);
  if (!t.expect_value("the count", count[0], expected_count)) return;

  // Any order will do, so each position is counted.
  std::vector<cl_uint> times_found(grid.size());
  for (size_t i = 0; i < expected_count; ++i) {
    const cl_uint x = found[2 * i];
    const cl_uint y = found[2 * i + 1];
    if (x >= width || y >= height) {
      return t.fail(fmt::format("pair {} is ({}, {}), expected one inside {} x {}", i, x, y, width, height));
    }
    ++times_found[y * width + x];
  }
  t.expect_blocks(grid.size(), grid.size(), [&](size_t begin, size_t end) {
    Mismatches wrong;
    for (size_t i = begin; i < end; ++i) {
      const cl_uint expected = is_above(grid[i]) ? 1 : 0;
      if (times_found[i] == expected) continue;
      wrong.add([&] {
        return fmt::format("({}, {}) is listed {} times, expected {}", i % width, i / width, times_found[i], expected);
      });
    }
    return wrong;
  });
  t.expect_equal("the unused entries", found.subspan(2 * expected_count), [](size_t) { return poison<cl_uint>(); });
}

CLRUN_TEST("basic/IndexOfGreaterThan/small", c_spec("atomic-legacy"), .requirements = {needs_language(1, 1)}) {
  check_search(t, {0, 0, 1, 1, 1, 0}, 3, 0);
}

CLRUN_TESTS {
  constexpr size_t width = 1920;
  for (const auto& search : {std::pair{"some", largest_element / 2}, {"none", largest_element}, {"all", -1}}) {
    tests.add(fmt::format("basic/IndexOfGreaterThan/{}", search.first), c_spec("atomic-legacy"),
              {.requirements = {needs_language(1, 1)}, .cost = 0.2}, [threshold = search.second](Test& t) {
                // An embedded device may allow smaller buffers than the whole grid's pairs need.
                const size_t height = std::min<cl_ulong>(1200, t.device().max_allocation / (16 * width));
                check_search(t, t.random<cl_int>(width * height, 0, largest_element), width, threshold);
              });
  }
}

}  // namespace
}  // namespace clrun::basic
