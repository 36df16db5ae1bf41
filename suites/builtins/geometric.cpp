// builtins/geometric
#include <cfloat>
#include <cmath>

#include "suites/builtins/engine/suite.h"
#include "suites/builtins/oracles/tolerance.h"

namespace clrun::builtins {
namespace {

using Vector = std::array<Real, 4>;  // lanes past the width are zero
using Expectations = std::array<Expected, 4>;

// One case. A Real neither overflows nor underflows on these, and its rounding is under 1/256 ULP of a double.
struct Geometry {
  Vector p{};
  Vector q{};
  unsigned width;
  const Type& type;
  bool flushes;
  double ulps;  // the row's limit

  Real largest_magnitude() const {
    Real largest = 0;
    for (size_t i = 0; i < width; ++i) largest = std::max({largest, std::fabs(p[i]), std::fabs(q[i])});
    return largest;
  }

  bool is_finite() const {
    const auto finite = [](Real value) { return std::isfinite(value); };
    return std::ranges::all_of(p, finite) && std::ranges::all_of(q, finite);
  }

  // What one operation may lose to underflow.
  double underflow() const { return flushes ? type.smallest_normal() : type.to_double(1); }
};

Real inner_product(const Vector& p, const Vector& q) { return p[0] * q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3]; }

Vector difference_of(const Geometry& in) {
  return {in.p[0] - in.q[0], in.p[1] - in.q[1], in.p[2] - in.q[2], in.p[3] - in.q[3]};
}

// The limit of a sum of products. The specification names FLT_EPSILON for double too.
Limit products_limit(const Geometry& in, unsigned operations) {
  const Real square = in.largest_magnitude() * in.largest_magnitude();
  if (!in.is_finite() || square * in.width > in.type.largest()) return undefined_result;
  if (std::isinf(in.ulps)) return unlimited;
  const double epsilon = std::max<double>(in.type.epsilon(), FLT_EPSILON);
  return {.absolute = operations * std::max<double>(square * epsilon, in.underflow())};
}

Expectations expect_dot(const Geometry& in) {
  return {{{inner_product(in.p, in.q), products_limit(in, 2 * in.width - 1)}}};
}

Expectations expect_cross(const Geometry& in) {
  const Limit limit = products_limit(in, 3);
  const auto component = [&](size_t i, size_t j) { return Expected{in.p[i] * in.q[j] - in.p[j] * in.q[i], limit}; };
  return {component(1, 2), component(2, 0), component(0, 1), {.exact = 0, .either_zero = true}};
}

// Also length, for which q is zero.
Expectations expect_distance(const Geometry& in) {
  const Vector difference = difference_of(in);
  const Limit limit{in.ulps, in.flushes ? in.width * in.underflow() : 0};
  return {{{std::sqrt(inner_product(difference, difference)), in.is_finite() ? limit : undefined_result}}};
}

Expectations expect_normalize(const Geometry& in) {
  const bool has_infinity = std::ranges::any_of(in.p, [](Real value) { return std::isinf(value); });
  Vector vector = in.p;
  for (Real& value : vector) {
    if (has_infinity) value = std::isinf(value) ? std::copysign(1, value) : 0 * value;
  }
  const Real length = std::sqrt(inner_product(vector, vector));
  Expectations expected{};
  for (size_t i = 0; i < in.width; ++i) {
    expected[i] = {
        .exact = length == 0 ? vector[i] : vector[i] / length, .limit = {in.ulps}, .prescribed = !(length > 0)};
  }
  return expected;
}

// The fast_ functions square their operands in float, and are only defined where that works.
template <Expectations (*expect)(const Geometry&)>
Expectations if_squares_fit(const Geometry& in) {
  const Vector difference = difference_of(in);
  const Real sum = inner_product(difference, difference);
  const auto vanishes = [&](Real value) { return in.flushes && value != 0 && value * value < FLT_MIN; };
  const bool fits =
      sum >= FLT_MIN && sum <= FLT_MAX * (1 - 8 * FLT_EPSILON) && std::ranges::none_of(difference, vanishes);
  Expectations expected = expect(in);
  for (Expected& each : expected) {
    each.limit.defined &= fits || sum == 0;
    each.prescribed = false;
  }
  return expected;
}

// A limit of base + per_lane * width ULP.
struct Growth {
  double base = 0;
  double per_lane = 0;
};

struct GeometricRow {
  std::string_view name;
  size_t operands;
  bool gives_vector;
  Expectations (*expect)(const Geometry&);
  std::array<Growth, floating_types.size()> limits{};  // half, float, double
  unsigned least_width = 1;
};

constexpr GeometricRow geometric_rows[] = {
    {"dot", 2, false, expect_dot},
    {"cross", 2, true, expect_cross, {}, 3},
    {"length", 1, false, expect_distance, {{{0.25, 0.5}, {2.75, 0.5}, {5.5, 1}}}},
    {"distance", 2, false, expect_distance, {{{0, 2}, {2.5, 2}, {5.5, 2}}}},
    {"normalize", 1, true, expect_normalize, {{{1, 1}, {2, 1}, {4.5, 1}}}},
    {"fast_length", 1, false, if_squares_fit<expect_distance>, {{{}, {8191.5, 1}}}},
    {"fast_distance", 2, false, if_squares_fit<expect_distance>, {{{}, {8191.5, 2}}}},
    {"fast_normalize", 1, true, if_squares_fit<expect_normalize>, {{{}, {8192, 1}}}},
};

class GeometricOracle : public Oracle {
 public:
  GeometricOracle(const GeometricRow& row, const Type& type, unsigned width, const Claims& claims)
      : Oracle({std::vector<Column>(row.operands, {&type, width}), {{&type, row.gives_vector ? width : 1}}},
               claims.arithmetic(type).flushes),
        row_(row),
        arithmetic_(claims.arithmetic(type)) {
    const Growth growth = row.limits[type.bits / 32];
    ulps_ = growth.base + growth.per_lane * width;
    if (&type == &double_type) {
      ulps_ += 1.0 / 256;
    } else if (claims.embedded) {
      ulps_ = infinity;
    }
  }

