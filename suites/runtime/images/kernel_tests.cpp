// Kernels that read and write texels without a sampler, and that ask about their images.
#include <algorithm>
#include <cmath>

#include "suites/runtime/images/kernels.h"
#include "suites/runtime/memory/objects.h"

namespace clrun::runtime::images {
namespace {

using Position = std::array<cl_int, 4>;

// Different texels in a random order: most of a small image, and of a large one the two ends and some in between.
std::vector<Triple> random_positions(const Image& image, Random& random) {
  const Box whole = image.whole();
  const size_t longest_step = 1 + whole.size() / 400;
  std::vector<Triple> positions = {whole.position(whole.size() - 1)};
  for (size_t i = 0; i + 1 < whole.size(); i += 1 + random.below(longest_step)) {
    if (i == 0 || random.below(8) != 0) positions.push_back(whole.position(i));
  }
  for (size_t i = positions.size(); i > 1; --i) std::swap(positions[i - 1], positions[random.below(i)]);
  return positions;
}

Buffer<Position> position_buffer(Test& t, const std::vector<Triple>& positions) {
  return t.input(Test::generate<Position>(positions.size(), [&](size_t i) {
    return Position{cl_int(positions[i][0]), cl_int(positions[i][1]), cl_int(positions[i][2]), 0};
  }));
}

void expect_colors(Test& t, std::string_view what, const Image& image, Dialect dialect,
                   const std::vector<Triple>& positions, const Buffer<DeviceColor>& colors) {
  const Format& format = image.format();
  const std::span read = colors.read();
  const Precision precision = precision_of(t, dialect);
  t.expect_blocks(positions.size(), 8192, [&](size_t begin, size_t end) {
    Mismatches found;
    for (size_t i = begin; i < end; ++i) {
      const uint8_t* texel = image.texel(positions[i]);
      const Color exact = color_of(format, texel);
      const Color actual = from_device(format, read[i]);
      if (is_right_read(format, exact, actual, precision)) continue;
      found.add([&] {
        return fmt::format("{} of texel {}, which is {}, gave {}, expected {}", what, memory::describe(positions[i]),
                           describe_texel(format, texel), describe_color(format, actual),
                           describe_color(format, exact));
      });
    }
    return found;
  });
}

Buffer<DeviceColor> enqueue_fetch(Test& t, const Image& image, Dialect dialect, const std::vector<Triple>& positions) {
  const Kernel kernel = image_kernel(t, image.shape(), dialect, "fetch");
  const auto colors = t.output<DeviceColor>(positions.size());
  kernel.run(items_for(kernel, positions.size()), image, function_for(image.format()), cl_uint(positions.size()),
             position_buffer(t, positions), colors);
  return colors;
}

void check_fetch(Test& t, const Image& image, Dialect dialect, const std::vector<Triple>& positions) {
  const auto scope = t.scope("{}", image.describe());
  expect_colors(t, "a read", image, dialect, positions, enqueue_fetch(t, image, dialect, positions));
}

// Colors for some of an image's texels.
struct Painting {
  Painting(Test& t, const Image& image, std::vector<Triple> where, std::vector<Color> what)
      : positions(std::move(where)),
        colors(std::move(what)),
        buffer(t.input(Test::generate<DeviceColor>(colors.size(),
                                                   [&](size_t i) { return to_device(image.format(), colors[i]); }))) {}

  static Painting random(Test& t, const Image& image, Dialect dialect) {
    const std::vector<Triple> where = random_positions(image, t.rng());
    const auto any_color = [&](size_t) {
      return random_color(image.format(), Values::any, precision_of(t, dialect), t.rng());
    };
    return {t, image, where, Test::generate<Color>(where.size(), any_color)};
  }

  template <class... More>
  void run(Test& t, const Kernel& kernel, const Image& image, const More&... more) const {
    kernel.run(items_for(kernel, colors.size()), image, function_for(image.format()), cl_uint(colors.size()),
               position_buffer(t, positions), buffer, more...);
  }

