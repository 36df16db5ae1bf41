// builtins/integer: the integer functions, and the arithmetic, bitwise and shift operators.
#include <fmt/core.h>

#include <bit>

#include "core/opencl/device.h"
#include "core/util/text.h"
#include "suites/builtins/engine/suite.h"
#include "suites/builtins/oracles/exact_oracle.h"

namespace clrun::builtins {
namespace {

using In = const Integers&;

Wide magnitude(Wide value) { return value < 0 ? -value : value; }
Wide saturated(Wide value, const Type& type) { return std::clamp(value, type.lowest(), type.highest()); }
Bits bits_of(Wide value, const Type& type) { return static_cast<Bits>(value) & type.mask(); }

// Only the product of two ulongs can overflow a Wide, and its low 128 bits are right all the same.
Wide product(In in) { return static_cast<Wide>(static_cast<__uint128_t>(in.x) * static_cast<__uint128_t>(in.y)); }
Wide high_product(In in) { return product(in) >> in.type.bits; }

Wide saturated_multiply_add(In in) {
  const bool is_vast = !in.type.is_signed && (product(in) >> 64) != 0;
  return is_vast ? in.type.highest() : saturated(product(in) + in.z, in.type);
}

Wide rotated(In in) {
  const Wide value = bits_of(in.x, in.type);
  const int count = in.y & (in.type.bits - 1);
  return bits_of(value << count, in.type) | (value >> (in.type.bits - count));
}

Wide reversed(In in) {
  Wide result = 0;
  for (int bit = 0; bit < in.type.bits; ++bit) result = (result << 1) | ((in.x >> bit) & 1);
  return result;
}

bool is_divisible(In in) { return in.y != 0 && !(in.type.is_signed && in.x == in.type.lowest() && in.y == -1); }

Wide field_mask(Wide count) { return (Wide{1} << count) - 1; }
Wide unsigned_field(In in) { return (in.x >> in.y) & field_mask(in.z); }

Wide signed_field(In in) {
  const Wide sign = (Wide{1} << in.z) >> 1;
  return (unsigned_field(in) ^ sign) - sign;
}

Wide with_field(In in) { return (in.x & ~(field_mask(in.w) << in.z)) | ((in.y & field_mask(in.w)) << in.z); }

// Signed overflow is undefined, so operands are kept from it. Only the first changes, since the second may be shared
// by a whole vector.

Wide operand(const Draft& draft, size_t index) { return draft.type.integer(draft.values[index]); }

template <int sign>
void avoid_sum_overflow(const Draft& draft) {
  if (draft.type.is_signed && !draft.type.holds(operand(draft, 0) + sign * operand(draft, 1))) {
    draft.values[0] = bits_of(~operand(draft, 0), draft.type);
  }
}

template <int step>
void avoid_step_overflow(const Draft& draft) {
  if (draft.type.is_signed && !draft.type.holds(operand(draft, 0) + step)) draft.values[0] = 0;
}

void avoid_product_overflow(const Draft& draft) {
  // Scalar ushorts are multiplied as ints.
  const Type& computed = &draft.type == &ushort_type ? int_type : draft.type;
  if (!computed.is_signed || computed.holds(operand(draft, 0) * operand(draft, 1))) return;
  const Wide divisor = draft.type.is_signed ? 2 * operand(draft, 1) : 2;
  draft.values[0] = bits_of(operand(draft, 0) / divisor, draft.type);
}

void within_24_bits(const Draft& draft) {
  constexpr Wide sign = 1 << 23;
  for (const size_t i : {0, 1}) {
    const Wide low = draft.values[i] & (2 * sign - 1);
    draft.values[i] = bits_of(draft.type.is_signed ? (low ^ sign) - sign : low, draft.type);
  }
}

void order_bounds(const Draft& draft) {
  if (operand(draft, 1) > operand(draft, 2)) std::swap(draft.values[1], draft.values[2]);
}

// The last two operands are a bit field's offset and count.
void fit_field(const Draft& draft) {
  Bits& offset = draft.values[draft.values.size() - 2];
  Bits& count = draft.values[draft.values.size() - 1];
  offset %= draft.type.bits + 1;
  count %= draft.type.bits + 1 - offset;
}

// The product lands at the edge of the type's range, and the addend takes it to either side.
void near_saturation(const Draft& draft) {
  const Wide factor = operand(draft, 1);
  if (factor == 0) return;
  const Wide edge = draft.random.pick(std::array{draft.type.lowest(), draft.type.highest()});
  draft.values[0] = bits_of((edge - operand(draft, 2)) / factor + draft.random.between(-1, 1), draft.type);
}

std::string lacks_bit_operations(const Device& device) {
  return device.has("cl_khr_extended_bit_ops") || device.newest_language >= Version{3, 1} ? ""
                                                                                          : "cl_khr_extended_bit_ops";
}

struct IntegerParticulars {
  Shaping shaping;
  unsigned scalar_form = 0;
  bool only_scalar_form = false;
  bool assigns = false;  // to its operand, which so cannot be a literal
  bool only_32_bits = false;
  bool newest_language = false;
  Requirement requirement;
};

struct IntegerRow {
  std::string name;
  std::string expression;

