#include "suites/language/generated/interpreter.h"

#include <bitset>
#include <utility>

#include "suites/language/generated/evaluator.h"
#include "suites/language/generated/invalid.h"

namespace clrun::language::generated {
namespace {

// Statements, counted for each item. It keeps launches short on a simulator too.
constexpr size_t most_steps = 100'000;

using Items = std::bitset<most_group_items>;

// Runs the items of a group in lockstep, each statement for all the items that reach it. Without races any order gives
// the same result, and in this one a barrier is valid just when no item is missing.
class GroupRun {
 public:
  GroupRun(const Program& program, Memory& memory, unsigned group, size_t& steps)
      : program_(program), memory_(memory), group_(group), steps_(steps) {
    for (unsigned item = 0; item < program.launch.group_items(); ++item) everyone_.set(item);
  }

  void run() {
    memory_.start_group(group_);
    run_block(program_.body, everyone_);
  }

 private:
  Evaluator view_of(unsigned item) const { return {program_, memory_, group_, item}; }

  void for_each(const Items& items, const std::function<void(unsigned)>& work) const {
    for (unsigned item = 0; item < program_.launch.group_items(); ++item) {
      if (items[item]) work(item);
    }
  }

  Items where(const Expr& condition, const Items& items) const {
    Items holding;
    for_each(items, [&](unsigned item) { holding[item] = view_of(item).scalar_of(condition) != 0; });
    return holding;
  }

  void store(const Expr& place, const Expr& value, const Items& items) const {
    for_each(items, [&](unsigned item) { view_of(item).store(place, view_of(item).value_of(value)); });
  }

  void forget(const Expr& variable, const Items& items) const {
    for_each(items, [&](unsigned item) { memory_.forget(variable.subject, item); });
  }

  void count_steps(const Items& items) const {
    steps_ += items.count();
    if (steps_ > most_steps) throw Invalid("it runs for too long", Problem::too_long);
  }

  // Each of these gives the items that go on to the next statement.

  Items run_block(const Block& block, const Items& entering) {
    Items items = entering;
    for (const Stmt& statement : block) {
      if (items.none()) break;
      try {
        count_steps(items);
        items = run_statement(statement, items);
      } catch (Invalid& invalid) {
        if (invalid.statement == nullptr) invalid.statement = &statement;
        if (invalid.begun_by_all == nullptr && items == everyone_) invalid.begun_by_all = &statement;
        throw;
      }
    }
    for (const Stmt& statement : block) {
      if (statement.kind == Kind::declare) forget(statement.exprs[0], entering);
    }
    return items;
  }

  Items run_statement(const Stmt& statement, const Items& items) {
    const std::vector<Expr>& exprs = statement.exprs;
    switch (statement.kind) {
      case Kind::declare:
      case Kind::assign:
        if (exprs.back().op == Op::call) {
          run_call(exprs[1], &exprs[0], items);
        } else if (exprs.size() > 1) {
          store(exprs[0], exprs[1], items);
        }
        return items;
      case Kind::atomic:
        for_each(items, [&](unsigned item) {
          const Evaluator view = view_of(item);
          const Number operand = view.scalar_of(exprs[1]);
          memory_.update_atomically(view.locate(exprs[0]), statement.subject, operand, item);
        });
        return items;
      case Kind::call: run_call(exprs[0], nullptr, items); return items;
      case Kind::barrier:
        if (items != everyone_) throw Invalid("some items miss a barrier", Problem::divergent_barrier);
        memory_.pass_barrier(statement.subject);
        return items;
      case Kind::branch: {
        const Items taken = where(exprs[0], items);
        const Items after_then = run_block(statement.blocks[0], taken);
        return after_then | run_block(statement.blocks[1], items & ~taken);
      }
      case Kind::for_loop:
      case Kind::while_loop:
      case Kind::do_loop: return run_loop(statement, items);
      case Kind::switch_on: return run_switch(statement, items);
      case Kind::break_out: breaking_ |= items; break;
      case Kind::continue_loop: continuing_ |= items; break;
      case Kind::return_from:
        if (!exprs.empty()) for_each(items, [&](unsigned item) { returned_[item] = view_of(item).value_of(exprs[0]); });
        break;
    }
    return {};
  }

  Items run_loop(const Stmt& loop, Items items) {
    const bool counts = loop.kind == Kind::for_loop;
    const Expr& condition = loop.exprs[counts ? 2 : 0];
    const Items outer_breaking = std::exchange(breaking_, {});
    const Items outer_continuing = std::exchange(continuing_, {});
    if (counts) store(loop.exprs[0], loop.exprs[1], items);
    for (bool tests = loop.kind != Kind::do_loop; items.any(); tests = true) {
      count_steps(items);
      const Items staying = tests ? where(condition, items) : items;
      breaking_ |= items & ~staying;
      items = run_block(loop.blocks[0], staying);
      items |= std::exchange(continuing_, {});
      if (counts) store(loop.exprs[0], loop.exprs[3], items);
    }
    continuing_ = outer_continuing;
    return std::exchange(breaking_, outer_breaking);
  }

  Items run_switch(const Stmt& statement, const Items& items) {
    const size_t by_default = statement.blocks.size() - 1;
    std::vector<Items> entering(statement.blocks.size());
    for_each(items, [&](unsigned item) {
      const Number selector = view_of(item).scalar_of(statement.exprs[0]);
      entering[selector >= 0 && selector < by_default ? static_cast<size_t>(selector) : by_default].set(item);
    });
    const Items outer_breaking = std::exchange(breaking_, {});
    Items falling;
    for (size_t i = 0; i < entering.size(); ++i) falling = run_block(statement.blocks[i], falling | entering[i]);
    return falling | std::exchange(breaking_, outer_breaking);
  }

  void run_call(const Expr& call, const Expr* target, const Items& items) {
    const Function& function = program_.functions[call.subject];
    for (size_t i = 0; i < call.operands.size(); ++i) {
      store({Op::variable, call.operands[i].type, {}, function.parameters[i]}, call.operands[i], items);
    }
    run_block(function.body, items);
    if (target != nullptr) for_each(items, [&](unsigned item) { view_of(item).store(*target, returned_[item]); });
  }

  const Program& program_;
  Memory& memory_;
  unsigned group_;
  size_t& steps_;
  Items everyone_;
  Items breaking_;    // out of the innermost loop or switch
  Items continuing_;  // with the innermost loop
  std::array<Value, most_group_items> returned_;
};

}  // namespace

Buffers interpret(const Program& program) {
  Memory memory(program);
  size_t steps = 0;
  for (unsigned group = 0; group < program.launch.groups; ++group) GroupRun(program, memory, group, steps).run();
  Buffers buffers;
  for (size_t i = 0; i < program.variables.size(); ++i) {
    if (space_of(program.variables[i].storage) == Space::global) buffers[i] = memory.contents(i);
  }
  return buffers;
}

}  // namespace clrun::language::generated