  void expect_in(Test& t, Image& image) const {
    t.record(colors.size(), image.judge_written("after a kernel's write", positions, colors));
  }

  std::vector<Triple> positions;
  std::vector<Color> colors;
  Buffer<DeviceColor> buffer;
};

void check_store(Test& t, Image& image, Dialect dialect) {
  const auto scope = t.scope("{}", image.describe());
  const auto painting = Painting::random(t, image, dialect);
  painting.run(t, image_kernel(t, image.shape(), dialect, "store"), image);
  painting.expect_in(t, image);
}

void check_update(Test& t, Image& image) {
  const auto scope = t.scope("{}", image.describe());
  const auto painting = Painting::random(t, image, Dialect::read_write);
  const auto before = t.output<DeviceColor>(painting.colors.size());
  const auto after = t.output<DeviceColor>(painting.colors.size());
  painting.run(t, image_kernel(t, image.shape(), Dialect::read_write, "update"), image, before, after);
  expect_colors(t, "the first read", image, Dialect::read_write, painting.positions, before);
  painting.expect_in(t, image);
  expect_colors(t, "the read after the write", image, Dialect::read_write, painting.positions, after);
}

// Plain images of each format.
void for_each_image(Test& t, const Shape& shape, Dialect dialect, cl_mem_flags access,
                    const std::function<void(Image&)>& check) {
  const std::vector<Format> formats = for_level(t, shape, kernel_formats(t, shape, dialect, access));
  const Values values = access == CL_MEM_READ_ONLY ? Values::any : Values::plain;
  for_each_format(t, formats, [&](const Format& format) {
    for (const Triple& extent : extents_for(t, shape, format, formats)) {
      Image image(t, shape, format, extent, {.values = values});
      check(image);
    }
  });
}

// Each read must see the write before it, whether a kernel or the host made it, and not what a cache has kept.
void check_passes(Test& t, Image& image) {
  const auto scope = t.scope("{}", image.describe());
  const auto painting = Painting::random(t, image, Dialect::plain);
  const std::vector<Triple>& positions = painting.positions;
  const auto before = enqueue_fetch(t, image, Dialect::plain, positions);
  painting.run(t, image_kernel(t, image.shape(), Dialect::plain, "store"), image);
  const auto after = enqueue_fetch(t, image, Dialect::plain, positions);
  expect_colors(t, "the first read", image, Dialect::plain, positions, before);
  painting.expect_in(t, image);
  expect_colors(t, "the read after a kernel's write", image, Dialect::plain, positions, after);
  image.randomize(image.whole());
  if (image.buffer() != nullptr && memory::host_may_write(image.flags())) {
    image.upload_to_buffer();
  } else {
    image.upload();
  }
  expect_colors(t, "the read after the host's write", image, Dialect::plain, positions,
                enqueue_fetch(t, image, Dialect::plain, positions));
}

// The formats take turns at the flags. Host memory has padding.
void test_passes(Test& t, const Shape& shape, bool in_host_memory) {
  std::vector<cl_mem_flags> flags = memory::host_flag_combinations(t.device());
  std::erase_if(flags, [&](cl_mem_flags some) { return ((some & CL_MEM_USE_HOST_PTR) != 0) != in_host_memory; });
  const std::vector<Format> formats = kernel_formats(t, shape, Dialect::plain, CL_MEM_READ_WRITE);
  std::vector<Format> chosen = t.level() == Level::quick ? few_of(formats, t.rng()) : formats;
  if (t.level() == Level::quick && chosen.size() > 2) chosen.resize(2);
  size_t turn = 0;
  for_each_format(t, chosen, [&](const Format& format) {
    const Triple extent = random_extent(shape, t.rng(), 2);
    Image image(t, shape, format, extent,
                {flags[turn++ % flags.size()], padded_pitches(shape, format, extent, t.rng())});
    check_passes(t, image);
  });
}

// Saturation turns a NaN into 0, but the specification calls that conversion only the preferred one.
void test_nan(Test& t) {
  const Shape& shape = shape_named("2d");
  std::vector<Format> formats = kernel_formats(t, shape, Dialect::plain, CL_MEM_WRITE_ONLY);
  std::erase_if(formats, [](const Format& format) { return format.is_integer() || format.is_floating(); });
  for_each_format(t, t.level() == Level::quick ? few_of(formats, t.rng()) : formats, [&](const Format& format) {
    Image image(t, shape, format, {2, 1, 1});
    const Painting painting(t, image, {{0, 0, 0}, {1, 0, 0}}, {{NAN, NAN, NAN, NAN}, {-NAN, -NAN, -NAN, -NAN}});
    painting.run(t, image_kernel(t, shape, Dialect::plain, "store"), image);
    const Mismatches found = image.judge_written("after a kernel's write", painting.positions, painting.colors);
    if (!t.warned()) t.expect_or_warn(found.count == 0, "{}", found.first);
  });
}

void test_kernel_queries(Test& t, const Shape& shape) {
  const Kernel kernel = image_kernel(t, shape, Dialect::plain, "query");
  for_each_format(t, for_level(t, shape, formats_of(t, shape, CL_MEM_READ_ONLY)), [&](const Format& format) {
    const Image image(t, shape, format, random_extent(shape, t.rng(), 2));
    const auto scope = t.scope("{}", image.describe());
    const Triple& extent = image.extent();
    // The kernel gives 0 where the type has no such function.
    const size_t height = shape.axes >= 2 ? extent[1] : 0;
    const size_t depth = shape.axes == 3 ? extent[2] : 0;
    const std::array<std::pair<const char*, size_t>, 8> facts = {{
        {"get_image_width", extent[0]},
        {"get_image_height", height},
        {"get_image_depth", depth},
        {"get_image_array_size", shape.is_array ? extent[shape.axes] : 0},
        {"get_image_dim's x", shape.axes >= 2 ? extent[0] : 0},
        {"get_image_dim's y", height},
        {"get_image_dim's z", depth},
        {"get_image_dim's w", 0},
    }};
    const auto answers = t.output<cl_int>(facts.size() + 4);
    kernel.run({1, 1}, image, format.id.image_channel_order, format.id.image_channel_data_type, answers);
    const std::span actual = answers.read();
    for (size_t i = 0; i < facts.size(); ++i) t.expect_value(facts[i].first, actual[i], facts[i].second);
    t.expect_value("get_image_channel_order", actual[8], actual[9]);
    t.expect_value("get_image_channel_data_type", actual[10], actual[11]);
  });
}

void add_fetch_and_store(Registry& tests, const Shape& shape, Dialect dialect, std::string_view suffix) {
  tests.add(fmt::format("runtime/images/kernel_read{}/{}", suffix, shape.name),
            c_spec("built-in-image-sampler-less-read-functions"), kernel_options(shape, dialect, {"fetch"}),
            [&shape, dialect](Test& t) {
              for_each_image(t, shape, dialect, CL_MEM_READ_ONLY,
                             [&](Image& image) { check_fetch(t, image, dialect, random_positions(image, t.rng())); });
            });
  tests.add(
      fmt::format("runtime/images/kernel_write{}/{}", suffix, shape.name), c_spec("built-in-image-write-functions"),
      kernel_options(shape, dialect, {"store"}), [&shape, dialect](Test& t) {
        for_each_image(t, shape, dialect, CL_MEM_WRITE_ONLY, [&](Image& image) { check_store(t, image, dialect); });
      });
}

CLRUN_TESTS {
  for (const Shape& shape : shapes) {
    add_fetch_and_store(tests, shape, Dialect::plain, "");
    if (!shape.is_depth) add_fetch_and_store(tests, shape, Dialect::half, "_half");
    TestOptions options = kernel_options(shape, Dialect::read_write, {"update"});
    if (shape.name != "2d") options.from_level = Level::standard;
    tests.add(fmt::format("runtime/images/kernel_read_write/{}", shape.name),
              c_spec("reading-and-writing-to-the-same-image-in-a-kernel"), options, [&shape](Test& t) {
                for_each_image(t, shape, Dialect::read_write, CL_MEM_KERNEL_READ_AND_WRITE,
                               [&](Image& image) { check_update(t, image); });
              });
    tests.add(fmt::format("runtime/images/kernel_host_pointer/{}", shape.name), api_spec("image-descriptor"),
              kernel_options(shape, Dialect::plain, {"fetch", "store"}),
              [&shape](Test& t) { test_passes(t, shape, true); });
    tests.add(fmt::format("runtime/images/kernel_passes/{}", shape.name), api_spec("memory-consistency-model"),
              kernel_options(shape, Dialect::plain, {"fetch", "store"}),
              [&shape](Test& t) { test_passes(t, shape, false); });
    tests.add(fmt::format("runtime/images/kernel_queries/{}", shape.name), c_spec("built-in-image-query-functions"),
              kernel_options(shape, Dialect::plain, {"query"}), [&shape](Test& t) { test_kernel_queries(t, shape); });
  }
}

// Every code of every channel of up to 16 bits.
void test_every_value(Test& t) {
  const Shape& shape = shape_named("2d");
  std::vector<Format> formats = formats_of(t, shape, CL_MEM_READ_ONLY);
  std::erase_if(formats, [&](const Format& format) {
    const unsigned bits = format.channels.front().bits;
    const bool is_common = format.id.image_channel_order == CL_RGBA || format.is_srgb();
    return bits > 16 || !t.by_level(is_common && bits <= 10, is_common || bits <= 10, true);
  });
  for_each_format(t, formats, [&](const Format& format) {
    const size_t side = format.channels.front().bits > 10 ? 256 : 32;
    Image image(t, shape, format, {side, side, 1});
    const auto positions = Test::generate<Triple>(side * side, [&](size_t i) { return image.whole().position(i); });
    for (size_t i = 0; i < positions.size(); ++i) {
      for (const Channel& channel : format.channels)
        channel.store(i + 77 * channel.components, image.texel(positions[i]));
    }
    image.upload();
    check_fetch(t, image, Dialect::plain, positions);
  });
}

// An sRGB image over a linear one shares its texels, and reads them its own way.
void test_view(Test& t) {
  const Shape& shape = shape_named("2d");
  const std::vector<Format> formats = formats_of(t, shape, CL_MEM_READ_ONLY);
  const auto named = [&](const std::string& name) {
    return std::find_if(formats.begin(), formats.end(), [&](const Format& format) { return format.name == name; });
  };
  std::vector<Format> viewed = formats;
  std::erase_if(viewed, [&](const Format& format) { return named("s" + format.name) == formats.end(); });
  for_each_format(t, viewed, [&](const Format& linear) {
    const Format& srgb = *named("s" + linear.name);
    for (const bool srgb_view : {true, false}) {
      Image image(t, shape, srgb_view ? linear : srgb, random_extent(shape, t.rng(), 4));
      Image view(image, srgb_view ? srgb : linear);
      const auto scope = t.scope("viewed as {}", view.format().name);
      check_fetch(t, view, Dialect::plain, random_positions(view, t.rng()));
      view.randomize(view.whole());
      view.upload();
      image.set_texels(view.whole(), view.texels(view.whole()));
      image.expect_contents("after a write to its view");
    }
  });
}

CLRUN_TESTS {
  tests.add("runtime/images/kernel_write/nan", c_spec("conversion-rules"),
            kernel_options(shape_named("2d"), Dialect::plain, {"store"}), test_nan);
  TestOptions options = kernel_options(shape_named("2d"), Dialect::plain, {"fetch"});
  tests.add("runtime/images/kernel_read/every_value", c_spec("conversion-rules"), options, test_every_value);
  options.requirements.push_back(needs_version(2, 0));
  // Without 2D images over buffers, a device refuses a 2D image over any object.
  options.requirements.push_back(shape_named("2d_buffer").requirement());
  tests.add("runtime/images/srgb_view", api_spec("compatibile-image-channel-orders-table"), options, test_view);
}

}  // namespace
}  // namespace clrun::runtime::images
