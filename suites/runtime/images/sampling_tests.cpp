// Kernels that read through samplers.
#include <cmath>

#include "suites/runtime/images/kernels.h"
#include "suites/runtime/images/sampler.h"

namespace clrun::runtime::images {
namespace {

struct Sampling {
  const Image& image;
  const Sampler& sampler;
  Dialect dialect;
  bool integer_coordinates = false;
};

void judge_samples(Test& t, const Sampling& sampling, const std::vector<Coordinate>& coordinates,
                   std::span<const DeviceColor> colors) {
  const Image& image = sampling.image;
  const Format& format = image.format();
  Mismatches wrong;
  Mismatches near_misses;
  for (size_t i = 0; i < coordinates.size(); ++i) {
    const Coordinate& at = coordinates[i];
    const Color actual = from_device(format, colors[i]);
    const Closeness closeness = judge_sample(image, sampling.sampler, at, actual, precision_of(t, sampling.dialect));
    if (closeness == Closeness::right) continue;
    (closeness == Closeness::wrong ? wrong : near_misses).add([&] {
      return fmt::format("the sample at {} ({}, {}, {}) is {}, expected {}",
                         sampling.integer_coordinates ? "int" : "float", at[0], at[1], at[2],
                         describe_color(format, actual),
                         describe_color(format, sampled_color(image, sampling.sampler, at)));
    });
  }
  t.record(coordinates.size(), wrong);
  if (near_misses.count > 0 && !t.warned()) t.warn("a near miss: " + near_misses.first);
}

// `choice` is the kernel's last argument, which gives it the sampler.
template <class Choice>
void check_sampling(Test& t, const Kernel& kernel, const Sampling& sampling, const Choice& choice) {
  const Image& image = sampling.image;
  const auto scope = t.scope("{}; {}", image.describe(), sampling.sampler.describe());
  const auto coordinates = Test::generate<Coordinate>(t.by_level(64, 128, 4096), [&](size_t) {
    Coordinate coordinate = random_coordinate(image, sampling.sampler, t.rng());
    for (cl_float& part : coordinate) part = sampling.integer_coordinates ? std::floor(part) : part;
    return coordinate;
  });
  const auto colors = t.output<DeviceColor>(coordinates.size());
  kernel.run(items_for(kernel, coordinates.size()), image, function_for(image.format()), cl_uint(coordinates.size()),
             t.input(coordinates), colors, cl_uint{sampling.integer_coordinates}, choice);
  judge_samples(t, sampling, coordinates, colors.read());
}

// Integer formats cannot be filtered, and the embedded profile need not filter floats.
bool can_filter(const Test& t, const Format& format) {
  return !format.is_integer() && !(format.is_floating() && t.device().embedded_profile);
}

using SamplerChoice = bool (*)(const Sampler&);

void test_sampling(Test& t, const Shape& shape, Dialect dialect, SamplerChoice is_chosen) {
  const Kernel kernel = image_kernel(t, shape, dialect, "sample");
  std::vector<Sampler> samplers = all_samplers();
  std::erase_if(samplers, [&](const Sampler& sampler) { return !is_chosen(sampler); });
  const bool linear = samplers.front().filter == CL_FILTER_LINEAR;
  std::vector<Format> formats = kernel_formats(t, shape, dialect, CL_MEM_READ_ONLY);
  std::erase_if(formats, [&](const Format& format) { return linear && !can_filter(t, format); });
  if (t.level() == Level::quick) formats = few_of(formats, t.rng());
  for_each_format(t, formats, [&](const Format& format) {
    for (int round = 0; round < t.by_level(1, 1, 4); ++round) {
      const Image image(t, shape, format, random_extent(shape, t.rng(), 2), {.values = Values::moderate});
      for (size_t i = 0; i < samplers.size(); ++i) {
        // At the quick level, the formats take turns at the inexact samplers.
        const Sampler& sampler = samplers[i];
        const bool has_turn = i % formats.size() == static_cast<size_t>(&format - formats.data()) % samplers.size();
        if (t.level() == Level::quick && !sampler.is_exact() && !has_turn) continue;
        const auto object = sampler.create(t.context());
        check_sampling(t, kernel, {image, sampler, dialect}, object);
        if (sampler.is_exact()) check_sampling(t, kernel, {image, sampler, dialect, true}, object);
      }
    }
  });
}

// A kernel whose source declares its samplers. It may not mix normalized and unnormalized ones on one image.
struct Declaration {
  const char* name;
  bool normalized;
  bool in_branches;  // where a compiler can merge the reads into one, with a sampler that is no longer a constant

