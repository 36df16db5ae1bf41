#include "suites/builtins/engine/setting.h"

#include "core/opencl/device.h"

#include <CL/cl_ext.h>

namespace clrun::builtins {

Claims Claims::of(const Device& device) {
  Claims claims{device.embedded_profile, device.has("__opencl_c_generic_address_space"),
                device.newest_language_option()};
  constexpr std::array<cl_device_info, floating_types.size()> queries = {
      CL_DEVICE_HALF_FP_CONFIG, CL_DEVICE_SINGLE_FP_CONFIG, CL_DEVICE_DOUBLE_FP_CONFIG};
  for (size_t i = 0; i < queries.size(); ++i) {
    if (!device.has_type(floating_types[i]->name)) continue;
    const auto config = device.info<cl_device_fp_config>(queries[i]);
    claims.floating[i] = {.flushes = (config & CL_FP_DENORM) == 0,
                          .finite_only = (config & CL_FP_INF_NAN) == 0,
                          .rounding = (config & CL_FP_ROUND_TO_NEAREST) != 0 ? Rounding::nearest : Rounding::zero};
  }
  claims.must_saturate_nan = device.version >= Version{3, 1};
  return claims;
}

Arithmetic Claims::arithmetic(const Type& type) const {
  return type.is_floating() ? floating[type.bits / 32] : Arithmetic{};
}

std::vector<unsigned> Setting::widths(std::vector<unsigned> candidates) {
  const size_t scalars = candidates.front() == 1 ? 1 : 0;
  if (level != Level::quick || candidates.size() == scalars) return candidates;
  candidates[scalars] = random.pick(std::span(candidates).subspan(scalars));
  candidates.resize(scalars + 1);
  return candidates;
}

}  // namespace clrun::builtins
