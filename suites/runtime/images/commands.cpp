#include "suites/runtime/images/commands.h"

#include "suites/runtime/memory/objects.h"

namespace clrun::runtime::images {
namespace {

// A command is made blocking, or waited for, at random.
class Completion {
 public:
  explicit Completion(Test& t) : blocking_(t.rng().below(2)) {}

  cl_bool blocking() const { return blocking_; }
  cl_event* event() { return event_.out(); }
  void wait() const {
    if (blocking_ == CL_FALSE) CL(clWaitForEvents)(1, event_.address());
  }

 private:
  cl_bool blocking_;
  Event event_;
};

// A buffer for a copy to or from an image. The texels start at a random offset, and random bytes surround them.
class TexelBuffer {
 public:
  TexelBuffer(Test& t, const Format& format, const memory::Bytes& texels, bool in_sub_buffer)
      : t_(t),
        origin_(in_sub_buffer ? t.device().base_alignment : 0),
        offset_(t.rng().below(8) * format.size),
        size_(texels.size()),
        bytes_(memory::random_bytes(origin_ + offset_ + size_ + t.rng().below(2) * 64, t.rng())) {
    std::copy(texels.begin(), texels.end(), &bytes_[origin_ + offset_]);
    whole_ = CL(clCreateBuffer)(t.context(), CL_MEM_COPY_HOST_PTR, bytes_.size(), bytes_.data());
    const cl_buffer_region region{origin_, bytes_.size() - origin_};
    if (in_sub_buffer) part_ = CL(clCreateSubBuffer)(whole_, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  }

  operator cl_mem() const { return part_ != nullptr ? part_ : whole_; }
  size_t offset() const { return offset_; }

  // Also checks the bytes around them.
  memory::Bytes read_texels() {
    memory::Bytes actual(bytes_.size());
    CL(clEnqueueReadBuffer)(t_.queue(), whole_, CL_TRUE, 0, actual.size(), actual.data(), 0, nullptr, nullptr);
    const std::span texels = std::span(actual).subspan(origin_ + offset_, size_);
    std::copy(texels.begin(), texels.end(), &bytes_[origin_ + offset_]);
    memory::expect_bytes(t_, "the buffer, outside the copy,", actual, bytes_);
    return {texels.begin(), texels.end()};
  }

 private:
  Test& t_;
  size_t origin_;
  size_t offset_;
  size_t size_;
  memory::Bytes bytes_;
  Handle<cl_mem> whole_;
  Handle<cl_mem> part_;
};

}  // namespace

void check_read(Test& t, const Image& image, const Box& box, const Pitches& pitches) {
  const auto scope = t.scope("{}; {}, pitches {} and {}", image.describe(), box.describe(), pitches.row, pitches.slice);
  const std::span host = t.host_output<uint8_t>(image.linear_size(box.region, pitches));
  Completion completion(t);
  CL(clEnqueueReadImage)
  (t.queue(), image, completion.blocking(), box.origin.data(), box.region.data(), pitches.row, pitches.slice,
   host.data(), 0, nullptr, completion.event());
  completion.wait();
  const memory::Bytes texels = image.gather(host.data(), box.region, pitches);
  image.expect_texels("as read", box, texels);
  memory::Bytes with_padding(host.size(), poison_byte);
  image.scatter(texels, with_padding.data(), box.region, pitches);
  memory::expect_bytes(t, "the host memory, between rows,", host, with_padding);
}

void check_write(Test& t, Image& image, const Box& box, const Pitches& pitches) {
  const auto scope = t.scope("{}; {}, pitches {} and {}", image.describe(), box.describe(), pitches.row, pitches.slice);
  const std::span host = t.host_output<uint8_t>(image.linear_size(box.region, pitches));
  image.randomize(box);
  image.scatter(image.texels(box), host.data(), box.region, pitches);
  Completion completion(t);
  CL(clEnqueueWriteImage)
  (t.queue(), image, completion.blocking(), box.origin.data(), box.region.data(), pitches.row, pitches.slice,
   host.data(), 0, nullptr, completion.event());
  completion.wait();
  std::fill(host.begin(), host.end(), poison_byte);
  image.expect_contents("after a write");
}

void check_fill(Test& t, Image& image, const Box& box) {
  const auto scope = t.scope("{}; {}", image.describe(), box.describe());
  t.record(box.size(), judge_fills(t, image, {box}, Values::plain));
}

Mismatches judge_fills(Test& t, Image& image, const std::vector<Box>& boxes, Values values) {
  std::vector<Triple> positions;
  std::vector<Color> colors;
  for (const Box& box : boxes) {
    const Color color = random_color(image.format(), values, {}, t.rng());
    const DeviceColor bits = to_device(image.format(), color);
    CL(clEnqueueFillImage)(t.queue(), image, bits.data(), box.origin.data(), box.region.data(), 0, nullptr, nullptr);
    for (size_t i = 0; i < box.size(); ++i) positions.push_back(box.position(i));
    colors.resize(positions.size(), color);
  }
  return image.judge_written("after a fill", positions, colors);
}

void check_map(Test& t, Image& image, const Box& box, cl_map_flags flags) {
  const auto scope = t.scope("{}; {}, {}", image.describe(), box.describe(), memory::describe_map_flags(flags));
  const Shape& shape = image.shape();
  Pitches pitches{0, 1};
  const bool asks_for_slice = shape.has_slices() || t.rng().below(2) == 0;
  Completion completion(t);
  auto* mapped = static_cast<uint8_t*>(
      CL(clEnqueueMapImage)(t.queue(), image, completion.blocking(), flags, box.origin.data(), box.region.data(),
                            &pitches.row, asks_for_slice ? &pitches.slice : nullptr, 0, nullptr, completion.event()));
  completion.wait();
  if (!shape.has_slices()) {
    // No valid program has a use for it.
    if (asks_for_slice && !t.warned())
      t.expect_or_warn(pitches.slice == 0, "a map's slice pitch is {}, expected 0", pitches.slice);
    pitches.slice = 0;
  }
  const size_t row = box.region[0] * image.format().size;
  const size_t least_row = shape.axes == 1 ? 0 : row;  // nothing depends on the pitch of a lone row
  const size_t least_slice = !shape.has_slices() ? 0 : shape.axes == 1 ? row : pitches.row * box.region[1];
  if (t.expect(pitches.row >= least_row && pitches.slice >= least_slice,
               "a map's pitches are {} and {}, too small for its region", pitches.row, pitches.slice)) {
    if (image.host_pointer() != nullptr && !shape.from_buffer) {
      t.expect_value("the map's offset from the host pointer", mapped - image.host_pointer(),
                     image.linear_offset(box.origin, image.pitches()));
    }
    if (flags != CL_MAP_WRITE_INVALIDATE_REGION)
      image.expect_texels("as mapped", box, image.gather(mapped, box.region, pitches));
    if (flags != CL_MAP_READ) {
      image.randomize(box);
      image.scatter(image.texels(box), mapped, box.region, pitches);
    }
  }
  CL(clEnqueueUnmapMemObject)(t.queue(), image, mapped, 0, nullptr, nullptr);
  image.expect_contents("after a map");
}

void check_copy(Test& t, const Image& from, const Box& box, Image& to, const Triple& to_origin) {
  const auto scope = t.scope("from a {}, {}; to {} at {}", from.describe(), box.describe(),
                             &from == &to ? "itself" : "a " + to.describe(), memory::describe(to_origin));
  to.set_texels({to_origin, box.region}, from.texels(box));
  CL(clEnqueueCopyImage)
  (t.queue(), from, to, box.origin.data(), to_origin.data(), box.region.data(), 0, nullptr, nullptr);
  to.expect_contents("after a copy");
}

void check_copy_to_buffer(Test& t, const Image& image, const Box& box, bool in_sub_buffer) {
  TexelBuffer buffer(t, image.format(), memory::Bytes(box.size() * image.format().size, poison_byte), in_sub_buffer);
  const auto scope = t.scope("{}; {}, buffer offset {}", image.describe(), box.describe(), buffer.offset());
  CL(clEnqueueCopyImageToBuffer)
  (t.queue(), image, buffer, box.origin.data(), box.region.data(), buffer.offset(), 0, nullptr, nullptr);
  image.expect_texels("as copied to a buffer", box, buffer.read_texels());
}

void check_copy_from_buffer(Test& t, Image& image, const Box& box, bool in_sub_buffer) {
  image.randomize(box);
  const TexelBuffer buffer(t, image.format(), image.texels(box), in_sub_buffer);
  const auto scope = t.scope("{}; {}, buffer offset {}", image.describe(), box.describe(), buffer.offset());
  CL(clEnqueueCopyBufferToImage)
  (t.queue(), buffer, image, buffer.offset(), box.origin.data(), box.region.data(), 0, nullptr, nullptr);
  image.expect_contents("after a copy from a buffer");
}

void check_migration(Test& t, Image& image, cl_mem_migration_flags flags) {
  const auto scope = t.scope("{}; migration flags {}", image.describe(), flags);
  cl_mem object = image;
  CL(clEnqueueMigrateMemObjects)(t.queue(), 1, &object, flags, 0, nullptr, nullptr);
  if ((flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED) != 0) image.upload();
  image.expect_contents("after a migration");
}

}  // namespace clrun::runtime::images
