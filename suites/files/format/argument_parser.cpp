#include "suites/files/format/argument_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/util/text.h"
#include "suites/files/format/image_names.h"

namespace clrun::files {
namespace {

const ScalarType& scalar_called(std::string_view name) { return *ElementType::named(name)->scalar; }

uint64_t parse_number(Words& words, const ScalarType& scalar, std::string_view what) {
  const std::string_view word = words.take(what);
  if (const std::optional<uint64_t> bits = scalar.parse(word)) return *bits;
  words.refuse(fmt::format("{} is not a value of type {}{}", in_quotes(word), scalar.name,
                           contains(word, ",") ? "; put spaces between values, and a point before decimals" : ""));
}

ElementType parse_type(Words& words, std::string_view name) {
  if (const std::optional<ElementType> type = ElementType::named(name)) return *type;
  words.refuse(in_quotes(name) + " is not a scalar or vector type, such as int or float4");
}

std::string beyond_the_limit(std::string_view what) {
  return fmt::format("{} is larger than the limit of {} GiB", what, largest_array_bytes >> 30);
}

// "float4[16]", or "float4[]" for as many as a data file holds.
Array parse_array_type(Words& words) {
  const std::string_view word = words.take("the buffer's type");
  const size_t opening = word.find('[');
  if (opening == std::string_view::npos || !word.ends_with(']')) {
    words.refuse(in_quotes(word) + " is not a type with a length, such as int[4]");
  }
  Array array{.type = parse_type(words, word.substr(0, opening))};
  const std::string_view digits = word.substr(opening + 1, word.size() - opening - 2);
  if (digits.empty()) return array;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), array.length);
  if (error == std::errc::result_out_of_range || array.length > largest_array_bytes / array.type.size()) {
    words.refuse(beyond_the_limit(in_quotes(word)));
  }
  if (end != digits.end() || array.length == 0) words.refuse("the length in " + in_quotes(word) + " must be 1 or more");
  return array;
}

bool at_end_of_values(Words& words) {
  const std::string_view word = words.peek();
  return word.empty() || word == "tolerance" || word == "seed" || word.starts_with("image_");
}

ListedValues parse_list(Words& words, const ScalarType& scalar) {
  ListedValues list;
  do {
    const uint64_t bits = parse_number(words, scalar, "a value");
    list.lanes.resize(list.lanes.size() + scalar.size);
    scalar.store(bits, &*(list.lanes.end() - scalar.size));
  } while (!at_end_of_values(words));
  return list;
}

void require_our_key(Words& words, Dialect dialect, std::string_view feature) {
  if (dialect == Dialect::clrun) return;
  words.refuse(fmt::format("piglit has no {}; write the key as clrun_arg_in or clrun_arg_out", feature));
}

// If it wrapped as a listed value does, "random 0 256" would give a uchar nothing but zeros.
uint64_t parse_range_end(Words& words, const ScalarType& scalar, std::string_view what) {
  const std::string_view word = words.peek();
  const uint64_t bits = parse_number(words, scalar, what);
  const ScalarType& widest = *find_scalar(scalar.kind, sizeof(uint64_t));
  if (!scalar.is_floating() && widest.parse(scalar.text(bits)) != widest.parse(word)) {
    words.refuse(fmt::format("{} is beyond the values of type {}", in_quotes(word), scalar.name));
  }
  return bits;
}

RandomValues parse_random(Words& words, const ScalarType& scalar, Direction direction, Dialect dialect) {
  RandomValues random;
  if (!at_end_of_values(words)) {
    require_our_key(words, dialect, "range for 'random'");
    const uint64_t low = parse_range_end(words, scalar, "the low end");
    const uint64_t high = parse_range_end(words, scalar, "the high end of the range");
    const bool ordered = scalar.is_floating()
                             ? std::isfinite(scalar.to_double(low)) && std::isfinite(scalar.to_double(high)) &&
                                   scalar.to_double(low) <= scalar.to_double(high)
                             : scalar.rank(low) <= scalar.rank(high);
    if (!ordered) words.refuse(fmt::format("a range needs two finite values of type {}, the lower first", scalar.name));
    random.range = {low, high};
  }
  if (words.take_if("seed")) {
    require_our_key(words, dialect, "'seed'");
    random.seed = parse_count(words, "the seed", UINT64_MAX);
  }
  if (direction == Direction::out && !random.seed) words.refuse("expected values cannot be random without a seed");
  return random;
}

