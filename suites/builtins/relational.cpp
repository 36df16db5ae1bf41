// builtins/relational: comparisons as functions and as operators, the logical operators, selections and shuffles.
#include <cmath>

#include "suites/builtins/engine/suite.h"
#include "suites/builtins/oracles/exact_oracle.h"

namespace clrun::builtins {
namespace {

// How two values compare, and what the first is. Each relation is the set of these for which it holds.
enum Fact : unsigned {
  less = 1,
  equal = 2,
  greater = 4,
  unordered = 8,
  first_zero = 16,
  first_subnormal = 32,
  first_normal = 64,
  first_infinite = 128,
  first_nan = 256,
  first_signed = 512,
  both_true = 1024,
  either_true = 2048,
};

struct Relation {
  std::string_view name;
  std::string_view expression;  // an operator, which integers have too; empty for a function
  size_t operands;
  unsigned facts;
};

constexpr Relation relations[] = {
    {"isequal", "", 2, equal},
    {"isnotequal", "", 2, less | greater | unordered},
    {"isgreater", "", 2, greater},
    {"isgreaterequal", "", 2, greater | equal},
    {"isless", "", 2, less},
    {"islessequal", "", 2, less | equal},
    {"islessgreater", "", 2, less | greater},
    {"isordered", "", 2, less | equal | greater},
    {"isunordered", "", 2, unordered},
    {"isfinite", "", 1, first_zero | first_subnormal | first_normal},
    {"isinf", "", 1, first_infinite},
    {"isnan", "", 1, first_nan},
    {"isnormal", "", 1, first_normal},
    {"signbit", "", 1, first_signed},
    {"equal", "{0} == {1}", 2, equal},
    {"not_equal", "{0} != {1}", 2, less | greater | unordered},
    {"greater", "{0} > {1}", 2, greater},
    {"greater_equal", "{0} >= {1}", 2, greater | equal},
    {"less", "{0} < {1}", 2, less},
    {"less_equal", "{0} <= {1}", 2, less | equal},
    {"logical_and", "{0} && {1}", 2, both_true},
    {"logical_or", "{0} || {1}", 2, either_true},
    {"logical_not", "!{0}", 1, first_zero},
};

template <class Number>
Bits shared_facts(Number x, Number y) {
  return (x < y ? less : 0U) | (x == y ? equal : 0U) | (x > y ? greater : 0U) | (x == 0 ? first_zero : 0U) |
         (all_hold(x != 0, y != 0) ? both_true : 0U) | (any_holds(x != 0, y != 0) ? either_true : 0U);
}

void find_facts(const Type& type, const std::byte* first, const std::byte* second, Lanes<Bits>& facts) {
  if (!type.is_floating()) {
    for (size_t i = 0; i < block_size; ++i) {
      facts[i] = shared_facts(type.integer(type.load(first, i)), type.integer(type.load(second, i)));
    }
    return;
  }
  Lanes<double> x;
  Lanes<double> y;
  type.decode(first, x);
  type.decode(second, y);
  fill_lanes(facts, [&, smallest = type.smallest_normal()](size_t i) {
    const double size = std::fabs(x[i]);
    const Bits kind = size < smallest    ? first_subnormal
                      : size < infinity  ? first_normal
                      : size == infinity ? first_infinite
                                         : first_nan;
    return shared_facts(x[i], y[i]) | kind | (std::isunordered(x[i], y[i]) ? unordered : 0U) |
           (std::bit_cast<int64_t>(x[i]) < 0 ? first_signed : 0U);
  });
}

void often_equal(const Draft& draft) {
  draft.values[1] = draft.values[0];
  if (draft.random.below(2) == 0) draft.values[1] ^= Bits{1} << draft.random.below(draft.type.bits);
}

// True is 1 as an int for scalars, and all bits set in a lane of the operands' size for vectors.
void add_relation(const Relation& relation, const Type& type, Setting& setting, std::vector<Problem>& problems) {
  const bool is_operator = !relation.expression.empty();
  const Arithmetic arithmetic = setting.claims.arithmetic(type);
  // The embedded profile lets a device without NaNs compare them as it likes.
  const Bits open_facts = arithmetic.finite_only && is_operator ? unordered : 0U;
  for (const bool is_vector : {false, true}) {
    const auto reference = [&relation, &type, open_facts, truth = is_vector ? ~Bits{0} : 1](const Arrays& in,
                                                                                            ExactResults& out) {
      find_facts(type, in[0], in[relation.operands - 1], out.values);
      fill_lanes(out.defined, [&, open_facts](size_t i) -> Bits { return (out.values[i] & open_facts) == 0; });
      fill_lanes(out.values,
                 [&, truth, facts = relation.facts](size_t i) { return (out.values[i] & facts) != 0 ? truth : 0; });
    };
    const Signature signature{std::vector<Column>(relation.operands, {&type}),
                              {{is_vector ? &type.signed_twin() : &int_type}}};
    const bool flushes = arithmetic.flushes && relation.facts != first_signed;
    add_form(
        {.expression = is_operator ? std::string(relation.expression) : function_call(relation.name, relation.operands),
         .oracle = exact_oracle(signature, flushes, reference),
         .shaping = {relation.operands == 2 ? often_equal : nullptr},
         .widths = is_vector ? vector_widths : std::vector{1U},
         .scalar_form = is_operator && relation.operands == 2 ? either_scalar : 0},
        setting, problems);
  }
}

// A device need not support signalling NaNs, so it may quieten the one that it selects.
Wide selected(const Integers& in, bool takes_second) {
  const Wide value = takes_second ? in.y : in.x;
  return in.type.is_signalling(static_cast<Bits>(value)) ? no_result : value;
}

// A scalar condition is true when it is not zero, and a vector's when its top bit is set.
void add_selection(std::string_view expression, const Type& type, Setting& setting, std::vector<Problem>& problems) {
  const IntegerReference by_value = [](const Integers& in) { return selected(in, in.z != 0); };
  const IntegerReference by_top_bit = [](const Integers& in) { return selected(in, (in.z & in.type.sign_bit()) != 0); };
  for (const Type* condition : {&type.signed_twin(), &type.unsigned_twin()}) {
    const Signature signature{{{&type}, {&type}, {condition}}, {{&type}}};
    Form form{.expression = std::string(expression), .oracle = integer_oracle(signature, by_value), .widths = {1}};
    form.samples.standard = 1 << 14;
    add_form(form, setting, problems);
    form.oracle = integer_oracle(signature, by_top_bit);
    form.widths = vector_widths;
    add_form(form, setting, problems);
  }
}

Form bitselect_form(const Type& type) {
  const IntegerReference reference = [](const Integers& in) { return (in.x & ~in.z) | (in.y & in.z); };
  return {function_call("bitselect", 3), integer_oracle({std::vector<Column>(3, {&type}), {{&type}}}, reference)};
}

// Top bits that all agree, or all but one.
void like_signs(const Draft& draft) {
  const Bits sign = draft.type.sign_bit();
  for (size_t i = 1; i < draft.values.size(); ++i)
    draft.values[i] = (draft.values[i] & ~sign) | (draft.values[0] & sign);
  if (draft.random.below(2) == 0) draft.values[draft.random.below(draft.values.size())] ^= sign;
}

void add_reduction(std::string_view name, const Type& type, Setting& setting, std::vector<Problem>& problems) {
  for (const unsigned width : setting.widths(all_widths)) {
    const auto reference = [&type, needed = name == "all" ? width : 1](const Values& in) {
      unsigned set = 0;
      for (size_t i = 0; i < in.size(); ++i) set += in[i] >= type.sign_bit() ? 1 : 0;
      Values result;
      result.push_back(set >= needed ? 1 : 0);
      return result;
    };
    const Form form{.expression = function_call(name, 1),
                    .oracle = lanes_oracle({{{&type, width}}, {{&int_type}}}, reference),
                    .shaping = {like_signs},
                    .samples = {block_size, 1 << 12, 1 << 26},
                    .takes_literals = width == 4};
    add_vector_form(form, width, setting, problems);
  }
}

// Only as many low bits of the mask count as it takes to name a lane of the `sources` vectors.
void add_shuffle(size_t sources, const Type& type, Setting& setting, std::vector<Problem>& problems) {
  const std::vector<unsigned> widths = {2, 4, 8, 16};
  for (const unsigned from : setting.widths(widths)) {
    for (const unsigned to : setting.widths(widths)) {
      Signature signature{std::vector<Column>(sources, {&type, from}), {{&type, to}}};
      signature.operands.push_back({&type.unsigned_twin(), to});
      const auto reference = [choices = sources * from](const Values& in) {
        Values result;
        for (size_t i = choices; i < in.size(); ++i) result.push_back(in[in[i] % choices]);
        return result;
      };
      const Form form{.expression = function_call(sources == 1 ? "shuffle" : "shuffle2", sources + 1),
                      .oracle = lanes_oracle(signature, reference),
                      .samples = {block_size, 2 * block_size, (1U << 24) / to},
                      .takes_literals = from == to};
      add_vector_form(form, to, setting, problems);
    }
  }
}

CLRUN_TESTS {
  Family family("relational", 16, 0.08);
  for (const Type* type : all_types) {
    const bool is_quick = type == &float_type || type == &short_type;
    const auto add = [&](std::string_view name, std::string_view anchor, auto add_problems) {
      family.add({name, *type, anchor, is_quick},
                 [type, add_problems](Setting& setting, auto& problems) { add_problems(*type, setting, problems); });
    };
    for (const Relation& relation : relations) {
      if (relation.expression.empty() && !type->is_floating()) continue;
      add(relation.name, relation.expression.empty() ? "relational-functions" : "operators",
          std::bind_front(add_relation, std::cref(relation)));
    }
    add("select", "relational-functions", std::bind_front(add_selection, "select({0}, {1}, {2})"));
    add("conditional", "operators-ternary-selection", std::bind_front(add_selection, "({2} ? {1} : {0})"));
    add("bitselect", "relational-functions",
        [](const Type& each, Setting& setting, auto& problems) { add_form(bitselect_form(each), setting, problems); });
    add("shuffle", "miscellaneous-vector-functions", std::bind_front(add_shuffle, 1));
    add("shuffle2", "miscellaneous-vector-functions", std::bind_front(add_shuffle, 2));
    if (!type->is_signed || type->is_floating()) continue;
    for (const std::string_view name : {"any", "all"})
      add(name, "relational-functions", std::bind_front(add_reduction, name));
  }
  family.register_in(tests);
}

}  // namespace
}  // namespace clrun::builtins
