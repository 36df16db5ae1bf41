// Each conversion of a number, with each flag, for scalars and vectors.
#include <cmath>

#include "core/util/text.h"
#include "suites/language/elements.h"
#include "suites/language/kernel_file.h"
#include "suites/language/printf/capture.h"
#include "suites/language/printf/conversion.h"

namespace clrun::language::printing {
namespace {

using Conversions = std::vector<Conversion>;

Conversions combined(std::string_view letters, std::initializer_list<const char*> all_modifiers) {
  Conversions conversions;
  for (const char* modifiers : all_modifiers) {
    for (const char letter : letters) conversions.push_back({modifiers, letter});
  }
  return conversions;
}

Conversions integer_conversions(const Scalar& type) {
  if (type.is_signed_integer()) {
    return combined("di",
                    {"", "7", "-7", "07", "+", " ", ".5", ".0", "9.5", "+09", "-+9.4", " +", "-07", "09.3", "25"});
  }
  Conversions conversions = combined("uoxX", {"", "7", "-7", "07", ".5", ".0", "-9.5", "09.3"});
  for (const Conversion& each : combined("oxX", {"#", "#9", "#09", "#.5", "#.0"})) conversions.push_back(each);
  return conversions;
}

Conversions decimal_conversions(const Scalar& type) {
  Conversions conversions = combined("feg", {"", ".0", ".", ".3", "+14.2", "-14.4", "014.1", " .8"});
  for (const Conversion& each : combined("FEG", {"", "+.2"})) conversions.push_back(each);
  for (const Conversion& each : combined(type.bytes == 8 ? "feg" : "", {".15"})) conversions.push_back(each);
  return conversions;
}

Conversions alternative_conversions(const Scalar&) { return combined("feg", {"#", "#.0", "#.3"}); }

Conversions hexadecimal_conversions(const Scalar&) {
  return combined("aA", {"", ".0", "#.0", ".2", "+.15", "-26", "26.1"});
}
Conversions non_finite_conversions(const Scalar&) { return combined("fFeEgGaA", {"", "+10", "-10", "010"}); }

Conversions vector_conversions(const Scalar& type) {
  const Conversions forms = type.is_floating()         ? Conversions{{".2", 'f'}, {"", 'g'}, {"+12.3", 'E'}, {"", 'a'}}
                            : type.is_signed_integer() ? Conversions{{"", 'd'}, {"+6", 'i'}}
                                                       : Conversions{{"", 'u'}, {"#", 'x'}, {"04", 'X'}, {"-5", 'o'}};
  Conversions conversions;
  for (const unsigned width : vector_widths) {
    for (const Conversion& form : forms) conversions.push_back({form.modifiers, form.letter, width});
  }
  return conversions;
}

// A denormal may be flushed on its way, so those are left out with what the type cannot hold.
std::vector<Bits> normal_values(const Scalar& type, const std::vector<double>& numbers) {
  std::vector<Bits> values;
  for (const double number : numbers) {
    const Bits exponent = type.from_number(number) & type.highest();
    if (number == 0 || (exponent != 0 && exponent != type.highest())) values.push_back(type.from_number(number));
  }
  return values;
}

constexpr double rounds_to_a_million = 999999.7;

std::vector<Bits> finite_values(Test& t, const Scalar& type) {
  std::vector<Bits> values = {0, 1, type.from_integer(-42), 100, type.lowest(), type.highest()};
  if (type.is_floating()) {
    // Among them are those that carry into a new digit, and those at which %g changes its style.
    values = normal_values(type, {0, -0.0, 1, 0.1, -123.456, 9.9999, 0.00012345, 9.87e-5, rounds_to_a_million, 1e5,
                                  -3e20, 1e-30, 1.2345678901234567e200});
  }
  for (int i = 0; i < t.by_level(1, 4, 64); ++i) values.push_back(type.random(t.rng()));
  return values;
}

// glibc gets %#g of this value wrong, so it has a test of its own, where it hides no other fault.
std::vector<Bits> carried_values(Test& /*t*/, const Scalar& type) { return {type.from_number(rounds_to_a_million)}; }

std::vector<Bits> alternative_values(Test& t, const Scalar& type) {
  std::vector<Bits> values = finite_values(t, type);
  std::erase(values, type.from_number(rounds_to_a_million));
  return values;
}

std::vector<Bits> non_finite_values(Test& /*t*/, const Scalar& type) {
  return {type.highest(), type.lowest(), type.from_number(NAN)};
}

std::vector<Bits> lane_values(Test& t, const Scalar& type) {
  return Test::generate<Bits>(18, [&](size_t) {
    return type.is_floating() ? type.from_number(t.rng().between(-999.0, 999.0)) : type.random(t.rng());
  });
}

// The brackets show padding.
bool is_right(std::string_view output, const Conversion& conversion, const Scalar& type, std::span<const Bits> lanes) {
  if (!output.starts_with('[') || !output.ends_with("]\n")) return false;
  output = output.substr(1, output.size() - 3);
  for (const Bits value : lanes.first(lanes.size() - 1)) {
    const size_t comma = output.find(',');
    if (comma == std::string_view::npos || !is_allowed(output.substr(0, comma), conversion, type, value)) return false;
    output.remove_prefix(comma + 1);
  }
  return is_allowed(output, conversion, type, lanes.back());
}

std::string complaint(std::string_view output, const Conversion& conversion, const Scalar& type,
                      std::span<const Bits> lanes) {
  std::vector<std::string> expected;
  for (const Bits value : lanes) expected.push_back(printed_on_host(conversion, type, value));
  return fmt::format("{} of {} printed {}, expected {}", conversion.text(type),
                     lanes.size() == 1 ? shown(type, lanes[0]) : "a " + type.vector(conversion.width),
                     shown_output(output), shown_output("[" + join(expected, ",") + "]\n"));
}

void check_conversions(Test& t, const Kernel& kernel, const Scalar& type, const Conversions& conversions,
                       const std::vector<Bits>& values) {
  const Elements arguments(t, type, values);
  Capture capture;
  Mismatches found;
  size_t judged = 0;
  std::vector<std::string> wrong_formats;
  for (cl_uint format = 0; format < conversions.size(); ++format) {
    const Conversion& conversion = conversions[format];
    const uint64_t wrong_before = found.count;
    for (cl_uint at = 0; at + conversion.width <= values.size(); at += conversion.width) {
      const std::span lanes(&values[at], conversion.width);
      if (!is_determined(conversion, type, lanes[0])) continue;
      const std::string output = capture.output_of(kernel.run({1, 1}, arguments, format, at));
      ++judged;
      if (!is_right(output, conversion, type, lanes))
        found.add([&] { return complaint(output, conversion, type, lanes); });
    }
    if (found.count > wrong_before) wrong_formats.push_back(conversion.text(type));
  }
  if (!capture.heard_anything(t)) return;
  t.record(judged, found);
  if (wrong_formats.size() > 1) t.add_failure_detail("wrong with " + join(wrong_formats, ", "));
}

std::string cases_of(const Conversions& conversions, const Scalar& type) {
  std::string text;
  for (size_t i = 0; i < conversions.size(); ++i) {
    const unsigned width = conversions[i].width;
    text += fmt::format("    case {}: printf(\"[{}]\\n\", {}); break;\n", i, conversions[i].text(type),
                        width == 1 ? "values[at]" : fmt::format("vload{}(0, values + at)", width));
  }
  return text;
}

void add_conversions(Registry& tests, const std::string& name, std::string_view types, std::string_view quick_types,
                     Conversions (*conversions)(const Scalar&), std::vector<Bits> (*values)(Test&, const Scalar&)) {
  KernelFile("printf").add_for_types(tests, types, quick_types, [&](const Scalar& type) {
    const auto body = [=, &type](Test& t, const Kernel& kernel) {
      check_conversions(t, kernel, type, conversions(type), values(t, type));
    };
    const auto fields = [=, &type](const Test&, Random) {
      return Fields{{"CASES", cases_of(conversions(type), type)}};
    };
    return KernelTest{.name = name,
                      .anchor = "printf-format-string",
                      .requirements = {needs_language(1, 2)},
                      .body = body,
                      .section = "conversions",
                      .fields = fields,
                      .cost = 0.3};
  });
}

CLRUN_TESTS {
  constexpr std::string_view integers = "char uchar short ushort int uint long ulong";
  constexpr std::string_view floats = "half float double";
  add_conversions(tests, "integers", integers, "int ulong", integer_conversions, finite_values);
  add_conversions(tests, "decimal", floats, "float double", decimal_conversions, finite_values);
  add_conversions(tests, "alternative_form", floats, "float", alternative_conversions, alternative_values);
  add_conversions(tests, "carried_zeros", "float", "", alternative_conversions, carried_values);
  add_conversions(tests, "hexadecimal", floats, "float", hexadecimal_conversions, finite_values);
  add_conversions(tests, "non_finite", floats, "float", non_finite_conversions, non_finite_values);
  add_conversions(tests, "vectors", every_type, "char float", vector_conversions, lane_values);
}

}  // namespace
}  // namespace clrun::language::printing
