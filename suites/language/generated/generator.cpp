#include "suites/language/generated/generator.h"

#include "suites/language/generated/memory.h"
#include "suites/language/generated/recipes.h"
#include "suites/language/generated/repair.h"

namespace clrun::language::generated {
namespace {

// What an output holds until it is written. Every type can hold it.
constexpr Number unwritten = 77;

// Sizes below, at and above the widths of vector units and warps, and some that are no multiple of any.
Launch random_launch(Draft& draft) {
  using Size = std::array<unsigned, 3>;
  const Size size =
      draft.chance(75)
          ? Size{draft.one_of({2U, 4U, 5U, 8U, 8U, 13U, 16U, 16U, 32U, 32U, 48U, 64U, 64U, 70U, 128U}), 1, 1}
          : draft.one_of<Size>({{4, 4, 1}, {8, 2, 1}, {3, 5, 1}, {16, 4, 1}, {1, 8, 1}, {2, 2, 2}, {4, 3, 2}});
  return {size, draft.between(1, size[0] > 32 ? 2 : 3), draft.chance(15)};
}

Expr place_in_group(const Launch& launch) {
  Expr place = work_item(Query::local_id, launch.dimensions() - 1);
  for (unsigned dimension = launch.dimensions() - 1; dimension-- > 0;) {
    place = operate("+", {operate("*", place, launch.local[dimension]), work_item(Query::local_id, dimension)});
  }
  return place;
}

void add_landmarks(Draft& draft) {
  const Launch& launch = draft.program.launch;
  const unsigned items = launch.group_items();
  const bool is_wide = !draft.theme.optional_types().empty() && draft.chance(30);
  const Type type{is_wide ? Scalar::u64 : draft.one_of({Scalar::i32, Scalar::u32})};
  const auto argument = [&](std::string_view stem, unsigned value) {
    Expr name = draft.new_variable({stem, type, Storage::argument, {value}});
    draft.frame.symbols.push_back({.name = name, .uniform = true, .bound = value + 1});
    return name;
  };
  Landmarks& at = draft.frame.landmarks;
  Block& body = draft.program.body;
  at.me = draft.declare(body, "me", cast_to(type.scalar, place_in_group(launch)), {.bound = items});
  const Expr group_start = cast_to(type.scalar, operate("*", work_item(Query::group_id), items));
  const Expr in_launch =
      launch.dimensions() == 1 ? cast_to(type.scalar, work_item(Query::global_id)) : operate("+", {group_start, at.me});
  at.gid = draft.declare(body, "gid", in_launch, {.bound = launch.items()});
  at.count = argument("count", items);
  at.active = argument("active", draft.between(1, items - 1));
  at.rounds = argument("rounds", draft.between(1, 4));
}

// The elements of a buffer have no padding.
Type buffer_type(const Type& element, unsigned length) {
  return {element.scalar, element.width == 3 ? 4 : element.width, {}, length};
}

Expr add_read_only(Draft& draft, std::string_view stem, const Type& type, Storage storage) {
  Expr name = draft.new_variable({stem, type, storage, random_numbers(draft, type), draft.chance(30)});
  draft.frame.symbols.push_back({.name = name, .uniform = true, .reach = type.length});
  return name;
}

Expr add_output(Draft& draft, std::string_view stem, const Type& element, bool restricted) {
  const Type type = buffer_type(element, draft.program.launch.items());
  const Value contents(type.length * type.width, literal(element, unwritten).number);
  return draft.new_variable({stem, type, Storage::output, contents, restricted});
}

// Each result starts from an input and ends in an output.
void add_results(Draft& draft) {
  Frame& frame = draft.frame;
  const Expr& gid = frame.landmarks.gid;
  Type type;
  Expr input;
  for (unsigned left = draft.between(2, 3); left > 0; --left) {
    if (frame.results.empty() || draft.chance(60)) {
      type = random_type(draft);
      input = add_read_only(draft, "in", buffer_type(type, draft.program.launch.items()), Storage::input);
    }
    const Expr start = frame.results.empty() || draft.chance(50) ? converted(draft, element_of(input, gid), type)
                                                                 : random_leaf(draft, type, Spread::varying);
    const Expr result = frame.results.emplace_back(draft.declare(draft.program.body, "sum", start));
    const Expr slot = element_of(add_output(draft, "out", type, draft.chance(30)), gid);
    frame.leaving.push_back(assign(slot, converted(draft, result, slot.type)));
  }
  frame.leaving.push_back({Kind::return_from});
}

void add_shared_memory(Draft& draft) {
  Block& body = draft.program.body;
  const Expr me = draft.frame.landmarks.me;
  const unsigned items = draft.group_items();
  std::vector<Symbol> shared;
  Type element = draft.frame.results[0].type;
  for (unsigned left = draft.between(1, 2); left > 0; --left) {
    if (draft.chance(40))
      element = draft.chance(5 * draft.theme.mix.aggregates) ? random_record(draft) : random_type(draft);
    const Expr first = element.record ? declare_aggregate(draft, body, element) : random_expression(draft, element);
    const Storage storage = !element.record && draft.chance(30) ? Storage::local_argument : Storage::local;
    const Expr tile = draft.new_variable({"tile", element.array(items), storage});
    shared.push_back({.name = tile, .assignable = true, .shared = true, .reach = items});
    body.push_back(assign(element_of(tile, me), first));
  }
  if (draft.chance(35)) {
    shared.push_back({.name = draft.new_variable({"flag", uint_type, Storage::local}), .shared = true});
    body.push_back(only_if(operate("==", me, 0), {assign(shared.back().name, literal(uint_type, 0))}));
  }
  draft.frame.symbols.insert(draft.frame.symbols.end(), shared.begin(), shared.end());
  if (draft.chance(20)) {
    const Expr start = operate("*", work_item(Query::group_id), items);
    const Expr part = address_of(element_of(add_output(draft, "scratch", uint_type, false), start), draft.program);
    draft.declare(body, "part", part, {.assignable = true, .shared = true, .reach = items});
    draft.fences |= global_fence;
  }
}

Program first_draft(const Theme& theme, Random& random) {
  Draft draft{theme, random};
  Block& body = draft.program.body;
  draft.program.launch = random_launch(draft);
  choose_weights(draft);
  add_landmarks(draft);
  if (draft.chance(20)) {
    const Scalar scalar = random.pick(theme.scalars);
    add_read_only(draft, "table", Type{scalar}.array(draft.between(3, 8)), Storage::table);
  }
  add_results(draft);
  const size_t first_symbol = draft.frame.symbols.size();
  const bool shares = theme.mix.sharing > 0;
  if (shares) add_shared_memory(draft);

  draft.statements_left = draft.between(10, 20);
  draft.flow = {.together = shares, .may_return = !shares};
  while (draft.statements_left > 0) add_statement(draft, body);
  close_scope(draft, body, first_symbol);
  // Items may return early only after the last barrier.
  if (shares && draft.chance(50)) {
    draft.statements_left = 3;
    const Block ending = random_block(draft, {.may_return = true}, 2);
    body.insert(body.end(), ending.begin(), ending.end());
  }
  body.insert(body.end(), draft.frame.leaving.begin(), draft.frame.leaving.end() - 1);
  return std::move(draft.program);
}

// A full-profile device has 32 KB or more. This leaves room for eight bytes a scalar, and as much padding.
bool fits_local_memory(const Program& program) {
  constexpr size_t most_scalars = 2048;
  size_t scalars = 0;
  for (const Variable& variable : program.variables) {
    if (space_of(variable.storage) == Space::local) scalars += cells_in(variable.type, program);
  }
  return scalars <= most_scalars;
}

}  // namespace

Program generate(const Theme& theme, uint64_t seed) {
  Random random(seed);
  while (true) {
    Program program = first_draft(theme, random);
    if (fits_local_memory(program) && repair(program, random)) return program;
  }
}

}  // namespace clrun::language::generated
