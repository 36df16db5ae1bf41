// Tiled algorithms on a matrix of small positive integers, on which float arithmetic is exact in any order.
#include "suites/language/kernel_file.h"
#include "suites/language/launch.h"

namespace clrun::language::idioms {
namespace {

constexpr int side = 20;

struct Matrix {
  std::vector<cl_float> cells;

  // The edges repeat.
  float at(int row, int column) const {
    return cells[std::clamp(row, 0, side - 1) * side + std::clamp(column, 0, side - 1)];
  }
};

using Cell = float (*)(const Matrix& in, int row, int column);

float transposed(const Matrix& in, int row, int column) { return in.at(column, row); }

float squared(const Matrix& in, int row, int column) {
  float sum = 0;
  for (int i = 0; i < side; ++i) sum += in.at(row, i) * in.at(i, column);
  return sum;
}

float convolved(const Matrix& in, int row, int column) {
  float sum = 0;
  for (int i = 0; i < 9; ++i) sum += static_cast<float>(i + 1) * in.at(row + i / 3 - 1, column + i % 3 - 1);
  return sum;
}

void check_tiles(Test& t, const Kernel& kernel, Cell cell) {
  for (const size_t wanted : t.by_level<std::vector<size_t>>({8}, {8, 3}, {8, 3, 4, 1})) {
    const Sizes allowed = fitted({wanted, wanted}, kernel, t.device());
    const size_t tile = std::min(allowed[0], allowed[1]);
    const Range range{{round_up(side, tile), round_up(side, tile)}, {tile, tile}};
    const auto scope = t.scope("{}", describe(range));
    const Matrix in{Test::generate<cl_float>(side * side, [&](size_t) { return t.rng().between(1, 500); })};
    const auto out = t.output<cl_float>(in.cells.size());
    kernel.run(range, out, t.input(in.cells), cl_int{side});
    t.expect_equal("out", out, [&](size_t i) { return cell(in, i / side, i % side); });
  }
}

CLRUN_TESTS {
  const auto add = [&](const std::string& name, Cell cell) {
    KernelFile("idioms/tiles").add(tests, {name, "local-or-local", {}, [cell](Test& t, const Kernel& kernel) {
                                             check_tiles(t, kernel, cell);
                                           }});
  };
  add("transpose", transposed);
  add("matrix_product", squared);
  add("blocked_product", squared);
  add("convolution", convolved);
}

}  // namespace
}  // namespace clrun::language::idioms
