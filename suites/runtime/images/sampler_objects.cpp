// What samplers say about themselves, and how long they live.
#include "core/util/text.h"
#include "suites/runtime/images/sampler.h"
#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::images {
namespace {

void expect_sampler(Test& t, cl_sampler object, const Sampler& sampler) {
  const auto scope = t.scope("{}", sampler.describe());
  const Info info = info_of(t, object);
  info.expect<cl_context>(CLRUN_NAMED(CL_SAMPLER_CONTEXT), t.context());
  info.expect<cl_bool>(CLRUN_NAMED(CL_SAMPLER_NORMALIZED_COORDS), sampler.normalized);
  info.expect<cl_addressing_mode>(CLRUN_NAMED(CL_SAMPLER_ADDRESSING_MODE), sampler.addressing);
  info.expect<cl_filter_mode>(CLRUN_NAMED(CL_SAMPLER_FILTER_MODE), sampler.filter);
}

CLRUN_TEST("runtime/images/samplers/queries", api_spec("clGetSamplerInfo"),
           .requirements = {shape_named("2d").requirement()}) {
  for (const Sampler& sampler : all_samplers()) expect_sampler(t, sampler.create(t.context()), sampler);
}

CLRUN_TEST("runtime/images/samplers/with_properties", api_spec("clCreateSamplerWithProperties"),
           .requirements = {shape_named("2d").requirement(), needs_version(2, 0)}) {
  const auto check = [&](const std::vector<cl_sampler_properties>& properties, const Sampler& expected) {
    const auto scope =
        t.scope("{}", properties.empty() ? "no list" : "a list of " + counted(properties.size() / 2, "pair"));
    const auto object =
        CL(clCreateSamplerWithProperties)(t.context(), properties.empty() ? nullptr : properties.data());
    expect_sampler(t, object, expected);
    if (t.device().version < Version{3, 0}) return;
    info_of(t, object.get()).expect_list(CLRUN_NAMED(CL_SAMPLER_PROPERTIES), properties);
  };
  const Sampler defaults{true, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST};
  for (const Sampler& sampler : all_samplers()) {
    check({CL_SAMPLER_FILTER_MODE, sampler.filter, CL_SAMPLER_NORMALIZED_COORDS, sampler.normalized,
           CL_SAMPLER_ADDRESSING_MODE, sampler.addressing, 0},
          sampler);
  }
  check({0}, defaults);
  check({}, defaults);
}

// They take the place of a sampler that was deleted too soon, and are unlike it in every way.
std::vector<Handle<cl_sampler>> decoy_samplers(Test& t) {
  std::vector<Handle<cl_sampler>> decoys(16);
  for (auto& decoy : decoys) decoy = Sampler{true, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR}.create(t.context());
  return decoys;
}

CLRUN_TEST("runtime/images/samplers/retained", api_spec("clRetainSampler"), .from_level = Level::standard,
           .requirements = {shape_named("2d").requirement()}, .cost = 0.2, .own_process = true) {
  const Sampler sampler{false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST};
  auto original = sampler.create(t.context());
  check_reference_count(t, original.get(), CLRUN_NAMED(CL_SAMPLER_REFERENCE_COUNT), CL(clRetainSampler));
  CL(clRetainSampler)(original);
  const Handle<cl_sampler> retained(original.get());
  original = {};
  const auto decoys = decoy_samplers(t);
  expect_sampler(t, retained, sampler);

  constexpr size_t width = 8;
  const Triple extent = {width, 1, 1};
  const auto texels = t.random<cl_uint>(width);
  const Memory image = make_image(t.device(), t.context(), CL_MEM_OBJECT_IMAGE2D, extent, CL_MEM_READ_ONLY);
  CL(clEnqueueWriteImage)
  (t.queue(), image, CL_TRUE, no_offset.data(), extent.data(), 0, 0, texels.data(), 0, nullptr, nullptr);
  const auto row = t.output<cl_uint>(2 * width);
  const Program program = t.build(R"(
kernel void read_row(read_only image2d_t image, sampler_t sampler, global uchar4* row) {
  const int x = get_global_id(0);
  row[x] = convert_uchar4(read_imageui(image, sampler, (int2)(x, 0)));
}
)");
  t.kernel(program, "read_row").run({2 * width}, image, retained, row);
  t.expect_equal("row", row, [&](size_t x) { return texels[std::min(x, width - 1)]; });
}

}  // namespace
}  // namespace clrun::runtime::images