// Returns whether the values must fill the array exactly.
bool parse_values(Words& words, Array& array, Direction direction, Dialect dialect) {
  const ScalarType& scalar = *array.type.scalar;
  if (words.take_if("random")) {
    array.values = parse_random(words, scalar, direction, dialect);
  } else if (words.take_if("series")) {
    require_our_key(words, dialect, "'series'");
    const ScalarType& exact = scalar.is_floating() ? scalar_called("double") : scalar;
    array.values = SeriesValues{parse_number(words, exact, "the first value"), parse_number(words, exact, "the step")};
  } else if (words.take_if("file")) {
    require_our_key(words, dialect, "'file'");
    array.values = StoredValues{std::string(words.take("the file's name"))};
  } else {
    const bool repeats = words.take_if("repeat");
    array.values = parse_list(words, scalar);
    return !repeats;
  }
  return false;
}

void require_filled(const Array& array, std::string_view what) {
  const size_t given = std::get<ListedValues>(array.values).lanes.size() / array.type.scalar->size;
  if (given == array.lanes()) return;
  throw FormatError(array.line, fmt::format("{} takes {}, but has {}", what, counted(array.lanes(), "value"), given));
}

Tolerance parse_tolerance(Words& words, const ScalarType& scalar) {
  const ScalarType& number = scalar_called("double");
  const double amount = number.to_double(parse_number(words, number, "the tolerance"));
  if (!(amount >= 0)) words.refuse("a tolerance must be 0 or more");
  if (!words.take_if("ulp")) return {.absolute = amount};
  if (!scalar.is_floating()) words.refuse("a tolerance in ulp is for floating-point types only");
  return {.ulps = amount};
}

cl_uint parse_setting(Words& words, std::string_view key, std::span<const NamedSetting> settings) {
  std::vector<std::string> names;
  for (const NamedSetting& setting : settings) {
    if (words.take_if(setting.name)) return setting.value;
    names.emplace_back(setting.name);
  }
  words.refuse(fmt::format("{} is {}, expected one of {}", key, in_quotes(words.peek()), join(names, " ")));
}

void require_keyword(Words& words, std::string_view keyword) {
  if (words.take_if(keyword)) return;
  words.refuse(words.done() ? fmt::format("{} is missing", keyword)
                            : fmt::format("expected {}, not {}", keyword, in_quotes(words.peek())));
}

cl_uint parse_keyed_setting(Words& words, std::string_view key, std::span<const NamedSetting> settings) {
  require_keyword(words, key);
  return parse_setting(words, key, settings);
}

SamplerState parse_sampler(Words& words) {
  require_keyword(words, "normalized_coords");
  return {parse_truth(words, "normalized_coords"), parse_keyed_setting(words, "addressing_mode", addressing_modes),
          parse_keyed_setting(words, "filter_mode", filter_modes)};
}

