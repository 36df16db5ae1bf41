// builtins/math: the functions of full accuracy.
#include "suites/builtins/math/functions.h"

#include <fmt/core.h>

#include <cmath>

#include "core/opencl/device.h"
#include "suites/builtins/math/hard_cases.h"
#include "suites/builtins/math/references.h"
#include "suites/builtins/oracles/exact_oracle.h"

namespace clrun::builtins {
namespace {

// Where the specification prescribes fewer or more results than usual.
bool zero_results(const Args<Real>& /*args*/, Real exact) { return exact == 0; }
bool infinite_operands(const Args<Real>& args, Real /*exact*/) { return std::isinf(args.x); }
bool zero_operands(const Args<Real>& args, Real /*exact*/) { return args.x == 0 || args.y == 0; }
bool pow_edges(const Args<Real>& args, Real exact) { return usual_edges(args, exact) || args.x == 1; }
bool powr_edges(const Args<Real>& args, Real exact) { return zero_operands(args, exact) || args.x == 1; }

constexpr Limits division_limits{{2.5}, {3}, correctly_rounded, {1}, {1}};
constexpr Limits sqrt_limits{{3}, {4}, correctly_rounded, {1.5}, {1.5}};
constexpr Limits mad_limits{correctly_rounded, unlimited, unlimited, unlimited, unlimited};

// Name, signature, reference, limits (float, embedded float, half, embedded half), hard cases.
// clang-format off
const RealRow function_table[] = {
    {"add", "f:ff", reference::add, exact_limits, hard::close_operands,
     {.expression = "{0} + {1}", .scalar_form = either_scalar, .follows_rounding_mode = true}},
    {"subtract", "f:ff", reference::subtract, exact_limits, hard::close_operands,
     {.expression = "{0} - {1}", .scalar_form = either_scalar, .follows_rounding_mode = true}},
    {"multiply", "f:ff", reference::multiply, exact_limits, hard::extreme_products,
     {.expression = "{0} * {1}", .scalar_form = either_scalar, .follows_rounding_mode = true}},
    {"divide", "f:ff", reference::divide, division_limits, hard::quotients,
     {.expression = "{0} / {1}", .scalar_form = either_scalar}},
    {"negate", "f:f", reference::negate, exact_limits, nullptr,
     {.expression = "-({0})", .follows_rounding_mode = true}},
    {"reciprocal", "f:f", reference::recip, division_limits, nullptr, {.expression = "1 / {0}"}},
    {"fma", "f:fff", reference::fma, exact_limits, hard::fused_traps, {.follows_rounding_mode = true}},
    {"mad", "f:fff", reference::fma, mad_limits, hard::fused_traps,
     {.edge_rule = nullptr, .either_zero = true,
      .alternatives = {reference::multiply_then_add, reference::flush_product_then_add}}},
    {"sqrt", "f:f", reference::sqrt, sqrt_limits, hard::square_ties},
    {"rsqrt", "f:f", reference::rsqrt, ulps(2, 4, 1, 1), nullptr, {.edge_rule = zero_operands}},
    {"cbrt", "f:f", reference::cbrt, ulps(2, 4, 2, 2)},
    {"hypot", "f:ff", reference::hypot, ulps(4, 4, 2, 3), hard::close_operands},

    {"sin", "f:f", reference::sin, ulps(4, 4, 2, 2), hard::near_quarter_turns},
    {"cos", "f:f", reference::cos, ulps(4, 4, 2, 2), hard::near_quarter_turns},
    {"tan", "f:f", reference::tan, ulps(5, 5, 2.5, 3), hard::near_quarter_turns},
    {"sincos", "ff:f", reference::sin, ulps(4, 4, 2, 2), hard::near_quarter_turns, {.second = &reference::cos}},
    {"sinpi", "f:f", reference::sinpi, ulps(4, 4, 2, 2), hard::near_halves},
    {"cospi", "f:f", reference::cospi, ulps(4, 4, 2, 2), hard::near_halves},
    {"tanpi", "f:f", reference::tanpi, ulps(6, 6, 2, 3), hard::near_halves},
    {"asin", "f:f", reference::asin, ulps(4, 4, 2, 3), hard::within_unit},
    {"acos", "f:f", reference::acos, ulps(4, 4, 2, 3), hard::within_unit},
    {"atan", "f:f", reference::atan, ulps(5, 5, 2, 3)},
    {"atan2", "f:ff", reference::atan2, ulps(6, 6, 2, 3), hard::close_operands},
    {"asinpi", "f:f", reference::asinpi, ulps(5, 5, 2, 3), hard::within_unit},
    {"acospi", "f:f", reference::acospi, ulps(5, 5, 2, 3), hard::within_unit, {.edge_rule = zero_results}},
    {"atanpi", "f:f", reference::atanpi, ulps(5, 5, 2, 3)},
    {"atan2pi", "f:ff", reference::atan2pi, ulps(6, 6, 2, 3), hard::close_operands},
    {"sinh", "f:f", reference::sinh, ulps(4, 4, 2, 3), hard::finite_exponentials},
    {"cosh", "f:f", reference::cosh, ulps(4, 4, 2, 3), hard::finite_exponentials},
    {"tanh", "f:f", reference::tanh, ulps(5, 5, 2, 3)},
    {"asinh", "f:f", reference::asinh, ulps(4, 4, 2, 3)},
    {"acosh", "f:f", reference::acosh, ulps(4, 4, 2, 3), hard::near_one},
    {"atanh", "f:f", reference::atanh, ulps(5, 5, 2, 3), hard::within_unit},

    {"exp", "f:f", reference::exp, ulps(3, 4, 2, 3), hard::finite_exponentials},
    {"exp2", "f:f", reference::exp2, ulps(3, 4, 2, 3), hard::finite_exponentials},
    {"exp10", "f:f", reference::exp10, ulps(3, 4, 2, 3), hard::finite_exponentials, {.edge_rule = infinite_operands}},
    {"expm1", "f:f", reference::expm1, ulps(3, 4, 2, 3), hard::finite_exponentials},
    {"log", "f:f", reference::log, ulps(3, 4, 2, 3), hard::near_one},
    {"log2", "f:f", reference::log2, ulps(3, 4, 2, 3), hard::near_one},
    {"log10", "f:f", reference::log10, ulps(3, 4, 2, 3), hard::near_one},
    {"log1p", "f:f", reference::log1p, ulps(2, 4, 2, 3), hard::within_unit},
    {"pow", "f:ff", reference::pow, ulps(16, 16, 4, 5), hard::finite_powers, {.edge_rule = pow_edges}},
    {"powr", "f:ff", reference::powr, ulps(16, 16, 4, 5), hard::finite_powers, {.edge_rule = powr_edges}},
    {"pown", "f:fi", reference::pow, ulps(16, 16, 4, 5), hard::finite_whole_powers, {.edge_rule = zero_operands}},
    {"rootn", "f:fi", reference::rootn, ulps(16, 16, 4, 5), nullptr, {.edge_rule = zero_operands}},
    {"erf", "f:f", reference::erf, ulps(16, 16, 4, 4)},
    {"erfc", "f:f", reference::erfc, ulps(16, 16, 4, 4), nullptr, {.edge_rule = infinite_operands}},
    {"tgamma", "f:f", reference::tgamma, ulps(16, 16, 4, 4), hard::near_halves},
    {"lgamma", "f:f", reference::lgamma, always(unlimited), hard::near_halves},
    {"lgamma_r", "fi:f", reference::lgamma, always(unlimited), hard::near_halves, {.second = &reference::gamma_sign}},

    {"ceil", "f:f", reference::ceil, exact_limits, hard::near_halves},
    {"floor", "f:f", reference::floor, exact_limits, hard::near_halves},
    {"trunc", "f:f", reference::trunc, exact_limits, hard::near_halves},
    {"rint", "f:f", reference::rint, exact_limits, hard::near_halves},
    {"round", "f:f", reference::round, exact_limits, hard::near_halves},
    {"fract", "ff:f", reference::fract, exact_limits, hard::near_halves,
     {.second = &reference::floor, .follows_rounding_mode = true}},
    {"modf", "ff:f", reference::modf, exact_limits, hard::near_halves, {.second = &reference::trunc}},
    {"fabs", "f:f", reference::fabs, exact_limits},
    {"copysign", "f:ff", reference::copysign, exact_limits},
    {"nextafter", "f:ff", reference::nextafter, exact_limits, hard::close_operands,
     {.alternatives = {reference::next_normal_after}}},
    {"fdim", "f:ff", reference::fdim, exact_limits, hard::close_operands, {.follows_rounding_mode = true}},
    {"fmax", "f:ff", reference::fmax, exact_limits, hard::close_operands,
     {.scalar_form = second_scalar, .either_zero = true}},
    {"fmin", "f:ff", reference::fmin, exact_limits, hard::close_operands,
     {.scalar_form = second_scalar, .either_zero = true}},
    {"maxmag", "f:ff", reference::maxmag, exact_limits, hard::close_operands, {.either_zero = true}},
    {"minmag", "f:ff", reference::minmag, exact_limits, hard::close_operands, {.either_zero = true}},
    {"fmod", "f:ff", reference::fmod, exact_limits, hard::near_multiples},
    {"remainder", "f:ff", reference::remainder, exact_limits, hard::near_multiples},
    {"remquo", "fi:ff", reference::remainder, exact_limits, hard::near_multiples,
     {.second = &reference::quotient, .second_modulus = 128}},
    {"ldexp", "f:fi", reference::ldexp, exact_limits, hard::extreme_scalings, {.scalar_form = second_scalar}},
    {"logb", "f:f", reference::logb, exact_limits},
    {"ilogb", "i:f", reference::ilogb, exact_limits},
    {"frexp", "fi:f", reference::frexp, exact_limits, nullptr, {.second = &reference::frexp_exponent}},
};
// clang-format on

// ilogb of zero and of NaN must be what the device's own macros say.
void add_ilogb_macros(const Type& type, Setting& setting, std::vector<Problem>& problems) {
  const Shape zeros = [](const Draft& draft) { draft.values[0] &= draft.type.sign_bit(); };
  const Shape nans = [](const Draft& draft) { draft.values[0] |= draft.type.infinity_bits() | draft.type.quiet_bit(); };
  for (const auto& [macro, confine] : {std::pair("FP_ILOGB0", zeros), std::pair("FP_ILOGBNAN", nans)}) {
    const auto oracle = integer_oracle({{{&type}}, {{&int_type}}}, [](const Integers&) -> Wide { return 0; });
    const Form form{.expression = fmt::format("ilogb({{0}}) ^ {}", macro),
                    .oracle = oracle,
                    .shaping = {.confine = confine},
                    .samples = {block_size, block_size, block_size},
                    .sweeps = false,
                    .takes_literals = false};
    add_form(form, setting, problems);
  }
}

// At a pole of gamma, the edge cases give lgamma_r the sign 0. But its own entry gives it gamma's sign, which is that
// of the zero, and the table of accuracy calls it undefined.
void add_pole_signs(RealRow row, const Type& type, Setting& setting, std::vector<Problem>& problems) {
  static constexpr Reference zero = without_rounding([](auto) { return 0.0; });
  row.particulars.second = &zero;
  const Shape at_a_pole = [](const Draft& draft) {
    draft.set(0, std::isfinite(draft.get(0)) ? -std::fabs(std::trunc(draft.get(0))) : 0);
  };
  Form form = form_of(row, type, setting.claims);
  form.widths = {1};
  add_unclear_cases(form, at_a_pole, setting, problems);
}

// Any quiet NaN will do, so only the bits that make it one are looked at.
Form nan_form(const Type& type) {
  const Type& bits = type.unsigned_twin();
  const IntegerReference quiet = [](const Integers& in) -> Wide {
    const Type& floating = *floating_types[in.type.bits / 32];
    return floating.infinity_bits() | floating.quiet_bit();
  };
  return {.expression = fmt::format("as_{0}{{n}}(nan({{0}})) & ({0}){1:#x}", bits.name, quiet({.type = bits})),
          .oracle = integer_oracle({{{&bits}}, {{&bits}}}, quiet)};
}

std::string lacks_correct_rounding(const Device& device) {
  const auto config = device.info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  return (config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0 ? "" : "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT";
}

// Every function for float, and one of each kind for the other types.
bool is_quick(std::string_view function, const Type& type) {
  constexpr std::array<std::string_view, 14> typical = {"add", "multiply", "divide", "fma",  "sqrt", "sin",   "atan2",
                                                        "exp", "log",      "pow",    "rint", "fmax", "frexp", "ldexp"};
  return &type == &float_type || std::ranges::find(typical, function) != typical.end();
}

// A remainder takes a step for every few bits between its operands' exponents, and doubles have thousands.
bool is_slow(const RealRow& row, const Type& type) {
  return row.harden == hard::near_multiples && &type == &double_type;
}

CLRUN_TESTS {
  Family family("math", 7, 0.35);
  for (const Type* type : floating_types) {
    for (const RealRow& row : function_table) {
      family.add({row.name, *type, "opencl-numerical-compliance", is_quick(row.name, *type), {}, is_slow(row, *type)},
                 [&row, type](Setting& setting, auto& problems) {
                   add_form(form_of(row, *type, setting.claims), setting, problems);
                   if (row.name == "ilogb") add_ilogb_macros(*type, setting, problems);
                   if (row.name == "lgamma_r") add_pole_signs(row, *type, setting, problems);
                 });
    }
    family.add({"nan", *type, "math-functions", is_quick("nan", *type)},
               [type](Setting& setting, auto& problems) { add_form(nan_form(*type), setting, problems); });
  }
  for (const std::string_view name : {"divide", "sqrt"}) {
    const std::string function = fmt::format("correctly_rounded_{}", name);
    family.add({function, float_type, "relative-error-as-ulps", true, lacks_correct_rounding},
               [name](Setting& setting, auto& problems) {
                 RealRow row = math_row(name);
                 row.limits = exact_limits;
                 row.particulars.follows_rounding_mode = true;
                 const Waivers waivers{.options = "-cl-fp32-correctly-rounded-divide-sqrt"};
                 add_form(form_of(row, float_type, setting.claims, waivers), setting, problems);
               });
  }
  family.register_in(tests);
}

}  // namespace

std::span<const RealRow> math_rows() { return function_table; }

const RealRow& math_row(std::string_view name) { return *std::ranges::find(function_table, name, &RealRow::name); }

}  // namespace clrun::builtins
