// builtins/integer: the arithmetic, bitwise and shift operators.
#include "suites/builtins/integer_operators.h"

#include <fmt/core.h>

#include "core/util/text.h"
#include "suites/builtins/integer_row.h"

namespace clrun::builtins::integer {
namespace {

bool is_divisible(In in) { return in.y != 0 && !(in.type.is_signed && in.x == in.type.lowest() && in.y == -1); }

// Signed overflow is undefined, so operands are kept from it. The one that changes is one that no vector shares.
size_t unshared_operand(const Draft& draft) { return draft.scalar_operands == first_scalar ? 1 : 0; }

template <int sign>
void avoid_sum_overflow(const Draft& draft) {
  if (!draft.type.is_signed || draft.type.holds(operand(draft, 0) + sign * operand(draft, 1))) return;
  const size_t changed = unshared_operand(draft);
  draft.values[changed] = bits_of(~operand(draft, changed), draft.type);
}

template <int step>
void avoid_step_overflow(const Draft& draft) {
  if (draft.type.is_signed && !draft.type.holds(operand(draft, 0) + step)) draft.values[0] = 0;
}

void avoid_product_overflow(const Draft& draft) {
  // Scalar ushorts are multiplied as ints.
  const Type& computed = &draft.type == &ushort_type ? int_type : draft.type;
  if (!computed.is_signed || computed.holds(operand(draft, 0) * operand(draft, 1))) return;
  const size_t changed = unshared_operand(draft);
  const Wide divisor = draft.type.is_signed ? 2 * operand(draft, 1 - changed) : 2;
  draft.values[changed] = bits_of(operand(draft, changed) / divisor, draft.type);
}

std::vector<IntegerRow> operator_rows() {
  const IntegerParticulars binary{.scalar_form = either_scalar};
  const auto confined = [](Shape confine) { return IntegerParticulars{{.confine = confine}, either_scalar}; };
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

// A scalar narrower than int is shifted as an int, so its count has five bits. That of a vector has as few as it needs.
template <bool leftwards, int least_bits>
Wide shifted(In in) {
  const int count = in.y & (std::max(in.type.bits, least_bits) - 1);
  return leftwards ? Wide{static_cast<Bits>(in.x) << count} : in.x >> count;
}

struct ShiftRow {
  std::string_view name;
  std::string_view expression;
  IntegerReference of_scalar;
  IntegerReference of_vector;
  bool assigns = false;
};

constexpr ShiftRow shift_rows[] = {
    {"shift_left", "{0} << {1}", shifted<true, 32>, shifted<true, 0>},
    {"shift_right", "{0} >> {1}", shifted<false, 32>, shifted<false, 0>},
    {"shift_left_assign", "({0} <<= {1})", shifted<true, 32>, shifted<true, 0>, true},
    {"shift_right_assign", "({0} >>= {1})", shifted<false, 32>, shifted<false, 0>, true},
};

// A scalar cannot be shifted by a vector, so only the count has a scalar form.
void add_shift(const ShiftRow& row, const Type& type, Setting& setting, std::vector<Problem>& problems) {
  const std::vector<Column> operands{{&type}, {&type}};
  const Type& scalar_result = type.bits < 32 && !row.assigns ? int_type : type;
  Form form{.expression = std::string(row.expression),
            .oracle = integer_oracle({operands, {{&scalar_result}}}, row.of_scalar),
            .widths = {1},
            .takes_literals = !row.assigns};
  add_form(form, setting, problems);
  form.oracle = integer_oracle({operands, {{&type}}}, row.of_vector);
  form.widths = vector_widths;
  form.scalar_form = second_scalar;
  add_form(form, setting, problems);
}

}  // namespace

void add_operators(Family& family) {
  static const std::vector<IntegerRow> operators = operator_rows();
  static const std::vector<IntegerRow> assignments = assignment_rows(operators);
  add_rows(family, operators, "operators");
  add_rows(family, assignments, "operators-assignment", false);
}

void add_shifts(Family& family) {
  for (const Type* type : integer_types) {
    for (const ShiftRow& row : shift_rows) {
      family.add({row.name, *type, "operators-shift", !row.assigns && is_quick_type(*type)},
                 std::bind_front(add_shift, std::cref(row), std::cref(*type)));
    }
  }
}

}  // namespace clrun::builtins::integer