  std::vector<Sampler> samplers() const {
    std::vector<Sampler> chosen = all_samplers();
    std::erase_if(chosen, [&](const Sampler& sampler) {
      return sampler.normalized != normalized || sampler.addressing == CL_ADDRESS_NONE;
    });
    return chosen;
  }

  std::string source() const {
    const std::vector<Sampler> all = samplers();
    std::string constants;
    std::string reads;
    for (size_t i = 0; i < all.size(); ++i) {
      const std::string sampler = fmt::format("sampler_{}_{}", name, i);
      const std::string read = fmt::format("read_imagef(image, {}, coordinates[i].xy)", sampler);
      // Every third is declared inside the kernel.
      (i % 3 == 2 ? reads : constants) +=
          fmt::format("{} sampler_t {} = {};\n", i % 3 == 1 ? "constant" : "const", sampler, all[i].describe());
      reads += in_branches
                   ? fmt::format("  if (choice == {}) colors[i] = {};\n", i, read)
                   : fmt::format("  colors[i] = select(colors[i], {}, (int4)(choice == {} ? -1 : 0));\n", read, i);
    }
    return fmt::format(R"({}
kernel void {}_image2d_t(read_only image2d_t image, uint function, uint count, global const float4* coordinates,
                         global float4* colors, uint integer_coordinates, uint choice) {{
  const size_t i = get_global_id(0);
  if (i >= count) return;
{}}}
)",
                       constants, name, reads);
  }
};

void test_declared_samplers(Test& t, const Declaration& declaration) {
  const Shape& shape = shape_named("2d");
  const Kernel kernel = image_kernel(t, shape, Dialect::plain, declaration.name);
  Format format = known_format({CL_RGBA, CL_UNORM_INT8}).value();
  format.access = CL_MEM_READ_ONLY;
  const Image image(t, shape, format, random_extent(shape, t.rng(), 4));
  const std::vector<Sampler> samplers = declaration.samplers();
  for (cl_uint i = 0; i < samplers.size(); ++i) check_sampling(t, kernel, {image, samplers[i], Dialect::plain}, i);
}

CLRUN_TESTS {
  struct Kind {
    const char* name;
    Dialect dialect;
    SamplerChoice is_chosen;
  };
  const SamplerChoice exact = [](const Sampler& sampler) { return sampler.is_exact(); };
  const SamplerChoice nearest = [](const Sampler& sampler) {
    return sampler.normalized && sampler.filter == CL_FILTER_NEAREST;
  };
  const SamplerChoice linear = [](const Sampler& sampler) { return sampler.filter == CL_FILTER_LINEAR; };
  for (const Kind& kind : {Kind{"sample_exact", Dialect::plain, exact},
                           {"sample_nearest", Dialect::plain, nearest},
                           {"sample_linear", Dialect::plain, linear},
                           {"sample_half", Dialect::half, exact}}) {
    for (const Shape& shape : shapes) {
      if (!shape.takes_sampler() || (shape.is_depth && kind.dialect == Dialect::half)) continue;
      tests.add(fmt::format("runtime/images/{}/{}", kind.name, shape.name), c_spec("addressing-and-filter-modes"),
                kernel_options(shape, kind.dialect, {"sample"}),
                [&shape, kind](Test& t) { test_sampling(t, shape, kind.dialect, kind.is_chosen); });
    }
  }
  for (const Declaration& declaration : {Declaration{"declared_unnormalized", false, false},
                                         {"declared_normalized", true, false},
                                         {"declared_in_branches", false, true}}) {
    TestOptions options = kernel_options(shape_named("2d"), Dialect::plain, {});
    options.source = [declaration](const Test&) { return declaration.source(); };
    if (declaration.in_branches) options.batch.clear();  // it has crashed compilers
    tests.add(fmt::format("runtime/images/samplers/{}", declaration.name), c_spec("samplers"), options,
              [declaration](Test& t) { test_declared_samplers(t, declaration); });
  }
}

}  // namespace
}  // namespace clrun::runtime::images
