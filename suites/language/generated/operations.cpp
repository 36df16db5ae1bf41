#include "suites/language/generated/operations.h"

#include <algorithm>
#include <bit>

#include "suites/language/generated/invalid.h"

namespace clrun::language::generated {
namespace {

using Lane = Operation::Lane;

void require(bool defined, const char* otherwise) {
  if (!defined) throw Invalid(otherwise);
}

// Unsigned arithmetic wraps, and nothing else may.
Number fitted(Scalar scalar, Number number) {
  if (is_unsigned(scalar)) return wrapped(scalar, number);
  require(holds(scalar, number),
          is_real(scalar) ? "a floating-point result is not exact" : "a signed result overflows");
  return number;
}

Number saturated(Scalar scalar, Number number) { return std::clamp(number, lowest_of(scalar), highest_of(scalar)); }
Number magnitude_of(Number number) { return number < 0 ? -number : number; }
unsigned shift_count(const Lane& in) { return in.y & (bits_of(in.scalar) - 1); }

// The product of two ulongs needs all 128 bits.
__uint128_t wide_product(const Lane& in) { return static_cast<__uint128_t>(in.x) * static_cast<__uint128_t>(in.y); }

Number product_of(const Lane& in) {
  if (is_unsigned(in.scalar)) return static_cast<uint64_t>(wide_product(in));
  if (!is_real(in.scalar)) return in.x * in.y;
  require(in.x * in.y % fixed_point_one == 0, "a product has too many fraction bits");
  return in.x * in.y / fixed_point_one;
}

Number high_half(const Lane& in) {
  return is_unsigned(in.scalar) ? static_cast<Number>(wide_product(in) >> bits_of(in.scalar))
                                : (in.x * in.y) >> bits_of(in.scalar);
}

Number saturated_multiply_add(const Lane& in) {
  const bool far_too_large = is_unsigned(in.scalar) && high_half(in) != 0;
  return far_too_large ? highest_of(in.scalar) : saturated(in.scalar, in.x * in.y + in.z);
}

Number quotient_of(const Lane& in) {
  require(in.y != 0, "a division by zero");
  return fitted(in.scalar, in.x / in.y);
}

Number shifted_left(const Lane& in) {
  require(in.x >= 0, "a negative value is shifted left");
  return in.x << shift_count(in);
}

Number rotated(const Lane& in) {
  const Number bits = wrapped(unsigned_of(in.scalar), in.x);
  return wrapped(in.scalar, bits << shift_count(in) | bits >> (bits_of(in.scalar) - shift_count(in)));
}

Number leading_zeros(const Lane& in) {
  return bits_of(in.scalar) - std::bit_width(static_cast<uint64_t>(wrapped(unsigned_of(in.scalar), in.x)));
}

Number clamped(const Lane& in) {
  require(in.y <= in.z, "the limits of clamp are the wrong way round");
  return std::clamp(in.x, in.y, in.z);
}

// A distance that the signed type cannot hold is undefined.
Number distance_of(const Lane& in) { return fitted(in.scalar, magnitude_of(in.x - in.y)); }
Number floor_of(Number real) { return real & -fixed_point_one; }

using enum Binding;
using enum Operation::Takes;
using enum Operation::Gives;

constexpr auto all_operations = std::to_array<Operation>({
    {"+", 2, sum, numbers, [](const Lane& in) { return in.x + in.y; }},
    {"-", 2, sum, numbers, [](const Lane& in) { return in.x - in.y; }},
    {"*", 2, product, numbers, product_of},
    {"/", 2, product, integers, quotient_of},
    {"%", 2, product, integers, [](const Lane& in) { return in.x - quotient_of(in) * in.y; }},
    {"&", 2, bit_and, integers, [](const Lane& in) { return in.x & in.y; }},
    {"|", 2, bit_or, integers, [](const Lane& in) { return in.x | in.y; }},
    {"^", 2, bit_xor, integers, [](const Lane& in) { return in.x ^ in.y; }},
    {"<<", 2, shift, integers, shifted_left},
    {">>", 2, shift, integers, [](const Lane& in) { return in.x >> shift_count(in); }},
    {"-", 1, prefix, numbers, [](const Lane& in) { return -in.x; }},
    {"~", 1, prefix, integers, [](const Lane& in) { return ~in.x; }},
    {"!", 1, prefix, integers, [](const Lane& in) -> Number { return in.x == 0; }, truth},
    {"<", 2, comparison, numbers, [](const Lane& in) -> Number { return in.x < in.y; }, truth},
    {"<=", 2, comparison, numbers, [](const Lane& in) -> Number { return in.x <= in.y; }, truth},
    {">", 2, comparison, numbers, [](const Lane& in) -> Number { return in.x > in.y; }, truth},
    {">=", 2, comparison, numbers, [](const Lane& in) -> Number { return in.x >= in.y; }, truth},
    {"==", 2, comparison, numbers, [](const Lane& in) -> Number { return in.x == in.y; }, truth},
    {"!=", 2, comparison, numbers, [](const Lane& in) -> Number { return in.x != in.y; }, truth},
    {"min", 2, postfix, integers, [](const Lane& in) { return std::min(in.x, in.y); }},
    {"max", 2, postfix, integers, [](const Lane& in) { return std::max(in.x, in.y); }},
    {"clamp", 3, postfix, numbers, clamped},
    {"abs", 1, postfix, integers, distance_of, magnitude},
    {"abs_diff", 2, postfix, integers, distance_of, magnitude},
    {"add_sat", 2, postfix, integers, [](const Lane& in) { return saturated(in.scalar, in.x + in.y); }},
    {"sub_sat", 2, postfix, integers, [](const Lane& in) { return saturated(in.scalar, in.x - in.y); }},
    {"mad_sat", 3, postfix, integers, saturated_multiply_add},
    {"hadd", 2, postfix, integers, [](const Lane& in) { return (in.x + in.y) >> 1; }},
    {"rhadd", 2, postfix, integers, [](const Lane& in) { return (in.x + in.y + 1) >> 1; }},
    {"mul_hi", 2, postfix, integers, high_half},
    {"mad_hi", 3, postfix, integers, [](const Lane& in) { return high_half(in) + in.z; }},
    {"rotate", 2, postfix, integers, rotated},
    {"clz", 1, postfix, integers, leading_zeros},
    {"bitselect", 3, postfix, integers, [](const Lane& in) { return (in.x & ~in.z) | (in.y & in.z); }},
    {"fma", 3, postfix, reals, [](const Lane& in) { return product_of(in) + in.z; }},
    {"fmin", 2, postfix, reals, [](const Lane& in) { return std::min(in.x, in.y); }},
    {"fmax", 2, postfix, reals, [](const Lane& in) { return std::max(in.x, in.y); }},
    {"fabs", 1, postfix, reals, distance_of},
    {"floor", 1, postfix, reals, [](const Lane& in) { return floor_of(in.x); }},
    {"ceil", 1, postfix, reals, [](const Lane& in) { return -floor_of(-in.x); }},
    {"trunc", 1, postfix, reals, [](const Lane& in) { return in.x - in.x % fixed_point_one; }},
});

}  // namespace

bool Operation::accepts(const Type& operand) const {
  if (operand.is_narrow() && binding != postfix) return false;
  return takes == numbers || (takes == reals) == is_real(operand.scalar);
}

Type Operation::result_type(const Type& operand) const {
  if (gives == truth) return operand.truth();
  return gives == magnitude ? operand.with(unsigned_of(operand.scalar)) : operand;
}

std::span<const Operation> operations() { return all_operations; }

size_t operation_index(std::string_view name, unsigned arity) {
  for (size_t i = 0; i < all_operations.size(); ++i) {
    if (all_operations[i].name == name && all_operations[i].arity == arity) return i;
  }
  throw std::logic_error("there is no operation " + std::string(name));
}

Number apply_to_lane(const Operation& operation, const Type& operand, const std::array<Number, 3>& lane) {
  const Number exact = operation.compute({operand.scalar, lane[0], lane[1], lane[2]});
  if (operation.gives == truth) return operand.width == 1 ? exact : -exact;
  return fitted(operand.scalar, exact);
}

Number convert_lane(Scalar from, Scalar to, Number number, bool saturate) {
  if (is_real(to)) return fitted(to, is_real(from) ? number : number * fixed_point_one);
  const Number whole = is_real(from) ? number / fixed_point_one : number;
  if (saturate) return saturated(to, whole);
  require(!is_real(from) || holds(to, whole), "a floating-point value is out of an integer's range");
  return fitted(to, whole);
}

}  // namespace clrun::language::generated