// Gives `array` the length that fills the image.
ImageShape parse_image_shape(Words& words, Array& array) {
  constexpr NamedSetting image_types[] = {{"2d", 2}, {"3d", 3}};
  const cl_uint dimensions = parse_keyed_setting(words, "image_type", image_types);
  size_t pixels = 1;
  const auto parse_extent = [&](std::string_view key) {
    require_keyword(words, key);
    const size_t extent = parse_count(words, key, largest_array_bytes);
    if (extent == 0) words.refuse(fmt::format("{} must be 1 or more", key));
    if ((pixels *= extent) > largest_array_bytes) words.refuse(beyond_the_limit("the image"));
    return extent;
  };
  const ImageShape shape{parse_extent("image_width"),
                         parse_extent("image_height"),
                         dimensions == 3 ? parse_extent("image_depth") : 0,
                         {parse_keyed_setting(words, "image_channel_order", channel_orders),
                          parse_keyed_setting(words, "image_channel_data_type", channel_data_types)}};
  const size_t pixel = pixel_bytes(shape.format);
  if (pixels * pixel > largest_array_bytes) words.refuse(beyond_the_limit("the image"));
  if (pixel % array.type.size() != 0) {
    throw FormatError(array.line, fmt::format("a pixel of this format has {}, and a {} has {}", counted(pixel, "byte"),
                                              array.type.name(), array.type.size()));
  }
  array.length = pixels * pixel / array.type.size();
  return shape;
}

}  // namespace

uint64_t parse_count(Words& words, std::string_view what, uint64_t most) {
  const std::string_view word = words.take(what);
  const std::optional<uint64_t> count = scalar_called("ulong").parse(word);
  if (count && !word.starts_with('-') && *count <= most) return *count;
  words.refuse(fmt::format("{} is {}, expected a whole number from 0 to {}", what, in_quotes(word), most));
}

bool parse_truth(Words& words, std::string_view what) {
  constexpr NamedSetting truths[] = {{"true", 1}, {"false", 0}, {"1", 1}, {"0", 0}};
  return parse_setting(words, what, truths) != 0;
}

Argument parse_argument(Words& words, Direction direction, Dialect dialect) {
  using Kind = Argument::Kind;
  const size_t line = words.line();
  Argument argument{.kind = words.take_if("buffer")    ? Kind::buffer
                            : words.take_if("image")   ? Kind::image
                            : words.take_if("sampler") ? Kind::sampler
                                                       : Kind::value};
  if (direction == Direction::out && argument.kind != Kind::buffer && argument.kind != Kind::image) {
    words.refuse("an output must be a 'buffer' or an 'image'");
  }
  if (argument.kind == Kind::sampler) {
    argument.sampler = parse_sampler(words);
    return argument;
  }

  Array array = argument.kind == Kind::buffer ? parse_array_type(words)
                                              : Array{parse_type(words, words.take("the argument's type")), 1};
  array.line = line;
  bool listed_in_full = false;
  if (words.take_if("NULL")) {
    if (direction == Direction::out || argument.kind == Kind::image) words.refuse("an output or image cannot be NULL");
    argument.kind = Kind::null;
  } else {
    listed_in_full = parse_values(words, array, direction, dialect);
  }
  if (argument.kind == Kind::image) argument.image = parse_image_shape(words, array);
  if (array.length == 0 && !std::holds_alternative<StoredValues>(array.values)) {
    throw FormatError(line, "the length can be left out only for values from a file");
  }
  if (listed_in_full) {
    require_filled(array, argument.kind == Kind::image   ? "the image"
                          : argument.kind == Kind::value ? array.type.name()
                                                         : fmt::format("{}[{}]", array.type.name(), array.length));
  }
  if (words.take_if("tolerance")) {
    if (direction == Direction::in) words.refuse("an input cannot have a tolerance");
    argument.tolerance = parse_tolerance(words, *array.type.scalar);
  }
  (direction == Direction::in ? argument.input : argument.expected) = std::move(array);
  return argument;
}

void require_same_size(const Argument& argument) {
  const size_t given = argument.input ? argument.input->bytes() : 0;
  const size_t expected = argument.expected ? argument.expected->bytes() : 0;
  if (given == 0 || expected == 0 || given == expected) return;
  throw FormatError(
      std::max(argument.input->line, argument.expected->line),
      fmt::format("the argument has {} as an input, but {} as an output", counted(given, "byte"), expected));
}

}  // namespace clrun::files
