#include "suites/files/format/writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/util/text.h"
#include "suites/files/format/image_names.h"
#include "suites/files/format/values.h"

namespace clrun::files {
namespace {

// The length of the shortest run that, repeated, gives all the lanes.
size_t period_of(const std::vector<uint64_t>& lanes) {
  constexpr size_t longest_period = 64;
  for (size_t period = 1; period <= longest_period && 4 * period <= lanes.size(); ++period) {
    if (std::equal(lanes.begin() + period, lanes.end(), lanes.begin())) return period;
  }
  return lanes.size();
}

std::string values_text(const Array& array, bool may_repeat) {
  constexpr size_t line_width = 100;
  const ScalarType& scalar = *array.type.scalar;
  const Bytes memory = memory_of(array);
  std::vector<uint64_t> lanes(array.lanes());
  for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = scalar.load(&memory[lane_offset(array.type, i)]);
  if (may_repeat) lanes.resize(period_of(lanes));

  std::string text = lanes.size() < array.lanes() ? " repeat" : "";
  size_t line_start = 0;
  for (const uint64_t bits : lanes) {
    if (text.size() - line_start > line_width) {
      text += " \\\n ";
      line_start = text.size();
    }
    const bool is_bit_pattern = scalar.kind == NumberKind::unsigned_integer && bits > 0xffff;
    text += " " + (is_bit_pattern ? fmt::format("{:#x}", bits) : scalar.text(bits));
  }
  return text;
}

std::string array_text(const Argument& argument, const Array& array) {
  const std::string type = array.type.name();
  const ImageShape& image = argument.image;
  switch (argument.kind) {
    case Argument::Kind::value: return type + values_text(array, false);
    case Argument::Kind::null: return fmt::format("buffer {}[{}] NULL", type, array.length);
    case Argument::Kind::image:
      return fmt::format(
          "image {}{} \\\n  image_type {} image_width {} image_height {}{} image_channel_order {} "
          "image_channel_data_type {}",
          type, values_text(array, true), image.depth > 0 ? "3d" : "2d", image.width, image.height,
          image.depth > 0 ? fmt::format(" image_depth {}", image.depth) : "",
          setting_with(channel_orders, image.format.image_channel_order).name,
          setting_with(channel_data_types, image.format.image_channel_data_type).name);
    default: return fmt::format("buffer {}[{}]{}", type, array.length, values_text(array, true));
  }
}

// piglit takes only whole numbers of ulps.
std::string tolerance_text(const Tolerance& tolerance) {
  if (tolerance.ulps > 0) return fmt::format(" tolerance {:.0f} ulp", std::ceil(tolerance.ulps));
  return tolerance.absolute > 0 ? fmt::format(" tolerance {}", tolerance.absolute) : "";
}

std::string argument_text(size_t index, const Argument& argument) {
  if (argument.kind == Argument::Kind::sampler) {
    const SamplerState& sampler = argument.sampler;
    return fmt::format("arg_in: {} sampler normalized_coords {:d} addressing_mode {} filter_mode {}\n", index,
                       sampler.normalized_coords, setting_with(addressing_modes, sampler.addressing_mode).name,
                       setting_with(filter_modes, sampler.filter_mode).name);
  }
  std::string text;
  if (argument.input) text += fmt::format("arg_in: {} {}\n", index, array_text(argument, *argument.input));
  if (argument.expected) {
    text += fmt::format("arg_out: {} {}{}\n", index, array_text(argument, *argument.expected),
                        tolerance_text(argument.tolerance));
  }
  return text;
}

std::string key_line(std::string_view key, std::string_view value) {
  return trim(value).empty() ? "" : fmt::format("{}: {}\n", key, trim(value));
}

// piglit's runner fails a file whose names hold '/' or '%', and '#' would start a comment.
std::string name_line(std::string_view name) {
  std::string text = comment_text(name);
  std::replace_if(
      text.begin(), text.end(),
      [](char letter) {
        return contains("/%#", {&letter, 1});
      },
      '-');
  return key_line("name", text);
}

std::string sizes_text(const Sizes& sizes) {
  const auto size = [&](size_t dimension) { return dimension < sizes.dimensions() ? sizes[dimension] : 0; };
  return sizes.dimensions() == 0 ? "" : fmt::format("{} {} {}", size(0), size(1), size(2));
}

std::string language_text(const std::optional<Version>& version) {
  return version ? fmt::format("{}{}", version->major, version->minor) : "";
}

std::string test_text(const KernelTest& test) {
  const cl_uint dimensions = test.range.global.dimensions();
  std::string text = "\n[test]\n" + name_line(test.name) + key_line("kernel_name", test.kernel) +
                     key_line("expect_test_fail", test.expect_failure ? "true" : "") +
                     key_line("dimensions", dimensions > 1 ? std::to_string(dimensions) : "") +
                     key_line("global_size", sizes_text(test.range.global)) +
                     key_line("local_size", sizes_text(test.range.local)) +
                     key_line("global_offset", sizes_text(test.range.offset));
  for (size_t i = 0; i < test.arguments.size(); ++i) text += argument_text(i, test.arguments[i]);
  return text;
}

}  // namespace

std::string source_file_text(const TestFile& file) {
  const Program& program = file.program;
  std::string text = "/*!\n[config]\n" + name_line(file.name) + key_line("kernel_name", program.kernel) +
                     key_line("clc_version_min", language_text(program.least_language)) +
                     key_line("clc_version_max", language_text(program.most_language)) +
                     key_line("require_platform_extensions", program.platform_extensions) +
                     key_line("require_device_extensions", program.device_extensions) +
                     key_line("need_image_support", program.needs_images ? "true" : "") +
                     key_line("build_options", program.build_options) +
                     key_line("expect_build_fail", program.expect_build_failure ? "true" : "");
  for (const KernelTest& test : file.tests) text += test_text(test);
  return fmt::format("{}!*/\n\n{}\n", text, trim(program.text));
}

std::string comment_text(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text)) {
    const char last = safe.empty() ? ' ' : safe.back();
    if ((last == '/' && letter == '*') || (last == '*' && letter == '/') || (last == '?' && letter == '?')) safe += ' ';
    safe += letter;
  }
  // A backslash would join the next line to this one.
  return trim(safe).ends_with('\\') ? safe + "." : safe;
}

}  // namespace clrun::files
