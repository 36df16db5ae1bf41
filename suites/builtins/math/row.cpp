#include "suites/builtins/math/row.h"

#include <cmath>

namespace clrun::builtins {
namespace {

Limit limit_for(const Limits& limits, const Type& type, bool embedded) {
  if (&type == &double_type) return limits.twofold;
  if (&type == &half_type) return embedded ? limits.embedded_half : limits.half;
  return embedded ? limits.embedded_single : limits.single;
}

std::vector<Column> columns_of(std::string_view letters, const Type& type) {
  std::vector<Column> columns;
  for (const char letter : letters) columns.push_back({letter == 'f' ? &type : &int_type});
  return columns;
}

}  // namespace

bool usual_edges(const Args<Real>& args, Real exact) {
  return exact == 0 || args.x == 0 || args.y == 0 || std::isinf(args.x) || std::isinf(args.y);
}

Form form_of(const RealRow& row, const Type& type, const Claims& claims, const Waivers& waivers) {
  const Particulars& particulars = row.particulars;
  const size_t colon = row.signature.find(':');
  const Signature signature{columns_of(row.signature.substr(colon + 1), type),
                            columns_of(row.signature.substr(0, colon), type)};
  Arithmetic arithmetic = claims.arithmetic(type);
  arithmetic.flushes |= waivers.flushes;
  arithmetic.finite_only |= waivers.finite_only;
  if (!particulars.follows_rounding_mode) arithmetic.rounding = Rounding::nearest;

  RealRules rules{.references = {row.reference, particulars.second != nullptr ? *particulars.second : Reference{}},
                  .limit = limit_for(row.limits, type, claims.embedded),
                  .limit_rule = particulars.limit_rule,
                  .edge_rule = particulars.edge_rule,
                  .arithmetic = arithmetic,
                  .flushes_operands = arithmetic.flushes,
                  .either_zero = particulars.either_zero || (claims.embedded && particulars.follows_rounding_mode),
                  .alternatives = particulars.alternatives,
                  .second_modulus = particulars.second_modulus};
  // The fast references round to nearest on the way.
  if (arithmetic.rounding != Rounding::nearest) rules.references[0].fast = nullptr;
  if (std::isinf(rules.limit.ulps)) rules.alternatives = {};

  return {.expression = particulars.expression.empty() ? function_call(row.name, signature.operands.size(), colon > 1)
                                                       : std::string(particulars.expression),
          .oracle = std::make_shared<RealOracle>(signature, rules),
          .shaping = {row.harden, particulars.confine},
          .samples = {.quick = 4 * block_size, .standard = 1 << 20},
          .scalar_form = particulars.scalar_form,
          .options = waivers.options};
}

}  // namespace clrun::builtins
