#include "suites/language/launch.h"

namespace clrun::language {

std::vector<Sizes> usual_groups(const Test& t) {
  return t.by_level<std::vector<Sizes>>({64}, {64, 7}, {64, 7, 1, 2, 16, 33});
}

Sizes sizes_like(const Sizes& like, const std::function<size_t(unsigned)>& along) {
  if (like.dimensions() == 1) return {along(0)};
  return like.dimensions() == 2 ? Sizes{along(0), along(1)} : Sizes{along(0), along(1), along(2)};
}

Sizes fitted(const Sizes& wanted, const Kernel& kernel, const Device& device) {
  const auto most = CL(clGetKernelWorkGroupInfo).get<size_t>(kernel, device.id, CL_KERNEL_WORK_GROUP_SIZE);
  Sizes sizes =
      sizes_like(wanted, [&](unsigned axis) { return std::min(wanted[axis], device.max_item_sizes.at(axis)); });
  while (sizes.product() > std::max<size_t>(most, 1)) {
    const size_t longest = std::max({sizes[0], sizes[1], sizes[2]});
    sizes = sizes_like(sizes, [&](unsigned axis) { return sizes[axis] == longest ? longest / 2 : sizes[axis]; });
  }
  return sizes;
}

Range repeated(const Sizes& group, size_t groups) {
  return {sizes_like(group, [&](unsigned axis) { return group[axis] * (axis == 0 ? groups : 1); }), group};
}

std::string describe(const Range& range) {
  const auto text = [](const Sizes& sizes) {
    std::string joined = std::to_string(sizes[0]);
    for (unsigned axis = 1; axis < sizes.dimensions(); ++axis) joined += "x" + std::to_string(sizes[axis]);
    return joined;
  };
  return fmt::format("global size {}, {}{}", text(range.global),
                     range.local.dimensions() > 0 ? "local size " + text(range.local) : "any local size",
                     range.offset.dimensions() > 0 ? ", offset " + text(range.offset) : "");
}

}  // namespace clrun::language
