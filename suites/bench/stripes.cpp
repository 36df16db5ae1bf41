#include "suites/bench/stripes.h"

#include <bit>

#include "suites/bench/figure.h"

namespace clrun::bench {

Stripes::Stripes(const Device& device) {
  const bool in_turn = runs_items_in_turn(device);
  group = in_turn ? 1 : std::bit_floor(std::min({size_t{256}, device.max_group_size, device.max_item_sizes.at(0)}));
  vectors = in_turn ? 4096 : 64;
  width = in_turn ? 16 : 4;
}

Handle<cl_program> Stripes::build(Test& t, std::string_view path, const std::string& options) const {
  return t.build(fmt::format("{}{}", kernel_source("bench/stripes.cl"), kernel_source(path)),
                 fmt::format("-DV=uint{0} -DWIDTH={0} -DGROUP={1} -DVECTORS={2} {3}", width, group, vectors, options));
}

}  // namespace clrun::bench
