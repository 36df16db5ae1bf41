// Sizes and alignments of every type and width, alone and as members.
#include "suites/language/moves.h"
#include "suites/language/types/facts.h"

namespace clrun::language::types {
namespace {

struct Shape {
  std::string name;
  int64_t lanes;
  int64_t bytes;
};

std::vector<Shape> shapes_of(const Facts& facts) {
  std::vector<Shape> shapes;
  for (const Scalar& type : facts.types()) {
    for (const unsigned width : all_widths) {
      shapes.push_back({type.vector(width), stored_lanes(width), type.bytes * stored_lanes(width)});
    }
  }
  return shapes;
}

void state_sizes(Facts& facts) {
  for (const Shape& shape : shapes_of(facts)) {
    const auto text = [&](std::string_view pattern) { return filled(pattern, {{"V", shape.name}}); };
    facts.declare_locally(text("typedef $V named_$V; $V some_$V; named_$V named_some_$V;"));
    for (const std::string_view operand : {"($V)", "(named_$V)", "(some_$V)", "(named_some_$V)"}) {
      facts.add("sizeof" + text(operand), shape.bytes);
      facts.add("vec_step" + text(operand), shape.lanes);
    }
    facts.add(text("sizeof($V[3])"), 3 * shape.bytes);
  }
  for (const std::string type : {"size_t", "ptrdiff_t", "intptr_t", "uintptr_t", "global int*"}) {
    facts.add("sizeof(" + type + ")", facts.device().address_bits / 8);
  }
  for (const std::string type : {"char", "short", "int", "ptrdiff_t", "intptr_t"}) facts.add("(" + type + ")-1 < 0", 1);
  for (const std::string type : {"uchar", "unsigned short", "unsigned", "size_t", "uintptr_t"}) {
    facts.add("(" + type + ")-1 > 0", 1);
  }
}

void state_struct_layouts(Facts& facts) {
  for (const Shape& shape : shapes_of(facts)) {
    const auto text = [&](std::string_view pattern) { return filled(pattern, {{"V", shape.name}}); };
    const int64_t bytes = shape.bytes;
    facts.declare_globally(
        text("typedef struct { char before; $V value; char after; } Plain_$V;\n"
             "typedef struct { char before[3]; $V values[2]; } Array_$V;\n"
             "typedef struct __attribute__((packed)) { char before[3]; $V values[2]; char after; } Packed_$V;\n"
             "typedef struct { char before; $V value __attribute__((aligned(128))); } Aligned_$V;\n"
             "typedef struct { char before; union { char bytes[3]; $V value; } either; Plain_$V inner; } Nested_$V;"));
    const auto padded = static_cast<int64_t>(round_up(3, bytes));
    facts.add(text("OFFSET(Plain_$V, value)"), bytes);
    facts.add(text("OFFSET(Plain_$V, after)"), 2 * bytes);
    facts.add(text("sizeof(Plain_$V)"), 3 * bytes);
    facts.add(text("OFFSET(Array_$V, values[1])"), padded + bytes);
    facts.add(text("OFFSET(Packed_$V, after)"), 3 + 2 * bytes);
    facts.add(text("sizeof(Packed_$V)"), 4 + 2 * bytes);
    facts.add(text("OFFSET(Aligned_$V, value)"), 128);
    facts.add(text("OFFSET(Nested_$V, inner.value)"), 2 * bytes + padded);
  }
}

// A char before each variable spoils whatever alignment it would have by luck.
void state_alignments(Facts& facts, const std::string& space) {
  const bool at_program_scope = space == "global";
  for (const Shape& shape : shapes_of(facts)) {
    const Fields fields = {{"V", shape.name}, {"SPACE", space}};
    const std::string line = filled("$SPACE char before_$V[1]; $SPACE $V some_$V[2];", fields);
    at_program_scope ? facts.declare_globally(line) : facts.declare_locally(line);
    facts.add(filled("MISALIGNMENT(before_$V, 1) + MISALIGNMENT(some_$V, sizeof($V))", fields), 0);
  }
}

// Each variable may count as a constant argument, of which a device need only have eight.
void state_constant_alignments(Facts& facts, const Scalar& type) {
  facts.declare_globally("constant char first_constant[1] = {1};");
  facts.add("MISALIGNMENT(first_constant, 1)", 0);
  for (const unsigned width : all_widths) {
    const Fields fields = {{"V", type.vector(width)}};
    facts.declare_globally(filled("constant $V constant_$V[2] = {0};", fields));
    facts.add(filled("MISALIGNMENT(constant_$V, sizeof($V))", fields), 0);
  }
}

CLRUN_TESTS {
  constexpr std::string_view anchor = "alignment-of-types";
  const auto alignments = [&](const std::string& space, std::vector<Requirement> requirements) {
    return facts_test({"alignment/" + space, anchor, std::move(requirements)},
                      [space](Facts& facts) { state_alignments(facts, space); });
  };
  const KernelFile file = facts_file();
  file.add(tests, facts_test({"sizes", "operators-sizeof"}, state_sizes));
  file.add(tests, facts_test({"struct_layout", anchor}, state_struct_layouts));
  file.add(tests, alignments("private", {}));
  file.add(tests, alignments("local", {}));
  facts_file(Dialect::newest).add(tests, alignments("global", needs_features("program_scope_global_variables")));
  file.add_for_types(tests, every_type, "float", [&](const Scalar& type) {
    return facts_test({"alignment/constant", anchor},
                      [&type](Facts& facts) { state_constant_alignments(facts, type); });
  });
}

// One argument of each width, by value.
void check_arguments(Test& t, const Kernel& kernel, const Scalar& type) {
  Moves moves(t, kernel, type);
  cl_uint index = 1;
  for (const unsigned width : all_widths) {
    const std::vector<cl_uchar> bytes = packed(type, moves.own(index, stored_lanes(width)));
    CL(clSetKernelArg)(kernel, index, bytes.size(), bytes.data());
    moves.put_rows("the argument", width, [&](size_t) { return moves.own(index, width); });
    ++index;
  }
  moves.check_without_inputs();
}

CLRUN_TESTS {
  add_moves(tests, "types", [](const Scalar& type) {
    const Requirement room = [&type](const Device& device) {
      return device.info<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE) < 48 * type.bytes ? "room for these arguments" : "";
    };
    return KernelTest{"arguments", "kernel-or-kernel", {room}, [&type](Test& t, const Kernel& kernel) {
                        check_arguments(t, kernel, type);
                      }};
  });
}

}  // namespace
}  // namespace clrun::language::types
