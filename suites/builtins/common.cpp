// builtins/common
#include <cmath>
#include <numbers>

#include "suites/builtins/math/hard_cases.h"
#include "suites/builtins/math/references.h"
#include "suites/builtins/math/row.h"

namespace clrun::builtins {
namespace {

// The specification bounds the absolute error of mix, which its own formula can only meet for operands up to this.
constexpr double largest_mixed = 1024;

template <class Number>
Number smooth_step(const Args<Number>& args) {
  const Number ratio = (args.z - args.x) / (args.y - args.x);
  const Number bounded = ratio < 0 ? 0 : ratio > 1 ? 1 : ratio;
  return bounded * bounded * (3 - 2 * bounded);
}

// For a formula that rounds a few times. In a Real that is too little to matter beside these functions' limits.
template <class Function>
constexpr Reference by_formula(Function function, double fast_error) {
  Reference made = without_rounding(function);
  made.fast_error = fast_error;
  return made;
}

constexpr Real degrees_per_radian = 180 / std::numbers::pi_v<Real>;

const Reference clamp_reference = without_rounding([](auto args) {
  const auto raised = any_holds(args.x < args.y, std::isnan(args.x)) ? args.y : args.x;
  return args.z < raised ? args.z : raised;
});
const Reference step_reference = without_rounding([](auto args) { return args.y < args.x ? 0.0 : 1.0; });
const Reference sign_reference = without_rounding([](auto args) {
  return args.x > 0 ? 1 : args.x < 0 ? -1 : args.x == 0 ? args.x : 0;
});
const Reference degrees_reference =
    by_formula([](auto args) { return args.x * static_cast<decltype(args.x)>(degrees_per_radian); }, 1);
const Reference radians_reference =
    by_formula([](auto args) { return args.x * static_cast<decltype(args.x)>(1 / degrees_per_radian); }, 1);
const Reference mix_reference = by_formula([](auto args) { return args.x + (args.y - args.x) * args.z; }, 4);
const Reference smoothstep_reference = by_formula([](auto args) { return smooth_step(args); }, 16);

Limit finite_operands(Limit usual, const Args<double>& in) {
  return std::isfinite(in.x) && std::isfinite(in.y) ? usual : undefined_result;
}

Limit ordered_bounds(Limit usual, const Args<double>& in) { return in.y <= in.z ? usual : undefined_result; }

Limit mix_domain(Limit usual, const Args<double>& in) {
  const bool is_modest = std::fabs(in.x) <= largest_mixed && std::fabs(in.y) <= largest_mixed;
  return is_modest && in.z >= 0 && in.z <= 1 ? usual : undefined_result;
}

// The formula's differences must neither overflow nor lose their bits to underflow.
Limit smoothstep_domain(Limit usual, const Args<double>& in) {
  const double span = in.y - in.x;
  const double largest = in.type->largest() / 8;
  const bool is_sound = span >= in.type->smallest_normal() / in.type->epsilon() && span <= largest;
  return is_sound && std::fabs(in.z - in.x) <= largest ? usual : undefined_result;
}

template <size_t low>
void order_operands(const Draft& draft) {
  if (draft.get(low) > draft.get(low + 1)) std::swap(draft.values[low], draft.values[low + 1]);
}

void blend(const Draft& draft) {
  for (const size_t end : {0, 1}) draft.set(end, draft.random.between(-largest_mixed, largest_mixed));
  draft.set(2, draft.random.between(0.0, 1.0));
}

void between_edges(const Draft& draft) {
  draft.set(2, std::lerp(draft.get(0), draft.get(1), draft.random.between(-0.125, 1.125)));
}

constexpr Limits absolute_for_float(double error) {
  return {{.absolute = error}, unlimited, unlimited, unlimited, unlimited};
}

// clang-format off
const RealRow common_rows[] = {
    {"clamp", "f:fff", clamp_reference, exact_limits, hard::close_operands,
     {.confine = order_operands<1>, .limit_rule = ordered_bounds, .scalar_form = second_scalar | third_scalar,
      .either_zero = true}},
    {"max", "f:ff", reference::fmax, exact_limits, hard::close_operands,
     {.limit_rule = finite_operands, .scalar_form = second_scalar, .either_zero = true}},
    {"min", "f:ff", reference::fmin, exact_limits, hard::close_operands,
     {.limit_rule = finite_operands, .scalar_form = second_scalar, .either_zero = true}},
    {"step", "f:ff", step_reference, exact_limits, hard::close_operands, {.scalar_form = first_scalar}},
    {"sign", "f:f", sign_reference, exact_limits},
    {"degrees", "f:f", degrees_reference, always({2}), nullptr, {.edge_rule = nullptr}},
    {"radians", "f:f", radians_reference, always({2}), nullptr, {.edge_rule = nullptr}},
    {"mix", "f:fff", mix_reference, absolute_for_float(1e-3), blend,
     {.limit_rule = mix_domain, .edge_rule = nullptr, .scalar_form = third_scalar}},
    {"smoothstep", "f:fff", smoothstep_reference, absolute_for_float(1e-5), between_edges,
     {.confine = order_operands<0>, .limit_rule = smoothstep_domain, .edge_rule = nullptr,
      .scalar_form = first_scalar | second_scalar}},
};
// clang-format on

CLRUN_TESTS {
  Family family("common", 5, 0.1);
  for (const Type* type : floating_types) {
    for (const RealRow& row : common_rows) {
      family.add({row.name, *type, "common-functions"}, [&row, type](Setting& setting, auto& problems) {
        Form form = form_of(row, *type, setting.claims);
        form.samples = {};
        add_form(form, setting, problems);
      });
    }
  }
  family.register_in(tests);
}

}  // namespace
}  // namespace clrun::builtins
