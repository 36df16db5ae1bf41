// Literals, and the macros that name limits and mathematical constants.
#include <cmath>
#include <numbers>

#include "suites/language/types/facts.h"

namespace clrun::language::types {
namespace {

void state_literals(Facts& facts) {
  const std::pair<std::string, int64_t> literals[] = {
      {"0777", 511},
      {"0xAbCd", 0xabcd},
      {"'a'", 97},
      {R"('\n' + '\t' * 256)", 10 + 9 * 256},
      {R"('\377')", -1},
      {R"('\x7f')", 127},
      {"sizeof('a')", 4},
      {R"(sizeof("ab" "c\0d"))", 6},
      {R"("ab" "cd"[2])", 'c'},
      {"-1 < 0u", 0},
      {"-1 < 0x7fffffff", 1},
      {"-1 < 0x80000000", 0},
      {"-7 / 2 * 10 + -7 % 2", -31},
      {"true + true + false", 2},
      {"sizeof(1.0f)", 4},
      {"as_uint(0x1.8p1f)", 0x40400000},
      {"as_uint(.1f)", 0x3dcccccd},
      {"as_uint(1e+2F)", 0x42c80000},
      {"as_uint(-0.0f)", 0x80000000},
      {"as_uint(3.4028235e38f)", 0x7f7fffff},
      {"as_uint(1.00000005960464477539062500001f)", 0x3f800001},  // wrong if it is rounded to double first
      {"((int[3]){4, 5, 6})[one]", 5},
      {"((int[4]){[2] = 7, 8})[one + 2]", 8},
      {"((struct { int first, second; }){.second = 9}).second", 9},
  };
  for (const auto& [expression, value] : literals) facts.add(expression, value);
  if (facts.device().has_type("long")) {
    facts.add_typed("4294967296", scalar("long"), Bits{1} << 32);
    facts.add_typed("-2147483648", scalar("long"), -(Bits{1} << 31));
    facts.add_typed("1L << 40", scalar("long"), Bits{1} << 40);
    facts.add_typed("0xfedcba9876543210", scalar("ulong"), 0xfedcba9876543210);
    facts.add("-1L < 1u", 1);
  }
  if (facts.device().has_type("double")) facts.add_typed("0.1", scalar("double"), 0x3fb999999999999a);
  if (facts.device().has_type("half")) facts.add_typed("1.5h", scalar("half"), 0x3e00);
}

void state_integer_limits(Facts& facts) {
  const std::pair<std::string, std::string_view> prefixes[] = {
      {"CHAR", "char"}, {"SCHAR", "char"}, {"UCHAR", "uchar"}, {"SHRT", "short"},  {"USHRT", "ushort"},
      {"INT", "int"},   {"UINT", "uint"},  {"LONG", "long"},   {"ULONG", "ulong"},
  };
  facts.add("CHAR_BIT", 8);
  for (const auto& [prefix, name] : prefixes) {
    if (!facts.device().has_type(name)) continue;
    const Scalar& type = scalar(name);
    const Scalar& promoted = type.bytes < 4 ? scalar("int") : type;
    facts.add_typed(prefix + "_MAX", promoted, type.highest());
    if (type.is_signed_integer()) facts.add_typed(prefix + "_MIN", promoted, ~type.highest() & promoted.all_ones());
  }
}

struct Format {
  std::string_view type;
  std::string prefix;  // of its limits
  std::string suffix;  // of its constants
  int digits;
  int mantissa_bits;
  int largest_exponent;
  int largest_decimal_exponent;
};

void add_limits(Facts& facts, const Format& format) {
  const Scalar& type = scalar(format.type);
  const auto add_number = [&](const std::string& name, double value) {
    facts.add_typed(name, type, type.from_number(value));
  };
  facts.add(format.prefix + "_DIG", format.digits);
  facts.add(format.prefix + "_MANT_DIG", format.mantissa_bits);
  facts.add(format.prefix + "_MAX_EXP", format.largest_exponent);
  facts.add(format.prefix + "_MIN_EXP", 3 - format.largest_exponent);
  facts.add(format.prefix + "_MAX_10_EXP", format.largest_decimal_exponent);
  facts.add(format.prefix + "_MIN_10_EXP", type.bytes == 2 ? -4 : 1 - format.largest_decimal_exponent);
  facts.add_typed(format.prefix + "_MAX", type, type.highest() - 1);
  add_number(format.prefix + "_MIN", std::ldexp(1, 2 - format.largest_exponent));
  add_number(format.prefix + "_EPSILON", std::ldexp(1, 1 - format.mantissa_bits));

  using namespace std::numbers;
  const std::pair<std::string, double> constants[] = {
      {"E", e},
      {"LOG2E", log2e},
      {"LOG10E", log10e},
      {"LN2", ln2},
      {"LN10", ln10},
      {"PI", pi},
      {"PI_2", pi / 2},
      {"PI_4", pi / 4},
      {"1_PI", inv_pi},
      {"SQRT2", sqrt2},
      {"SQRT1_2", sqrt2 / 2},
      {"2_SQRTPI", 2 * inv_sqrtpi},
      {"2_PI", 2 * inv_pi},
  };
  for (const auto& [name, value] : constants) add_number("M_" + name + format.suffix, value);
}

void state_float_limits(Facts& facts, const Format& format) {
  const Scalar& type = scalar(format.type);
  add_limits(facts, format);
  if (type.bytes == 4) {
    facts.add("FLT_RADIX", 2);
    facts.add_typed("MAXFLOAT", type, type.highest() - 1);
  }
  if (type.bytes == 4 && (facts.device().info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_INF_NAN) != 0) {
    facts.add_typed("INFINITY", type, type.highest());
    facts.add_typed("HUGE_VALF", type, type.highest());
    facts.add("(as_uint(NAN) & 0x7fffffff) > 0x7f800000", 1);
  }
  if (type.bytes == 8) facts.add_typed("HUGE_VAL", type, type.highest());
}

CLRUN_TESTS {
  facts_file().add(tests, facts_test({"literals", "built-in-scalar-data-types"}, state_literals));
  facts_file().add(tests, facts_test({"integer_limits", "integer-macros"}, state_integer_limits));
  for (const Format& format : {Format{"half", "HALF", "_H", 3, 11, 16, 4}, Format{"float", "FLT", "_F", 6, 24, 128, 38},
                               Format{"double", "DBL", "", 15, 53, 1024, 308}}) {
    const KernelTest test{
        "float_limits/" + std::string(format.type), "floating-point-macros-and-pragmas", {needs(format.type)}};
    facts_file().add(tests, facts_test(test, [format](Facts& facts) { state_float_limits(facts, format); }));
  }
}

}  // namespace
}  // namespace clrun::language::types
