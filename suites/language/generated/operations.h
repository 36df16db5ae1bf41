#pragma once

#include <array>
#include <span>
#include <string_view>

#include "suites/language/generated/types.h"

namespace clrun::language::generated {

// How tightly C binds each form.
enum class Binding { choice, either, both, bit_or, bit_xor, bit_and, comparison, shift, sum, product, prefix, postfix };

// An operator or a built-in function that works lane by lane on operands of one type.
struct Operation {
  enum class Takes { integers, reals, numbers };
  enum class Gives { same, truth, magnitude };
  struct Lane {
    Scalar scalar;
    Number x, y, z;
  };

  std::string_view name;
  unsigned arity;
  Binding binding;  // postfix for a function
  Takes takes;
  Number (*compute)(const Lane&);  // the exact result, which need not fit the type
  Gives gives = Gives::same;

  bool accepts(const Type& operand) const;
  Type result_type(const Type& operand) const;
};

std::span<const Operation> operations();
size_t operation_index(std::string_view name, unsigned arity);

// These throw Invalid for a result that is undefined, implementation-defined or rounded.
Number apply_to_lane(const Operation& operation, const Type& operand, const std::array<Number, 3>& lane);
Number convert_lane(Scalar from, Scalar to, Number number, bool saturate);

}  // namespace clrun::language::generated
