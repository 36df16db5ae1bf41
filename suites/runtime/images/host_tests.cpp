// The commands that move texels, for every shape and format.
#include <algorithm>

#include "suites/runtime/images/commands.h"
#include "suites/runtime/memory/objects.h"

namespace clrun::runtime::images {
namespace {

// Each format gets images of a few sizes, and each image a few boxes, of which the last is the whole.
void for_each_box(Test& t, const Shape& shape, const std::function<void(Image&, const Box&)>& check) {
  const std::vector<Format> formats = for_level(t, shape, formats_of(t, shape));
  for_each_format(t, formats, [&](const Format& format) {
    for (const Triple& extent : extents_for(t, shape, format, formats)) {
      Image image(t, shape, format, extent);
      for (int i = 0; i < t.by_level(1, 2, 4); ++i) check(image, random_box(extent, t.rng()));
      check(image, image.whole());
    }
  });
}

// Neither pitch, the row's alone, or both.
Pitches random_pitches(Test& t, const Image& image, const Box& box) {
  const Pitches padded = padded_pitches(image.shape(), image.format(), box.region, t.rng());
  const bool is_1d_array = image.shape().type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  return t.rng().pick(std::array{Pitches{}, Pitches{padded.row, is_1d_array ? padded.slice : 0}, padded, padded});
}

void test_read(Test& t, const Shape& shape) {
  for_each_box(t, shape,
               [&](Image& image, const Box& box) { check_read(t, image, box, random_pitches(t, image, box)); });
}

void test_write(Test& t, const Shape& shape) {
  for_each_box(t, shape,
               [&](Image& image, const Box& box) { check_write(t, image, box, random_pitches(t, image, box)); });
}

void test_fill(Test& t, const Shape& shape) {
  if (t.device().version < Version{1, 2}) Test::skip("OpenCL 1.2");
  for_each_box(t, shape, [&](Image& image, const Box& box) { check_fill(t, image, box); });
}

void test_map(Test& t, const Shape& shape) {
  const std::vector<cl_map_flags> combinations = memory::map_flag_combinations(t.device());
  size_t turn = 0;
  for_each_box(t, shape, [&](Image& image, const Box& box) {
    // One more at each round, so that every kind of box meets every flag.
    check_map(t, image, box, combinations[(turn + turn / combinations.size()) % combinations.size()]);
    ++turn;
  });
}

void test_buffer_copies(Test& t, const Shape& shape) {
  for_each_box(t, shape, [&](Image& image, const Box& box) {
    check_copy_to_buffer(t, image, box);
    check_copy_from_buffer(t, image, box);
  });
}

void test_copy(Test& t, const Shape& shape) {
  for_each_box(t, shape, [&](Image& image, const Box& box) {
    Triple extent = box.region;
    Triple origin{};
    for (unsigned i = 0; i < shape.dimensions(); ++i) {
      extent[i] = std::max(image.extent()[i], std::min<size_t>(image.extent()[i] + t.rng().below(3), 200));
      origin[i] = t.rng().below(extent[i] - box.region[i] + 1);
    }
    Image target(t, shape, image.format(), extent);
    check_copy(t, image, box, target, origin);
  });
}

// To the place beside the box, in any one dimension.
void test_copy_within(Test& t, const Shape& shape) {
  for_each_box(t, shape, [&](Image& image, const Box& box) {
    const size_t axis = t.rng().below(shape.dimensions());
    Box part = box;
    part.region[axis] = std::min(box.region[axis], image.extent()[axis] / 2);
    part.origin[axis] = t.rng().below(2) * part.region[axis];
    Triple beside = part.origin;
    beside[axis] = part.region[axis] - part.origin[axis];
    if (part.size() > 0) check_copy(t, image, part, image, beside);
  });
}

// It is unclear whether the layers of a 1D array count as rows or as slices, so one is copied at a time.
void copy_between_shapes(Test& t, const Shape& from_shape, const Shape& to_shape, const Format& format) {
  const Image from(t, from_shape, format, random_extent(from_shape, t.rng(), 3));
  Image to(t, to_shape, format, random_extent(to_shape, t.rng(), 3));
  const bool one_row = from_shape.axes == 1 || to_shape.axes == 1;
  Box box{};
  Triple to_origin{};
  for (size_t i = 0; i < box.region.size(); ++i) {
    const size_t shorter = std::min(from.extent()[i], to.extent()[i]);
    box.region[i] = one_row && i > 0 ? 1 : t.rng().between((shorter + 1) / 2, shorter);
    box.origin[i] = t.rng().below(from.extent()[i] - box.region[i] + 1);
    to_origin[i] = t.rng().below(to.extent()[i] - box.region[i] + 1);
  }
  check_copy(t, from, box, to, to_origin);
}

// An image over a buffer is a target only in its own test.
void test_copy_to_other_shapes(Test& t, const Shape& shape) {
  std::vector<std::pair<const Shape*, std::vector<cl_image_format>>> targets;
  for (const Shape& other : shapes) {
    if (&other == &shape || other.from_buffer || other.is_depth != shape.is_depth ||
        !other.missing_from(t.device()).empty())
      continue;
    targets.emplace_back(&other, listed_formats(t, other, CL_MEM_READ_ONLY));
  }
  const std::vector<Format> formats = formats_of(t, shape, CL_MEM_READ_ONLY);
  for_each_format(t, t.level() == Level::quick ? few_of(formats, t.rng()) : formats, [&](const Format& format) {
    for (const auto& [other, listed] : targets) {
      if (!is_among(format.id, listed)) continue;
      for (int i = 0; i < t.by_level(1, 1, 8); ++i) {
        copy_between_shapes(t, shape, *other, format);
        if (shape.from_buffer) copy_between_shapes(t, *other, shape, format);
      }
    }
  });
}

void check_every_command(Test& t, Image& image) {
  const auto box = [&] { return random_box(image.extent(), t.rng()); };
  image.expect_contents("when the image is new");
  if (memory::host_may_read(image.flags())) check_read(t, image, box(), {});
  if (memory::host_may_write(image.flags())) check_write(t, image, box(), {});
  for (const cl_map_flags flags : memory::map_flag_combinations(t.device())) {
    if (memory::host_may_map(image.flags(), flags)) check_map(t, image, box(), flags);
  }
  if (image.buffer() != nullptr && memory::host_may_write(image.flags())) {
    image.randomize(box());
    image.upload_to_buffer();
    image.expect_contents("after a write to its buffer");
  }
  check_copy_to_buffer(t, image, box());
  check_copy_from_buffer(t, image, box());
  Image plain(t, image.shape(), image.format(), image.extent());
  check_copy(t, plain, {{}, box().region}, image, {});
  check_copy(t, image, box(), plain, {});
  if (t.device().version < Version{1, 2}) return;
  check_fill(t, image, box());
  check_migration(t, image, t.rng().below(4));
}

// Every way to make an image, with and without padding in its host memory.
void test_flags(Test& t, const Shape& shape) {
  const std::vector<Format> all = formats_of(t, shape);
  std::vector<Format> formats = t.level() == Level::full ? all : few_of(all, t.rng());
  if (t.level() == Level::quick && !formats.empty()) formats.resize(1);
  for_each_format(t, formats, [&](const Format& format) {
    for (const cl_mem_flags flags : memory::host_flag_combinations(t.device())) {
      for (const bool padded : {false, true}) {
        if (padded && !memory::takes_pointer(flags)) continue;
        const Triple extent = random_extent(shape, t.rng(), 3);
        const Pitches pitches = padded ? padded_pitches(shape, format, extent, t.rng()) : Pitches{};
        const bool has_old_call = shape.name == "2d" || shape.name == "3d";
        Image image(t, shape, format, extent,
                    {.flags = flags, .pitches = pitches, .old_call = has_old_call && t.rng().below(3) == 0});
        const auto scope = t.scope("made with {}", memory::describe_flags(flags));
        check_every_command(t, image);
      }
    }
  });
}

CLRUN_TESTS {
  struct Kind {
    const char* name;
    const char* anchor;
    void (*test)(Test&, const Shape&);
  };
  for (const Kind& kind : {Kind{"read", "clEnqueueReadImage", test_read},
                           {"write", "clEnqueueWriteImage", test_write},
                           {"fill", "clEnqueueFillImage", test_fill},
                           {"map", "clEnqueueMapImage", test_map},
                           {"copy", "clEnqueueCopyImage", test_copy},
                           {"copy_within", "clEnqueueCopyImage", test_copy_within},
                           {"copy_to_other_shapes", "clEnqueueCopyImage", test_copy_to_other_shapes},
                           {"buffer_copies", "clEnqueueCopyImageToBuffer", test_buffer_copies},
                           {"flags", "clCreateImage", test_flags}}) {
    for (const Shape& shape : shapes) {
      tests.add(fmt::format("runtime/images/{}/{}", kind.name, shape.name), api_spec(kind.anchor),
                {.requirements = {shape.requirement()}, .cost = kind.test == test_flags ? 0.2 : 0.03},
                [kind, &shape](Test& t) { kind.test(t, shape); });
    }
  }
}

CLRUN_TEST("runtime/images/buffer_copies/sub_buffer", api_spec("clEnqueueCopyImageToBuffer"),
           .requirements = {shape_named("2d").requirement()}) {
  const Shape& shape = shape_named("2d");
  for_each_format(t, few_of(formats_of(t, shape), t.rng()), [&](const Format& format) {
    Image image(t, shape, format, random_extent(shape, t.rng(), 3));
    check_copy_to_buffer(t, image, random_box(image.extent(), t.rng()), true);
    check_copy_from_buffer(t, image, random_box(image.extent(), t.rng()), true);
  });
}

// Each texel gets a color of its own.
void test_fill_colors(Test& t, Values values) {
  const Shape& shape = shape_named("2d");
  for_each_format(t, formats_of(t, shape), [&](const Format& format) {
    const bool is_rounded = !format.is_integer() && format.encoding != Encoding::single;
    Image image(t, shape, format,
                {is_rounded ? t.by_level<size_t>(8, 128, 2048) : t.by_level<size_t>(4, 16, 256), 1, 1});
    const auto texels = Test::generate<Box>(image.extent()[0], [](size_t i) { return Box{{i, 0, 0}, {1, 1, 1}}; });
    const Mismatches found = judge_fills(t, image, texels, values);
    if (values == Values::plain) {
      t.record(texels.size(), found);
    } else if (!t.warned()) {
      // The specification does not say that a fill rounds and saturates as a kernel's write does.
      t.expect_or_warn(found.count == 0, "{}", found.first);
    }
  });
}

CLRUN_TESTS {
  const TestOptions options{.requirements = {shape_named("2d").requirement(), needs_version(1, 2)}};
  tests.add("runtime/images/fill/exact_colors", api_spec("clEnqueueFillImage"), options,
            [](Test& t) { test_fill_colors(t, Values::plain); });
  tests.add("runtime/images/fill/inexact_colors", api_spec("clEnqueueFillImage"), options,
            [](Test& t) { test_fill_colors(t, Values::any); });
}

// The layers of a 1D array are one slice pitch apart, whatever the row pitch.
CLRUN_TEST("runtime/images/layer_pitch/host_pointer", api_spec("image-descriptor"),
           .requirements = {shape_named("1d_array").requirement()}) {
  const Shape& shape = shape_named("1d_array");
  for_each_format(t, few_of(formats_of(t, shape), t.rng()), [&](const Format& format) {
    const size_t row = 16 * format.size;
    for (const cl_mem_flags flags : {CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR}) {
      for (const size_t slice : {size_t{0}, 3 * row}) {
        Image image(t, shape, format, {13, 4, 1}, {.flags = flags, .pitches = {row, slice}});
        const auto scope = t.scope("{}", image.describe());
        image.expect_contents("when the image is new");
      }
    }
  });
}

// The specification says the same of a read, but also calls the layers a region's height, and most drivers take them
// for rows.
CLRUN_TEST("runtime/images/layer_pitch/read", api_spec("clEnqueueReadImage"),
           .requirements = {shape_named("1d_array").requirement()}) {
  const Shape& shape = shape_named("1d_array");
  for_each_format(t, few_of(formats_of(t, shape), t.rng()), [&](const Format& format) {
    Image image(t, shape, format, {13, 4, 1});
    const Box box = image.whole();
    const Pitches pitches{16 * format.size, 64 * format.size};
    const std::span host = t.host_output<uint8_t>(image.linear_size(box.region, pitches));
    CL(clEnqueueReadImage)
    (t.queue(), image, CL_TRUE, box.origin.data(), box.region.data(), pitches.row, pitches.slice, host.data(), 0,
     nullptr, nullptr);
    const std::span last_slice = host.last(pitches.slice);
    const bool as_rows =
        std::all_of(last_slice.begin(), last_slice.end(), [](uint8_t byte) { return byte == poison_byte; });
    if (as_rows && !t.warned()) t.warn("a read put the layers of a 1D array one row pitch apart, not one slice pitch");
    image.expect_texels("as read", box,
                        image.gather(host.data(), box.region, {pitches.row, as_rows ? 0 : pitches.slice}));
  });
}

}  // namespace
}  // namespace clrun::runtime::images
