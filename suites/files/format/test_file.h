#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/testing/kernel_case.h"
#include "suites/files/format/element_type.h"

// A kernel test file as plain data. docs/kernel-files.md describes the format.
namespace clrun::files {

constexpr size_t largest_file_bytes = size_t{256} << 20;
constexpr size_t largest_array_bytes = size_t{2} << 30;

// Lane after lane, with no padding. They repeat if the array is longer.
struct ListedValues {
  Bytes lanes;
};

struct RandomValues {
  std::optional<std::pair<uint64_t, uint64_t>> range;  // bits of the ends; none for any bit pattern
  std::optional<uint64_t> seed;                        // none for one that follows from --seed
};

// Both are the bits of a double for a floating-point array, so that the steps add no error.
struct SeriesValues {
  uint64_t first = 0;
  uint64_t step = 0;
};

struct StoredValues {
  std::string path;
  size_t offset = 0;    // of the first value
  bool padded = false;  // three lanes take the room of four
};

struct Array {
  ElementType type;
  size_t length = 0;  // 0 until the loader has measured a data file
  std::variant<ListedValues, RandomValues, SeriesValues, StoredValues> values;
  size_t line = 0;

  size_t lanes() const { return length * type.width; }
  size_t bytes() const { return length * type.size(); }
};

struct ImageShape {
  size_t width = 0;
  size_t height = 0;
  size_t depth = 0;  // 0 for a 2D image
  cl_image_format format{};
};

struct SamplerState {
  bool normalized_coords = false;
  cl_addressing_mode addressing_mode = 0;
  cl_filter_mode filter_mode = 0;
};

struct Argument {
  enum class Kind { value, buffer, null, image, sampler };

  Kind kind = Kind::buffer;
  std::optional<Array> input;  // for `null`, only its size counts: that much local memory, or a null pointer
  std::optional<Array> expected;
  Tolerance tolerance;
  ImageShape image;
  SamplerState sampler;

  size_t bytes() const { return input ? input->bytes() : expected ? expected->bytes() : 0; }
};

struct KernelTest {
  std::string name;
  size_t line = 0;
  std::string kernel;
  Range range;
  bool expect_failure = false;
  std::vector<Argument> arguments;
};

struct Program {
  std::string text;
  bool is_binary = false;
  std::string folder;  // where its includes are
  std::string build_options;
  bool expect_build_failure = false;
  std::string kernel;  // in a file with no test, one that the program must have

  std::optional<Version> least_language;
  std::optional<Version> most_language;
  std::string platform_pattern;
  std::string device_pattern;
  std::string platform_extensions;
  std::string device_extensions;
  bool needs_images = false;
};

// The first one to three of `sizes`.
inline Sizes first_sizes(const size_t* sizes, size_t count) {
  return count == 1 ? Sizes(sizes[0]) : count == 2 ? Sizes(sizes[0], sizes[1]) : Sizes(sizes[0], sizes[1], sizes[2]);
}

// A path as the file gives it.
struct NamedFile {
  std::string path;
  size_t line = 0;
};

struct TestFile {
  std::string name;
  Program program;
  std::optional<NamedFile> program_file;
  std::vector<KernelTest> tests;
};

}  // namespace clrun::files
