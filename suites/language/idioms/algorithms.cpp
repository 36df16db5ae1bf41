// Algorithms that a group runs together, against plain sequential ones on the host.
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "suites/language/kernel_file.h"
#include "suites/language/launch.h"

namespace clrun::language::idioms {
namespace {

using Words = std::vector<cl_uint>;
constexpr std::string_view algorithm_anchor = "synchronization-functions";
constexpr size_t groups = 3;

struct Algorithm {
  std::string name;
  size_t words_per_item;
  Words (*of_group)(Words input);
};

Words sum_of(Words input) { return {std::accumulate(input.begin(), input.end(), cl_uint{0})}; }
Words largest_of(Words input) { return {*std::max_element(input.begin(), input.end())}; }

Words index_of_minimum(Words input) {
  for (cl_uint& word : input) word %= 32;
  return {static_cast<cl_uint>(std::min_element(input.begin(), input.end()) - input.begin())};
}

Words inclusive_sums(Words input) {
  std::partial_sum(input.begin(), input.end(), input.begin());
  return input;
}

Words exclusive_sums(Words input) {
  input.insert(input.begin(), 0);
  input.pop_back();
  return inclusive_sums(std::move(input));
}

Words sorted(Words input) {
  std::sort(input.begin(), input.end());
  return input;
}

Words sorted_by_low_bits(Words input) {  // NOLINT(performance-unnecessary-value-param): the signature is shared
  Words result;
  for (cl_uint key = 0; key < 16; ++key) {
    std::copy_if(input.begin(), input.end(), std::back_inserter(result),
                 [&](cl_uint word) { return word % 16 == key; });
  }
  return result;
}

Words histogram(Words input) {
  Words bins(32);
  for (cl_uint& word : input) {
    for (int i = 0; i < 4; ++i, word >>= 8) ++bins[word % 256 / 8];
  }
  return bins;
}

Words walsh_transform(Words input) {
  return Test::generate<cl_uint>(input.size(), [&](size_t row) {
    cl_uint sum = 0;
    for (size_t i = 0; i < input.size(); ++i) sum += std::popcount(row & i) % 2 == 0 ? input[i] : -input[i];
    return sum;
  });
}

Words smoothed(Words input) {
  for (int sweep = 0; sweep < 3; ++sweep) {
    const auto cell = [&](size_t i) { return i < input.size() ? input[i] : 0; };
    input = Test::generate<cl_uint>(input.size(), [&](size_t i) { return cell(i - 1) + 2 * cell(i) + cell(i + 1); });
  }
  return input;
}

std::vector<size_t> power_of_two_groups(const Test& t, const Kernel& kernel) {
  auto sizes = t.by_level<std::vector<size_t>>({64}, {64, 8}, {64, 32, 8, 2, 1});
  for (size_t& size : sizes) size = std::bit_floor(kernel.largest_group(size));
  return sizes;
}

void check_algorithm(Test& t, const Kernel& kernel, const Algorithm& algorithm) {
  for (const size_t group : power_of_two_groups(t, kernel)) {
    const auto scope = t.scope("local size {}", group);
    const size_t stretch = group * algorithm.words_per_item;
    const Words in = t.random<cl_uint>(groups * stretch);
    Words expected;
    for (auto first = in.begin(); first != in.end(); first += stretch) {
      const Words part = algorithm.of_group({first, first + stretch});
      expected.insert(expected.end(), part.begin(), part.end());
    }
    const auto out = t.output<cl_uint>(expected.size());
    kernel.run(repeated(group, groups), out, t.input(in));
    t.expect_equal("out", out, expected);
  }
}

// Inputs are at most 1 in each part and there are at most 128, so no value passes 256, whose half ulp is 2^-16. Each of
// the 7 stages rounds a few times, and later stages add at most 2^7 earlier errors of values that are as much smaller.
constexpr double fft_tolerance = 7 * 8 * 0x1p-16;

void check_fft(Test& t, const Kernel& kernel) {
  for (const size_t group : power_of_two_groups(t, kernel)) {
    const auto scope = t.scope("local size {}", group);
    const size_t points = 2 * group;
    const auto angle = [&](size_t step) { return -2 * std::numbers::pi * static_cast<double>(step % points) / points; };
    const auto twiddles = Test::generate<cl_float>(
        points, [&](size_t i) { return i % 2 == 0 ? std::cos(angle(i / 2)) : std::sin(angle(i / 2)); });
    const auto in = t.random<cl_float>(groups * points * 2, -1, 1);
    const auto out = t.output<cl_float>(in.size());
    kernel.run(repeated(group, groups), out, t.input(in), t.input(twiddles));
    const std::span<const cl_float> actual = out.read();
    for (size_t i = 0; i < actual.size(); ++i) {
      const cl_float* signal = &in[i - i % (2 * points)];
      double exact = 0;
      for (size_t j = 0; j < points; ++j) {
        // The imaginary part is the real part a quarter of a turn back.
        const double turn = angle(i / 2 * j) - (i % 2 == 0 ? 0 : std::numbers::pi / 2);
        exact += signal[2 * j] * std::cos(turn) - signal[2 * j + 1] * std::sin(turn);
      }
      t.expect(std::abs(actual[i] - exact) <= fft_tolerance, "out[{}] is {}, expected {} within {}", i, actual[i],
               exact, fft_tolerance);
    }
  }
}

CLRUN_TESTS {
  const KernelFile file("idioms/algorithms");
  for (const Algorithm& algorithm : std::vector<Algorithm>{
           {"tree_reduction", 4, sum_of},
           {"unrolled_reduction", 4, largest_of},
           {"index_of_minimum", 1, index_of_minimum},
           {"doubling_scan", 1, inclusive_sums},
           {"two_sweep_scan", 2, exclusive_sums},
           {"bitonic_sort", 1, sorted},
           {"odd_even_sort", 1, sorted},
           {"radix_sort", 1, sorted_by_low_bits},
           {"histogram", 1, histogram},
           {"walsh_transform", 2, walsh_transform},
           {"smoothing", 1, smoothed},
       }) {
    file.add(tests, {algorithm.name, algorithm_anchor, {}, [algorithm](Test& t, const Kernel& kernel) {
                       check_algorithm(t, kernel, algorithm);
                     }});
  }
  file.add(tests, {"fft", algorithm_anchor, {}, check_fft});
}

}  // namespace
}  // namespace clrun::language::idioms
