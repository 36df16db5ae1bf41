// Literals, swizzles and halves. Each case is an expression over a$W and b$W, and the lanes that it must give.
#include <numeric>

#include "core/util/text.h"
#include "suites/language/moves.h"

namespace clrun::language::vectors {
namespace {

// Lanes 0 to 15 are those of `a`, and 16 to 31 those of `b`.
using Lanes = std::vector<unsigned>;
constexpr unsigned first_of_b = 16;

struct Case {
  std::string setup;  // statements
  std::string expression;
  Lanes lanes;
  unsigned width;  // of the vector under test
};

using CaseMaker = std::vector<Case> (*)(const Test&, Random&);

Lanes lanes_from(unsigned first, unsigned count) {
  Lanes lanes(count);
  std::iota(lanes.begin(), lanes.end(), first);
  return lanes;
}

std::string type_of(size_t width) { return width == 1 ? "$T" : fmt::format("$T{}", width); }

// A component selection, and the lanes that it names.
struct Selection {
  std::string suffix;
  Lanes lanes;
};

Case read_through(const Selection& selection, unsigned width) {
  return {"", fmt::format("a{}{}", width, selection.suffix), selection.lanes, width};
}

Case written_through(const Selection& selection, unsigned width) {
  Lanes lanes = lanes_from(0, width);
  for (size_t i = 0; i < selection.lanes.size(); ++i) lanes[selection.lanes[i]] = first_of_b + i;
  return {fmt::format("{} v = a{}; v{} = b{}; ", type_of(width), width, selection.suffix, selection.lanes.size()), "v",
          lanes, width};
}

// `letters` names the lanes, and a `prefix` comes before them.
struct Spelling {
  std::string_view prefix;
  std::string_view letters;
};

Selection random_selection(Random& random, const Spelling& spelling, unsigned width, unsigned length, bool distinct) {
  Lanes left = lanes_from(0, width);
  Selection selection{"." + std::string(spelling.prefix)};
  while (selection.lanes.size() < length) {
    const auto chosen = left.begin() + random.below(left.size());
    selection.suffix += spelling.letters[*chosen];
    selection.lanes.push_back(*chosen);
    if (distinct) left.erase(chosen);
  }
  return selection;
}

std::vector<Case> swizzles_spelled(const Test& t, Random& random, const std::vector<Spelling>& spellings) {
  std::vector<Case> cases;
  for (const unsigned width : vector_widths) {
    for (const unsigned length : all_widths) {
      for (int round = 0; round < t.by_level(1, 1, 6); ++round) {
        const Spelling spelling = random.pick(spellings);
        if (std::max(width, length) > spelling.letters.size()) continue;
        cases.push_back(read_through(random_selection(random, spelling, width, length, false), width));
        if (length > width) continue;
        cases.push_back(written_through(random_selection(random, spelling, width, length, true), width));
      }
    }
  }
  return cases;
}

std::vector<Case> numbered_swizzles(const Test& t, Random& random) {
  return swizzles_spelled(t, random, {{"s", "0123456789abcdef"}, {"S", "0123456789ABCDEF"}, {"s", "0123456789AbCdEf"}});
}

std::vector<Case> xyzw_swizzles(const Test& t, Random& random) { return swizzles_spelled(t, random, {{"", "xyzw"}}); }
std::vector<Case> rgba_swizzles(const Test& t, Random& random) { return swizzles_spelled(t, random, {{"", "rgba"}}); }

std::vector<Selection> halves_of(const Selection& whole) {
  const size_t half = whole.lanes.size() / 2;
  const auto part = [&](std::string_view name, size_t first, size_t step) {
    Selection chosen{whole.suffix + std::string(name)};
    for (size_t i = 0; i < half; ++i) chosen.lanes.push_back(whole.lanes[first + i * step]);
    return chosen;
  };
  return {part(".lo", 0, 1), part(".hi", half, 1), part(".even", 0, 2), part(".odd", 1, 2)};
}

// Each half, and a random chain of further halves from it down to a scalar. Vectors of three have their own test.
std::vector<Case> halves(const Test& /*t*/, Random& random) {
  std::vector<Case> cases;
  for (const unsigned width : {2, 4, 8, 16}) {
    for (Selection selection : halves_of({"", lanes_from(0, width)})) {
      cases.push_back(read_through(selection, width));
      cases.push_back(written_through(selection, width));
      if (width == 2) continue;
      do {
        selection = random.pick(halves_of(selection));
      } while (selection.lanes.size() > 1 && random.below(2) == 0);
      cases.push_back(random.below(2) == 0 ? read_through(selection, width) : written_through(selection, width));
    }
  }
  return cases;
}

// Every way to write `width` as a sum of widths.
std::vector<Lanes> compositions(unsigned width) {
  std::vector<std::vector<Lanes>> of_sum(width + 1);
  of_sum[0] = {{}};
  for (unsigned sum = 1; sum <= width; ++sum) {
    for (const unsigned last : all_widths) {
      if (last > sum) break;
      for (Lanes parts : of_sum[sum - last]) {
        parts.push_back(last);
        of_sum[sum].push_back(std::move(parts));
      }
    }
  }
  return of_sum[width];
}

// Each part is the next lanes of b16, so that no two lanes of the literal are alike.
Case literal_of(const Lanes& parts, unsigned width) {
  std::vector<std::string> operands;
  size_t next = 0;
  for (const unsigned part : parts) {
    operands.push_back("b16.s" + std::string("fedcba9876543210").substr(next, part));
    next += part;
  }
  const Lanes lanes = Test::generate<unsigned>(width, [](size_t lane) { return first_of_b + 15 - lane; });
  return {"", fmt::format("({})({})", type_of(width), join(operands, ", ")), lanes, width};
}

std::vector<Case> literals(const Test& t, Random& random) {
  std::vector<Case> cases;
  for (const unsigned width : vector_widths) {
    const std::string type = type_of(width);
    const Lanes repeated(width, 0);
    cases.push_back({"", fmt::format("({})(a1)", type), repeated, width});
    cases.push_back({fmt::format("{} v = a1; ", type), "v", repeated, width});
    cases.push_back({"", fmt::format("({})a1", type), repeated, width});
    const std::vector<Lanes> all = compositions(width);
    const size_t wanted = t.by_level(4, 12, 128);
    for (size_t i = 0; i < std::min(wanted, all.size()); ++i) {
      cases.push_back(literal_of(all.size() <= wanted || i == 0 ? all[i] : random.pick(all), width));
    }
  }
  return cases;
}

void check_cases(Moves& moves, const std::vector<Case>& cases) {
  for (const Case& each : cases) {
    const std::string what = filled(each.setup + each.expression, {{"T", std::string(moves.type().name)}});
    moves.put_rows("`" + what + "`", each.width, [&](size_t item) {
      const std::vector<Bits> both = moves.input(item * 2 * Moves::row_length, 2 * Moves::row_length);
      return Test::generate<Bits>(each.lanes.size(), [&](size_t i) { return both[each.lanes[i]]; });
    });
  }
  moves.check();
}

void add_cases(Registry& tests, const std::string& name, std::string_view anchor, CaseMaker make,
               Dialect dialect = Dialect::default_1_x) {
  const auto fields = [make](const Test& t, Random random) {
    std::string statements;
    for (const Case& each : make(t, random)) {
      statements += fmt::format("  {{ {}PUT($T, {}, {}); }}\n", each.setup, each.lanes.size(), each.expression);
    }
    return Fields{{"STATEMENTS", statements}};
  };
  const auto test_for = [&](const Scalar& type) {
    KernelTest test{.name = name, .anchor = anchor, .section = "expressions", .fields = fields};
    if (dialect == Dialect::newest) test.requirements = {needs_language(3, 0)};
    test.body = [&type, make](Test& t, const Kernel& kernel) {
      const std::vector<Case> cases = make(t, t.rng());  // first, so that it draws what the source drew
      Moves moves(t, kernel, type);
      check_cases(moves, cases);
    };
    return test;
  };
  add_moves(tests, "vectors", test_for, dialect);
}

CLRUN_TESTS {
  add_cases(tests, "literals", "vector-literals", literals);
  add_cases(tests, "swizzles", "vector-components", numbered_swizzles);
  add_cases(tests, "xyzw", "vector-components", xyzw_swizzles);
  add_cases(tests, "rgba", "vector-components", rgba_swizzles, Dialect::newest);
  add_cases(tests, "halves", "vector-components", halves);
}

}  // namespace
}  // namespace clrun::language::vectors
