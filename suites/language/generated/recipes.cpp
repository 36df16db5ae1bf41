#include "suites/language/generated/recipes.h"

#include <numeric>
#include <utility>

namespace clrun::language::generated {
namespace {

const std::vector<Recipe>& all_recipes() {
  static const std::vector<Recipe> all = [] {
    std::vector<Recipe> joined;
    for (const auto some : {data_recipes(), control_recipes(), call_recipes(), sharing_recipes()}) {
      joined.insert(joined.end(), some.begin(), some.end());
    }
    return joined;
  }();
  return all;
}

const Recipe& pick_recipe(Draft& draft) {
  uint64_t ticket = draft.random.below(std::accumulate(draft.weights.begin(), draft.weights.end(), uint64_t{0}));
  size_t i = 0;
  for (; ticket >= draft.weights[i]; ++i) ticket -= draft.weights[i];
  return all_recipes()[i];
}

}  // namespace

void choose_weights(Draft& draft) {
  for (const Recipe& recipe : all_recipes()) {
    // The first recipe fits anywhere, so it is never left out.
    const unsigned favour = draft.weights.empty() ? 1 : draft.one_of({0U, 1U, 1U, 1U, 3U});
    draft.weights.push_back(draft.theme.mix.*recipe.family * recipe.share * favour);
  }
}

void add_statement(Draft& draft, Block& block) {
  --draft.statements_left;
  while (!pick_recipe(draft).add(draft, block)) {
  }
}

void close_scope(Draft& draft, Block& block, size_t first) {
  std::vector<Symbol>& symbols = draft.frame.symbols;
  for (size_t i = first; i < symbols.size(); ++i) {
    if (!symbols[i].unread || symbols[i].bound > 0) continue;
    const Expr value = random_part(draft, random_element(draft, symbols[i], Spread::varying), Spread::varying);
    const Expr result = draft.random.pick(draft.frame.results);
    block.push_back(accumulate(draft, result, value));
  }
  symbols.resize(first);
}

Block random_block(Draft& draft, const Flow& flow, unsigned most) {
  const Flow outer = std::exchange(draft.flow, flow);
  const size_t first_symbol = draft.frame.symbols.size();
  Block block;
  for (unsigned left = draft.between(1, most); left > 0 && (block.empty() || draft.statements_left > 0); --left) {
    add_statement(draft, block);
  }
  close_scope(draft, block, first_symbol);
  draft.flow = outer;
  return block;
}

Flow nested(const Flow& outer, bool together) { return {together, outer.may_return, outer.loop, outer.depth + 1}; }

}  // namespace clrun::language::generated