  std::optional<double> grade_uncertainty() const override { return 0; }

 private:
  Verdict decide_unflushed(const Values& operands, const Values& results) const override {
    const auto [type, width] = signature().operands[0];
    Geometry in{.width = width, .type = *type, .flushes = arithmetic_.flushes, .ulps = ulps_};
    for (size_t i = 0; i < operands.size(); ++i) (i < width ? in.p[i] : in.q[i - width]) = type->real(operands[i]);
    if (arithmetic_.finite_only && !in.is_finite()) return {Verdict::undefined};
    Expectations expected = row_.expect(in);
    Verdict gravest{Verdict::undefined};
    for (size_t i = 0; i < results.size(); ++i) {
      expected[i].flushes = arithmetic_.flushes;
      Verdict verdict = judge_value(*type, results[i], expected[i]);
      verdict.value = i;
      gravest = graver(gravest, verdict);
    }
    return gravest;
  }

  const GeometricRow& row_;
  Arithmetic arithmetic_;
  double ulps_;
};

// Components of one size, so that each counts, anywhere in the range; and at times two vectors that nearly cancel.
void like_components(const Draft& draft) {
  const Type& type = draft.type;
  const int reach = draft.random.below(2) == 0 ? type.max_exponent / 2 - 2 : type.max_exponent;
  const int exponent = draft.random.between(-reach - 4, reach);
  const size_t width = draft.signature.operands[0].lanes;
  const bool cancels = draft.random.below(4) == 0;
  for (size_t i = 0; i < draft.values.size(); ++i) {
    draft.set(i, std::ldexp(draft.random.between(-2.0, 2.0), exponent));
    if (!cancels || i < width) continue;
    draft.values[i] = draft.values[i - width];
    draft.nudge(i, 8);
  }
}

CLRUN_TESTS {
  Family family("geometric", 8, 0.1);
  for (const Type* type : floating_types) {
    for (const GeometricRow& row : geometric_rows) {
      if (row.name.starts_with("fast_") && type != &float_type) continue;
      family.add({row.name, *type, "geometric-functions"}, [&row, type](Setting& setting, auto& problems) {
        for (unsigned width = row.least_width; width <= 4; ++width) {
          const Form form{.expression = function_call(row.name, row.operands),
                          .oracle = std::make_shared<GeometricOracle>(row, *type, width, setting.claims),
                          .shaping = {like_components},
                          .samples = {.standard = 1 << 14, .full = (1U << 28) / (5 - row.least_width)},
                          .takes_literals = width == 3};
          add_vector_form(form, width, setting, problems);
        }
      });
    }
  }
  family.register_in(tests);
}

}  // namespace
}  // namespace clrun::builtins
