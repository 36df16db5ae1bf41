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

CLRUN_TEST("language/types/sizes", c_spec("operators-sizeof")) {
  Facts facts(t);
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
    facts.add("sizeof(" + type + ")", t.device().address_bits / 8);
  }
  for (const std::string type : {"char", "short", "int", "ptrdiff_t", "intptr_t"}) facts.add("(" + type + ")-1 < 0", 1);
  for (const std::string type : {"uchar", "unsigned short", "unsigned", "size_t", "uintptr_t"}) {
    facts.add("(" + type + ")-1 > 0", 1);
  }
  facts.check();
}

CLRUN_TEST("language/types/struct_layout", c_spec("alignment-of-types"), .cost = 0.4) {
  Facts facts(t);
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
  facts.check();
}

// A char before each variable spoils whatever alignment it would have by luck.
void check_alignment(Test& t, const std::string& space, const std::string& options = "") {
  const bool at_program_scope = space == "constant" || space == "global";
  Facts facts(t);
  for (const Shape& shape : shapes_of(facts)) {
    const Fields fields = {{"V", shape.name}, {"SPACE", space}, {"ZERO", at_program_scope ? " = {0}" : ""}};
    const std::string line = filled("$SPACE char before_$V[1]$ZERO; $SPACE $V some_$V[2]$ZERO;", fields);
    at_program_scope ? facts.declare_globally(line) : facts.declare_locally(line);
    facts.add(filled("MISALIGNMENT(before_$V, 1) + MISALIGNMENT(some_$V, sizeof($V))", fields), 0);
  }
  facts.check(options);
}

CLRUN_TESTS {
  const std::string spec = c_spec("alignment-of-types");
  for (const std::string space : {"private", "local", "constant"}) {
    tests.add("language/types/alignment/" + space, spec, {}, [space](Test& t) { check_alignment(t, space); });
  }
  tests.add("language/types/alignment/global", spec, {.requirements = needs_features("program_scope_global_variables")},
            [](Test& t) { check_alignment(t, "global", t.device().newest_language_option()); });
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