  // A letter for the result, a colon, and one for each operand: `t` is the test's type, `s` and `u` the signed and the
  // unsigned type of its size, `w` the type of twice its size, and `n` is uint.
  std::string_view signature;

  IntegerReference reference;
  IntegerParticulars particulars;
};

const Type& type_for(char letter, const Type& type) {
  switch (letter) {
    case 's': return type.signed_twin();
    case 'u': return type.unsigned_twin();
    case 'w': return **(std::ranges::find(integer_types, &type) + 2);
    case 'n': return uint_type;
    default: return type;
  }
}

std::vector<IntegerRow> function_rows() {
  const IntegerParticulars bit_field{.shaping = {.confine = fit_field},
                                     .scalar_form = second_scalar | third_scalar,
                                     .only_scalar_form = true,
                                     .newest_language = true,
                                     .requirement = lacks_bit_operations};
  IntegerParticulars insertion = bit_field;
  insertion.scalar_form = third_scalar | fourth_scalar;
  const IntegerParticulars narrow{.shaping = {.confine = within_24_bits}, .only_32_bits = true};
  return {
      {"abs", "", "u:t", [](In in) { return magnitude(in.x); }},
      {"abs_diff", "", "u:tt", [](In in) { return magnitude(in.x - in.y); }},
      {"add_sat", "", "t:tt", [](In in) { return saturated(in.x + in.y, in.type); }},
      {"sub_sat", "", "t:tt", [](In in) { return saturated(in.x - in.y, in.type); }},
      {"hadd", "", "t:tt", [](In in) { return (in.x + in.y) >> 1; }},
      {"rhadd", "", "t:tt", [](In in) { return (in.x + in.y + 1) >> 1; }},
      {"max", "", "t:tt", [](In in) { return std::max(in.x, in.y); }, {.scalar_form = second_scalar}},
      {"min", "", "t:tt", [](In in) { return std::min(in.x, in.y); }, {.scalar_form = second_scalar}},
      {"clamp",
       "",
       "t:ttt",
       [](In in) { return in.y > in.z ? no_result : std::clamp(in.x, in.y, in.z); },
       {{.confine = order_bounds}, second_scalar | third_scalar}},
      {"mul_hi", "", "t:tt", high_product},
      {"mad_hi", "", "t:ttt", [](In in) { return high_product(in) + in.z; }},
      {"mad_sat", "", "t:ttt", saturated_multiply_add, {{near_saturation}}},
      {"mul24", "", "t:tt", product, narrow},
      {"mad24", "", "t:ttt", [](In in) { return product(in) + in.z; }, narrow},
      {"rotate", "", "t:tt", rotated},
      {"upsample", "", "w:tu", [](In in) { return (in.x << in.type.bits) | in.y; }},
      {"clz", "", "t:t", [](In in) -> Wide { return in.type.bits - std::bit_width(bits_of(in.x, in.type)); }},
      {"popcount",
       "",
       "t:t",
       [](In in) -> Wide { return std::popcount(bits_of(in.x, in.type)); },
       {.requirement = needs_language(1, 2)}},
      {"ctz",
       "",
       "t:t",
       [](In in) -> Wide { return std::min(in.type.bits, std::countr_zero(bits_of(in.x, in.type))); },
       {.newest_language = true, .requirement = needs_language(2, 0)}},
      {"bit_reverse", "", "t:t", reversed, {.newest_language = true, .requirement = lacks_bit_operations}},
      {"bitfield_extract_signed", "", "s:tnn", signed_field, bit_field},
      {"bitfield_extract_unsigned", "", "u:tnn", unsigned_field, bit_field},
      {"bitfield_insert", "", "t:ttnn", with_field, insertion},
  };
}

std::vector<IntegerRow> operator_rows() {
  const IntegerParticulars binary{.scalar_form = second_scalar};
  const auto confined = [](Shape confine) { return IntegerParticulars{{.confine = confine}, second_scalar}; };
  const IntegerParticulars up{.shaping = {.confine = avoid_step_overflow<1>}, .assigns = true};
  const IntegerParticulars down{.shaping = {.confine = avoid_step_overflow<-1>}, .assigns = true};
  return {
      {"add", "{0} + {1}", "t:tt", [](In in) { return in.x + in.y; }, confined(avoid_sum_overflow<1>)},
      {"subtract", "{0} - {1}", "t:tt", [](In in) { return in.x - in.y; }, confined(avoid_sum_overflow<-1>)},
      {"multiply", "{0} * {1}", "t:tt", [](In in) -> Wide { return bits_of(product(in), in.type); },
       confined(avoid_product_overflow)},
      {"divide", "{0} / {1}", "t:tt", [](In in) { return is_divisible(in) ? in.x / in.y : no_result; }, binary},
      {"remainder", "{0} % {1}", "t:tt", [](In in) { return is_divisible(in) ? in.x % in.y : no_result; }, binary},
      {"negate", "-({0})", "t:t", [](In in) { return -in.x; }, {{.confine = avoid_step_overflow<-1>}}},
      {"bitwise_and", "{0} & {1}", "t:tt", [](In in) { return in.x & in.y; }, binary},
      {"bitwise_or", "{0} | {1}", "t:tt", [](In in) { return in.x | in.y; }, binary},
      {"bitwise_xor", "{0} ^ {1}", "t:tt", [](In in) { return in.x ^ in.y; }, binary},
      {"bitwise_not", "~{0}", "t:t", [](In in) { return ~in.x; }},
      {"pre_increment", "++{0}", "t:t", [](In in) { return in.x + 1; }, up},
      {"pre_decrement", "--{0}", "t:t", [](In in) { return in.x - 1; }, down},
      {"post_increment", "({0}++, {0})", "t:t", [](In in) { return in.x + 1; }, up},
      {"post_decrement", "({0}--, {0})", "t:t", [](In in) { return in.x - 1; }, down},
  };
}

// As `x += y`, which narrows the result itself.
std::vector<IntegerRow> assignment_rows(std::span<const IntegerRow> operators) {
  std::vector<IntegerRow> rows;
  for (IntegerRow row : operators) {
    if (row.particulars.scalar_form == 0) continue;
    row.name += "_assign";
    row.expression = fmt::format("({{0}} {}= {{1}})", split(row.expression, ' ')[1]);
    row.particulars = {.shaping = row.particulars.shaping, .assigns = true};
    rows.push_back(std::move(row));
  }
  return rows;
}

Form integer_form(const IntegerRow& row, const Type& type, const Claims& claims) {
  Signature signature{.results = {{&type_for(row.signature[0], type)}}};
  for (const char letter : row.signature.substr(2)) signature.operands.push_back({&type_for(letter, type)});
  const IntegerParticulars& particulars = row.particulars;
  return {.expression = row.expression.empty() ? function_call(row.name, signature.operands.size()) : row.expression,
          .oracle = integer_oracle(signature, row.reference),
          .shaping = particulars.shaping,
          .scalar_form = particulars.scalar_form,
          .only_scalar_form = particulars.only_scalar_form,
          .takes_literals = !particulars.assigns,
          .options = particulars.newest_language ? claims.newest_language : ""};
}

bool is_quick_type(const Type& type) { return &type == &char_type || &type == &uint_type || &type == &long_type; }

void add_rows(Family& family, std::span<const IntegerRow> rows, std::string_view anchor, bool is_quick = true) {
  for (const IntegerRow& row : rows) {
    for (const Type* type : integer_types) {
      const bool widens = row.signature[0] == 'w';
      if ((row.particulars.only_32_bits && type->bits != 32) || (widens && type->bits == 64)) continue;
      const Requirement requirement = widens && type->bits == 32 ? needs("long") : row.particulars.requirement;
      family.add({row.name, *type, anchor, is_quick && is_quick_type(*type), requirement},
                 [&row, type](Setting& setting, auto& problems) {
                   add_form(integer_form(row, *type, setting.claims), setting, problems);
                 });
    }
  }
}

// A scalar narrower than int is shifted as an int, so its count has five bits. That of a vector has as few as it needs.
template <bool leftwards, int least_bits>
Wide shifted(In in) {
  const int count = in.y & (std::max(in.type.bits, least_bits) - 1);
  return leftwards ? Wide{static_cast<Bits>(in.x) << count} : in.x >> count;
}

template <bool leftwards>
void add_shift(const Type& type, Setting& setting, std::vector<Problem>& problems) {
  const std::string expression = leftwards ? "{0} << {1}" : "{0} >> {1}";
  const Signature promoted{{{&type}, {&type}}, {{type.bits < 32 ? &int_type : &type}}};
  add_form({.expression = expression, .oracle = integer_oracle(promoted, shifted<leftwards, 32>), .widths = {1}},
           setting, problems);
  add_form({.expression = expression,
            .oracle = integer_oracle({promoted.operands, {{&type}}}, shifted<leftwards, 0>),
            .widths = vector_widths,
            .scalar_form = second_scalar},
           setting, problems);
}

// The dot product of four bytes, the first operand's of `type` and the second's of either sign.
void add_dot_product(bool accumulates, bool packed, const Type& type, Setting& setting,
                     std::vector<Problem>& problems) {
  for (const Type* other : {&char_type, &uchar_type}) {
    const Type& sum_type = type.is_signed || other->is_signed ? int_type : uint_type;
    Signature signature{{{&type, 4}, {other, 4}}, {{&sum_type}}};
    if (accumulates) signature.operands.push_back({&sum_type});
    const auto reference = [&type, other, &sum_type, accumulates](const Values& in) {
      Wide sum = accumulates ? sum_type.integer(in[8]) : 0;
      for (size_t i = 0; i < 4; ++i) sum += type.integer(in[i]) * other->integer(in[4 + i]);
      Values result;
      result.push_back(bits_of(saturated(sum, sum_type), sum_type));
      return result;
    };
    const auto letter = [](const Type& each) { return each.is_signed ? 's' : 'u'; };
    const std::string operands = packed ? fmt::format("_4x8packed_{}{}_{}(as_uint({{0}}), as_uint({{1}})", letter(type),
                                                      letter(*other), sum_type.name)
                                        : "({0}, {1}";
    const Form form{.expression = accumulates ? "dot_acc_sat" + operands + ", {2})" : "dot" + operands + ")",
                    .oracle = lanes_oracle(signature, reference),
                    .options = setting.claims.newest_language};
    add_vector_form(form, 4, setting, problems);
  }
}

void add_dot_products(Family& family, const Type& type) {
  for (const bool accumulates : {false, true}) {
    for (const bool packed : {false, true}) {
      const std::string name = fmt::format("dot{}{}", accumulates ? "_acc_sat" : "", packed ? "_4x8packed" : "");
      const Requirement feature = needs(packed ? "__opencl_c_integer_dot_product_input_4x8bit_packed"
                                               : "__opencl_c_integer_dot_product_input_4x8bit");
      family.add({name, type, "integer-functions", is_quick_type(type), feature},
                 std::bind_front(add_dot_product, accumulates, packed, std::cref(type)));
    }
  }
}

CLRUN_TESTS {
  static const std::vector<IntegerRow> functions = function_rows();
  static const std::vector<IntegerRow> operators = operator_rows();
  static const std::vector<IntegerRow> assignments = assignment_rows(operators);
  Family family("integer", 24, 0.05);
  add_rows(family, functions, "integer-functions");
  add_rows(family, operators, "operators");
  add_rows(family, assignments, "operators-assignment", false);
  for (const Type* type : {&char_type, &uchar_type}) add_dot_products(family, *type);
  for (const Type* type : integer_types) {
    family.add({"shift_left", *type, "operators-shift", is_quick_type(*type)},
               [type](Setting& setting, auto& problems) { add_shift<true>(*type, setting, problems); });
    family.add({"shift_right", *type, "operators-shift", is_quick_type(*type)},
               [type](Setting& setting, auto& problems) { add_shift<false>(*type, setting, problems); });
  }
  family.register_in(tests);
}

}  // namespace
}  // namespace clrun::builtins
