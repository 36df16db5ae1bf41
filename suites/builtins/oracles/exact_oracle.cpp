#include "suites/builtins/oracles/exact_oracle.h"

namespace clrun::builtins {
namespace {

class ExactOracle : public Oracle {
 public:
  ExactOracle(Signature signature, bool flushes, std::function<void(const Arrays&, ExactResults&)> reference)
      : Oracle(std::move(signature), flushes), reference_(std::move(reference)) {}

  void screen(const Arrays& operands, std::span<const Arrays> results, std::span<Grades> grades) const override {
    const Type& type = *signature().results[0].type;
    ExactResults expected;
    reference_(operands, expected);
    Lanes<Bits> got;
    for (size_t set = 0; set < results.size(); ++set) {
      type.widen(results[set][0], got);
      fill_lanes(grades[set], [&, mask = type.mask()](size_t i) {
        const double grade = ((got[i] ^ expected.values[i]) & mask) == 0 ? 0 : grade_doubtful;
        return expected.defined[i] != 0 ? grade : grade_undefined;
      });
    }
  }

  std::optional<size_t> count_if_exact(const Arrays& operands, const Arrays& results) const override {
    const Type& type = *signature().results[0].type;
    ExactResults expected;
    reference_(operands, expected);
    Lanes<Bits> got;
    type.widen(results[0], got);
    return vectorised([&, mask = type.mask()]() -> std::optional<size_t> {
      Bits differences = 0;
      size_t defined = 0;
      for (size_t i = 0; i < block_size; ++i) {
        differences |= (got[i] ^ expected.values[i]) & -expected.defined[i];
        defined += expected.defined[i];
      }
      return (differences & mask) == 0 ? std::optional(defined) : std::nullopt;
    });
  }

 private:
  Verdict decide_unflushed(const Values& operands, const Values& results) const override {
    const BlockStorage block(signature().operands);
    operands.store(signature().operands, block.arrays(), 0);
    ExactResults expected;
    reference_(block.arrays(), expected);
    if (expected.defined[0] == 0) return {Verdict::undefined};
    const Bits value = expected.values[0] & signature().results[0].type->mask();
    return {.kind = results[0] == value ? Verdict::right : Verdict::wrong, .expected = value};
  }

  std::function<void(const Arrays&, ExactResults&)> reference_;
};

class LanesOracle : public Oracle {
 public:
  LanesOracle(Signature signature, std::function<Values(const Values&)> reference)
      : Oracle(std::move(signature), false), reference_(std::move(reference)) {}

 private:
  Verdict decide_unflushed(const Values& operands, const Values& results) const override {
    const Values expected = reference_(operands);
    for (size_t i = 0; i < expected.size(); ++i) {
      if (results[i] != expected[i]) return {Verdict::wrong, i, expected[i]};
    }
    return {.expected = expected[0]};
  }

  std::function<Values(const Values&)> reference_;
};

}  // namespace

std::shared_ptr<const Oracle> exact_oracle(Signature signature, bool flushes_operands,
                                           std::function<void(const Arrays&, ExactResults&)> reference) {
  return std::make_shared<ExactOracle>(std::move(signature), flushes_operands, std::move(reference));
}

std::shared_ptr<const Oracle> integer_oracle(const Signature& signature, IntegerReference reference) {
  return exact_oracle(
      signature, false, [columns = signature.operands, reference](const Arrays& arrays, ExactResults& out) {
        std::array<Lanes<Bits>, most_operands> operands;
        std::array<bool, most_operands> is_signed{};
        const size_t count = columns.size();
        for (size_t i = 0; i < count; ++i) {
          columns[i].type->widen(arrays[i], operands[i]);
          is_signed[i] = columns[i].type->is_signed && !columns[i].type->is_floating();
        }
        for (size_t i = 0; i < block_size; ++i) {
          const auto number = [&](size_t operand) -> Wide {
            if (operand >= count) return 0;
            return is_signed[operand] ? Wide{static_cast<int64_t>(operands[operand][i])} : Wide{operands[operand][i]};
          };
          const Wide result = reference({number(0), number(1), number(2), number(3), *columns[0].type});
          out.values[i] = static_cast<Bits>(result);
          out.defined[i] = result != no_result ? 1 : 0;
        }
      });
}

std::shared_ptr<const Oracle> lanes_oracle(Signature signature, std::function<Values(const Values&)> reference) {
  return std::make_shared<LanesOracle>(std::move(signature), std::move(reference));
}

}  // namespace clrun::builtins
