#include <gtest/gtest.h>

#include "suites/language/generated/interpreter.h"
#include "suites/language/generated/invalid.h"
#include "suites/language/generated/operations.h"
#include "suites/language/generated/printer.h"
#include "suites/language/generated/validity.h"

namespace clrun::language::generated {
namespace {

Number lane_result(std::string_view name, Scalar scalar, const std::vector<Number>& operands, unsigned width = 1) {
  std::array<Number, 3> lane{};
  std::copy(operands.begin(), operands.end(), lane.begin());
  return apply_to_lane(operations()[operation_index(name, operands.size())], {scalar, width}, lane);
}

TEST(GeneratedOperations, FollowTheSpecificationAtTheEdges) {
  using enum Scalar;
  EXPECT_TRUE(lane_result("*", u64, {UINT64_MAX, UINT64_MAX}) == 1);
  EXPECT_TRUE(lane_result("mul_hi", u64, {UINT64_MAX, UINT64_MAX}) == UINT64_MAX - 1);
  EXPECT_TRUE(lane_result("mad_sat", u64, {UINT64_MAX, 2, 0}) == UINT64_MAX);
  EXPECT_TRUE(lane_result("mad_sat", i64, {1, -1, 0}) == -1);
  EXPECT_TRUE(lane_result("<<", u32, {3, 33}) == 6);
  EXPECT_TRUE(lane_result(">>", i32, {-7, 1}) == -4);
  EXPECT_TRUE(lane_result("%", i32, {-7, 2}) == -1);
  EXPECT_TRUE(lane_result("rotate", i8, {-127, 1}) == 3);
  EXPECT_TRUE(lane_result("<", i32, {1, 2}) == 1);
  EXPECT_TRUE(lane_result("<", i32, {1, 2}, 4) == -1);
}

TEST(GeneratedOperations, RefuseWhatIsUndefinedOrRounded) {
  using enum Scalar;
  const Number above_float_digits = fixed_point_one << 24;
  EXPECT_THROW(lane_result("+", i32, {INT32_MAX, 1}), Invalid);
  EXPECT_THROW(lane_result("%", i32, {INT32_MIN, -1}), Invalid);
  EXPECT_THROW(lane_result("/", u32, {1, 0}), Invalid);
  EXPECT_THROW(lane_result("abs", i8, {INT8_MIN}), Invalid);
  EXPECT_THROW(lane_result("clamp", i32, {0, 2, 1}), Invalid);
  EXPECT_THROW(lane_result("+", f32, {above_float_digits, fixed_point_one}), Invalid);
  EXPECT_NO_THROW(lane_result("+", f64, {above_float_digits, fixed_point_one}));
  EXPECT_THROW(convert_lane(u32, i8, 128, false), Invalid);
  EXPECT_THROW(convert_lane(f32, u32, -fixed_point_one, false), Invalid);
}

// One group of four items, with an output, a local array and a private variable.
class GeneratedInterpreter : public testing::Test {
 public:
  Expr add(const Variable& variable) {
    program.variables.push_back(variable);
    return {Op::variable, variable.type, {}, program.variables.size() - 1};
  }

  std::string objection(Block body) {
    program.body = std::move(body);
    try {
      interpret(program);
      return "none";
    } catch (const Invalid& invalid) {
      return invalid.what();
    }
  }

  Program program{.launch = {{4, 1, 1}}};
  Expr out = add({"out", uint_type.array(4), Storage::output, Value(4)});
  Expr tile = add({"tile", uint_type.array(4), Storage::local});
  Expr counter = add({"i", uint_type});
  Expr me = work_item(Query::local_id);
  Expr zero = literal(uint_type, 0);
  Stmt wait = barrier(local_fence);
  Stmt publish = assign(element_of(tile, me), me);
  Stmt fetch = assign(element_of(out, me), element_of(tile, operate("^", me, 1)));
};

TEST_F(GeneratedInterpreter, RunsAndPrintsAnExchange) {
  program.body = {publish, wait, only_if(operate("<", me, 3), {fetch})};
  EXPECT_TRUE(interpret(program).at(out.subject) == (Value{1, 0, 3}));
  EXPECT_EQ(print(program, "k").source, R"(kernel void k(global uint *out) {
  local uint tile[4];
  tile[get_local_id(0)] = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((uint)get_local_id(0) < 3u) out[get_local_id(0)] = tile[(uint)get_local_id(0) ^ 1u];
}
)");
}

TEST_F(GeneratedInterpreter, FindsRaces) {
  EXPECT_EQ(objection({publish, fetch}), "two items race");
  EXPECT_EQ(objection({publish, barrier(global_fence), fetch}), "two items race");
  EXPECT_EQ(objection({publish, wait, fetch, publish}), "two items race");
  EXPECT_EQ(objection({assign(element_of(out, zero), zero)}), "two items race");
  program.launch.groups = 2;
  EXPECT_EQ(objection({publish, wait, fetch, barrier(global_fence)}), "two groups race");
}

TEST_F(GeneratedInterpreter, AllowsOnlyAtomicsThatCommute) {
  const auto atomic = [&](size_t kind) { return Stmt{Kind::atomic, {element_of(out, zero), me}, {}, kind}; };
  EXPECT_EQ(objection({atomic(0), atomic(0)}), "none");
  EXPECT_TRUE(interpret(program).at(out.subject) == Value{12});
  EXPECT_EQ(objection({atomic(0), atomic(1)}), "two items race");
}

TEST_F(GeneratedInterpreter, FindsBarriersThatSomeItemsMiss) {
  const std::string missed = "some items miss a barrier";
  EXPECT_EQ(objection({only_if(me, {wait})}), missed);
  EXPECT_EQ(objection({{Kind::branch, {me}, {{wait}, {wait}}}}), missed);
  EXPECT_EQ(objection({only_if(me, {{Kind::return_from}}), wait}), missed);
  // Each item comes once, but in a pass of its own.
  const Stmt in_turn = only_if(operate("==", {counter, me}), {wait});
  EXPECT_EQ(
      objection({{Kind::for_loop, {counter, zero, operate("<", counter, 4), operate("+", counter, 1)}, {{in_turn}}}}),
      missed);
  EXPECT_EQ(objection({only_if(operate(">", me, 3), {wait})}), "none");
}

TEST_F(GeneratedInterpreter, FindsStrayAccessesAndEndlessLoops) {
  EXPECT_EQ(objection({fetch}), "a value is read that was never written");
  EXPECT_EQ(objection({assign(element_of(out, operate("+", me, 1)), me)}), "a subscript is out of bounds");
  EXPECT_EQ(objection({{Kind::while_loop, {me}, {{publish}}}}), "it runs for too long");
}

TEST_F(GeneratedInterpreter, TellsWhatWouldNotCompile) {
  const Stmt declare{Kind::declare, {counter, zero}};
  const Stmt use = assign(element_of(out, me), counter);
  const auto compiles = [&](Block body) {
    program.body = std::move(body);
    return is_well_formed(program);
  };
  EXPECT_TRUE(compiles({declare, use}));
  EXPECT_FALSE(compiles({only_if(me, {declare}), use}));
  EXPECT_FALSE(compiles({declare, declare, use}));
  EXPECT_FALSE(compiles({declare, use, {Kind::break_out}}));
}

}  // namespace
}  // namespace clrun::language::generated
