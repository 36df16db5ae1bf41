// builtins/conversions: convert_, casts and as_.
#include <fmt/core.h>

#include <cmath>

#include "suites/builtins/converting.h"
#include "suites/builtins/engine/suite.h"
#include "suites/builtins/oracles/exact_oracle.h"

namespace clrun::builtins {
namespace {

// One pair of each kind.
bool is_quick_pair(const Type& from, const Type& to) {
  constexpr std::pair<const Type*, const Type*> pairs[] = {
      {&float_type, &int_type},  {&float_type, &uchar_type},  {&double_type, &ulong_type}, {&half_type, &short_type},
      {&int_type, &float_type},  {&ulong_type, &float_type},  {&long_type, &double_type},  {&double_type, &float_type},
      {&float_type, &half_type}, {&float_type, &double_type}, {&int_type, &uchar_type},    {&ulong_type, &short_type},
      {&char_type, &uint_type}};
  return std::ranges::find(pairs, std::pair(&from, &to)) != std::end(pairs);
}

Form conversion_form(const Conversion& conversion, std::string expression, const Claims& claims) {
  return {std::move(expression),
          conversion_oracle(conversion, claims.arithmetic(conversion.from), claims.arithmetic(conversion.to)),
          {conversion_hard_cases}};
}

void add_convert_problems(Conversion conversion, const std::string& expression, Setting& setting,
                          std::vector<Problem>& problems) {
  const Form strict = conversion_form(conversion, expression, setting.claims);
  conversion.leaves_nan_open =
      conversion.saturates && conversion.from.is_floating() && !setting.claims.must_saturate_nan;
  if (!conversion.leaves_nan_open) return add_form(strict, setting, problems);
  add_form(conversion_form(conversion, expression, setting.claims), setting, problems);
  if (setting.claims.arithmetic(conversion.from).finite_only) return;
  add_unclear_cases(
      strict, [](const Draft& draft) { draft.values[0] |= draft.type.from_double(NAN); }, setting, problems);
}

void add_convert(Family& family, const Conversion& conversion, std::string_view mode) {
  const std::string suffix = fmt::format("{}{}", conversion.saturates ? "_sat" : "", mode);
  const bool rounds = conversion.from.is_floating() || conversion.to.is_floating();
  const bool is_quick = is_quick_pair(conversion.from, conversion.to) && (rounds || mode.empty());
  const std::string name = fmt::format("convert_{}{}", conversion.to.name, suffix);
  family.add({name, conversion.from, "explicit-conversions", is_quick, needs(conversion.to.name)},
             [conversion, suffix](Setting& setting, auto& problems) {
               const std::string expression = fmt::format("convert_{}{{n}}{}({{0}})", conversion.to.name, suffix);
               add_convert_problems(conversion, expression, setting, problems);
             });
}

// A vector cannot be cast, but a scalar can be cast to one.
void add_cast(Family& family, const Type& from, const Type& to) {
  family.add({fmt::format("cast_{}", to.name), from, "explicit-casts", is_quick_pair(from, to), needs(to.name)},
             [&from, &to](Setting& setting, auto& problems) {
               Form form = conversion_form({.from = from, .to = to, .is_cast = true},
                                           fmt::format("({}{{n}}){{0}}", to.name), setting.claims);
               form.scalar_form = first_scalar;
               form.only_scalar_form = true;
               add_form(form, setting, problems);
             });
}

// The only reinterpretation between different widths that is defined.
Call four_as_three(const Type& from, const Type& to) {
  const std::string value = fmt::format("({0}4)(as_{0}3(x), as_{0}(x.w))", to.name);
  return {3, 4, fmt::format("{}4 x = {};\n", from.name, load_vector(from, 4, "a0")) + store_vector(to, 4, "r0", value),
          "from a vector of 4"};
}

void add_reinterpretation(Family& family, const Type& from, const Type& to) {
  family.add({fmt::format("as_{}", to.name), from, "reinterpreting-types-using-as_type-and-as_typen",
              is_quick_pair(from, to), needs(to.name)},
             [&from, &to](Setting& setting, auto& problems) {
               const auto oracle = integer_oracle({{{&from}}, {{&to}}}, [](const Integers& in) { return in.x; });
               const size_t main = problems.size();
               add_form({fmt::format("as_{}{{n}}({{0}})", to.name), oracle}, setting, problems);
               problems[main].calls.push_back(four_as_three(from, to));
             });
}

CLRUN_TESTS {
  Family family("conversions", 32, 0.04);
  for (const Type* from : all_types) {
    for (const Type* to : all_types) {
      for (const bool saturates : {false, true}) {
        if (saturates && to->is_floating()) continue;
        add_convert(family, {*from, *to, std::nullopt, saturates}, "");
        for (const auto& [suffix, rounding] : rounding_modes)
          add_convert(family, {*from, *to, rounding, saturates}, suffix);
      }
      add_cast(family, *from, *to);
      if (from->bits == to->bits) add_reinterpretation(family, *from, *to);
    }
  }
  family.register_in(tests);
}

}  // namespace
}  // namespace clrun::builtins
