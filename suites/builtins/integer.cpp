// builtins/integer: the integer functions, and the family that they share with the operators.
#include <fmt/core.h>

#include <bit>

#include "core/opencl/device.h"
#include "suites/builtins/integer_operators.h"
#include "suites/builtins/integer_row.h"

namespace clrun::builtins::integer {
namespace {

Wide magnitude(Wide value) { return value < 0 ? -value : value; }
Wide saturated(Wide value, const Type& type) { return std::clamp(value, type.lowest(), type.highest()); }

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

Wide field_mask(Wide count) { return (Wide{1} << count) - 1; }
Wide unsigned_field(In in) { return (in.x >> in.y) & field_mask(in.z); }

Wide signed_field(In in) {
  const Wide sign = (Wide{1} << in.z) >> 1;
  return (unsigned_field(in) ^ sign) - sign;
}

Wide with_field(In in) { return (in.x & ~(field_mask(in.w) << in.z)) | ((in.y & field_mask(in.w)) << in.z); }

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
  Family family("integer", 24, 0.05);
  add_rows(family, functions, "integer-functions");
  add_operators(family);
  for (const Type* type : {&char_type, &uchar_type}) add_dot_products(family, *type);
  add_shifts(family);
  family.register_in(tests);
}

}  // namespace
}  // namespace clrun::builtins::integer
