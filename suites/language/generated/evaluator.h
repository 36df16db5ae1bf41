#pragma once

#include "suites/language/generated/memory.h"

namespace clrun::language::generated {

// Works out expressions, other than calls, as one work-item sees them. Throws Invalid.
class Evaluator {
 public:
  Evaluator(const Program& program, Memory& memory, unsigned group, unsigned item)
      : program_(program), memory_(memory), group_(group), item_(item) {}

  Value value_of(const Expr& expr) const;
  Number scalar_of(const Expr& expr) const { return value_of(expr)[0]; }
  Address locate(const Expr& place) const;
  void store(const Expr& place, const Value& value) const;

 private:
  Value compute(const Expr& expr) const;
  Address locate_element(const Expr& place) const;
  Value operation(const Expr& expr) const;
  Value conversion(const Expr& expr) const;
  Value choice(const Expr& expr) const;
  Value parts(const Expr& list) const;
  Number answer(Query query, size_t dimension) const;

  const Program& program_;
  Memory& memory_;
  unsigned group_;
  unsigned item_;
};

}  // namespace clrun::language::generated
