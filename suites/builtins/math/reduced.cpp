// builtins/math: the half_ and native_ functions, and relaxed math.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "suites/builtins/math/functions.h"
#include "suites/builtins/math/hard_cases.h"

namespace clrun::builtins {
namespace {

using Operands = Args<double>;

constexpr double reduced_ulps = 8192;

constexpr std::array<std::string_view, 14> reduced_functions = {
    "cos", "divide", "exp", "exp2", "exp10", "log", "log2", "log10", "powr", "recip", "rsqrt", "sin", "sqrt", "tan"};

Limit only_if(bool in_domain, Limit limit) { return in_domain ? limit : undefined_result; }
bool magnitude_within(double value, double low, double high) {
  return std::fabs(value) >= low && std::fabs(value) <= high;
}

RealRow reduced_row(std::string_view function, std::string_view name) {
  RealRow row = math_row(function == "recip" ? "reciprocal" : function);
  row.name = name;
  row.particulars = {.edge_rule = row.particulars.edge_rule};
  return row;
}

Form half_form(std::string_view function, std::string_view name, const Claims& claims) {
  RealRow row = reduced_row(function, name);
  row.limits = always({reduced_ulps});
  if (function == "sin" || function == "cos" || function == "tan") {
    row.particulars.limit_rule = [](Limit usual, const Operands& in) {
      return only_if(!(std::fabs(in.x) > 0x1p16), usual);
    };
  }
  return form_of(row, float_type, claims, {.flushes = true});
}

// Accuracy and range are the device's choice, so the error is only measured, over operands that any range should hold.
Form native_form(std::string_view function, std::string_view name, const Claims& claims) {
  RealRow row = reduced_row(function, name);
  row.limits = always(unlimited);
  row.particulars.edge_rule = nullptr;
  row.particulars.limit_rule = [](Limit usual, const Operands& in) {
    return only_if(magnitude_within(in.x, 0x1p-4, 3) && magnitude_within(in.y, 0x1p-4, 3), usual);
  };
  return form_of(row, float_type, claims, {.flushes = true, .finite_only = true});
}

// The rules of the table for -cl-unsafe-math-optimizations. Where that lets a function be derived from others, the
// limit also covers the error of the formula, and operands at which the formula breaks down are left out.

constexpr double trigonometric_error = 0x1p-11;

Limit sine_rule(Limit /*usual*/, const Operands& in) {
  return only_if(std::fabs(in.x) <= std::numbers::pi, {.absolute = trigonometric_error});
}

Limit sinpi_rule(Limit /*usual*/, const Operands& in) {
  return only_if(std::fabs(in.x) <= 1, {.absolute = trigonometric_error});
}

// Derived as sine / cosine, each with the error above.
Limit tangent_limit(Limit usual, double angle) {
  if (!(std::fabs(angle) <= std::numbers::pi)) return undefined_result;
  const double error = 1.01 * trigonometric_error;
  const double cosine = std::fabs(std::cos(angle));
  return only_if(cosine > 4 * error, {usual.ulps, error * (1 + std::fabs(std::tan(angle))) / (cosine - error)});
}

Limit tan_rule(Limit usual, const Operands& in) { return tangent_limit(usual, in.x); }
Limit tanpi_rule(Limit usual, const Operands& in) { return tangent_limit(usual, in.x * std::numbers::pi); }
Limit exp_rule(Limit usual, const Operands& in) { return {usual.ulps + std::floor(std::fabs(2 * in.x))}; }
Limit log_rule(Limit usual, const Operands& in) {
  return in.x >= 0.5 && in.x <= 2 ? Limit{.absolute = 0x1p-21} : usual;
}
Limit reciprocal_rule(Limit usual, const Operands& in) {
  return only_if(magnitude_within(in.x, 0x1p-126, 0x1p126), usual);
}

Limit quotient_rule(Limit usual, const Operands& in) {
  return only_if(magnitude_within(in.x, 0x1p-62, 0x1p62) && magnitude_within(in.y, 0x1p-62, 0x1p62), usual);
}

Limit hyperbolic_rule(Limit usual, const Operands& in) { return only_if(std::fabs(in.x) <= 88, usual); }

// Beyond this the derived form divides by more than 2^62.
Limit tanh_rule(Limit usual, const Operands& in) { return only_if(std::fabs(in.x) <= 42, usual); }

// Derived with a logarithm or an exponential near 1, whose error is absolute.
Limit near_one_rule(Limit usual, const Operands& /*in*/) { return {usual.ulps, 0x1p-20}; }

// Derived as log(x + sqrt(x * x + 1)) or with - 1, which overflows above this range and cancels below it.
Limit area_rule(Limit usual, const Operands& in) { return only_if(in.x >= -1 && in.x < 0x1p63, {usual.ulps, 0x1p-19}); }

// Derived as exp2(y * log2(x)), in which y magnifies the absolute error of a logarithm near 1.
Limit power_rule(Limit usual, const Operands& in) {
  const double largest_exponent = magnitude_within(in.x, 0.5, 2) ? 1024 : 0x1p24;
  return only_if((in.x != 0 || in.y > 0) && std::fabs(in.y) <= largest_exponent, usual);
}

struct RelaxedRow {
  std::string_view function;
  std::optional<double> ulps;  // where it is not the usual limit
  LimitRule rule = nullptr;
};

constexpr RelaxedRow relaxed_rows[] = {
    {"reciprocal", {}, reciprocal_rule},
    {"divide", {}, quotient_rule},
    {"sin", {}, sine_rule},
    {"cos", {}, sine_rule},
    {"sincos", {}, sine_rule},
    {"tan", reduced_ulps, tan_rule},
    {"sinpi", {}, sinpi_rule},
    {"cospi", {}, sinpi_rule},
    {"tanpi", reduced_ulps, tanpi_rule},
    {"asin", 4096},
    {"acos", 4096},
    {"atan", 4096},
    {"atan2", reduced_ulps, quotient_rule},
    {"asinpi", reduced_ulps},
    {"acospi", reduced_ulps},
    {"atanpi", reduced_ulps},
    {"atan2pi", reduced_ulps, quotient_rule},
    {"sinh", reduced_ulps, hyperbolic_rule},
    {"cosh", reduced_ulps, hyperbolic_rule},
    {"tanh", reduced_ulps, tanh_rule},
    {"asinh", reduced_ulps, area_rule},
    {"acosh", reduced_ulps, area_rule},
    {"atanh", reduced_ulps},
    {"exp", {}, exp_rule},
    {"exp2", {}, exp_rule},
    {"exp10", reduced_ulps},
    {"expm1", reduced_ulps, near_one_rule},
    {"log", {}, log_rule},
    {"log2", {}, log_rule},
    {"log10", {}, log_rule},
    {"log1p", reduced_ulps, near_one_rule},
    {"cbrt", reduced_ulps},
    {"pow", reduced_ulps, power_rule},
    {"pown", reduced_ulps, power_rule},
    {"powr", reduced_ulps, power_rule},
    {"rootn", reduced_ulps},
    {"mad"},
};

Form relaxed_form(const RelaxedRow& relaxed, const Claims& claims) {
  RealRow row = math_row(relaxed.function);
  if (relaxed.ulps) row.limits = always({*relaxed.ulps});
  if (relaxed.rule == quotient_rule) row.harden = hard::coarse_quotients;
  if (relaxed.function == "mad") row.particulars.expression = "{0} * {1} + {2}";
  row.particulars.limit_rule = relaxed.rule;
  row.particulars.edge_rule = nullptr;
  row.particulars.either_zero = true;
  return form_of(row, float_type, claims, {true, true, claims.newest_language + " -cl-fast-relaxed-math"});
}

CLRUN_TESTS {
  Family family("math", 10, 0.25);
  for (const auto& [prefix, make_form] : {std::pair("half_", &half_form), std::pair("native_", &native_form)}) {
    for (const std::string_view function : reduced_functions) {
      const std::string name = fmt::format("{}{}", prefix, function);
      family.add({name, float_type, "table-builtin-half-native-math"},
                 [function, name, make = make_form](Setting& setting, auto& problems) {
                   add_form(make(function, name, setting.claims), setting, problems);
                 });
    }
  }
  Family relaxed("math", 10, 0.25);
  for (const RelaxedRow& row : relaxed_rows) {
    const std::string name = fmt::format("relaxed_{}", row.function);
    relaxed.add(
        {name, float_type, "table-float-ulp-relaxed", true, needs_language(2, 0)},
        [&row](Setting& setting, auto& problems) { add_form(relaxed_form(row, setting.claims), setting, problems); });
  }
  family.register_in(tests);
  relaxed.register_in(tests);
}

}  // namespace
}  // namespace clrun::builtins
