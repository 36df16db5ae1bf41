#pragma once

#include "suites/builtins/engine/suite.h"
#include "suites/builtins/oracles/exact_oracle.h"

namespace clrun::builtins::integer {

using In = const Integers&;

inline Bits bits_of(Wide value, const Type& type) { return static_cast<Bits>(value) & type.mask(); }
inline Wide operand(const Draft& draft, size_t index) { return draft.type.integer(draft.values[index]); }

// Only the product of two ulongs can overflow a Wide, and its low 128 bits are right all the same.
inline Wide product(In in) {
  return static_cast<Wide>(static_cast<__uint128_t>(in.x) * static_cast<__uint128_t>(in.y));
}

struct IntegerParticulars {
  Shaping shaping;
  unsigned scalar_form = 0;
  bool only_scalar_form = false;
  bool assigns = false;  // to its operand, which so cannot be a literal
  bool only_32_bits = false;
  bool newest_language = false;
  Requirement requirement;
};

struct IntegerRow {
  std::string name;
  std::string expression;

  // A letter for the result, a colon, and one for each operand: `t` is the test's type, `s` and `u` the signed and the
  // unsigned type of its size, `w` the type of twice its size, and `n` is uint.
  std::string_view signature;

  IntegerReference reference;
  IntegerParticulars particulars;
};

bool is_quick_type(const Type& type);

// A test for each row and type. The rows must outlive the tests.
void add_rows(Family& family, std::span<const IntegerRow> rows, std::string_view anchor, bool is_quick = true);

}  // namespace clrun::builtins::integer
