// Arguments that are passed by value: each type in each width, and structs.

#include "core/testing/test.h"

namespace clrun::runtime::kernels {
namespace {

struct Scalar {
  const char* name;
  size_t size;
  bool is_float = false;
};

constexpr Scalar char_type = {"char", 1};
constexpr Scalar short_type = {"short", 2};
constexpr Scalar int_type = {"int", 4};
constexpr Scalar long_type = {"long", 8};
constexpr Scalar half_type = {"half", 2, true};
constexpr Scalar float_type = {"float", 4, true};
constexpr Scalar double_type = {"double", 8, true};
constexpr Scalar scalars[] = {char_type, {"uchar", 1}, short_type, {"ushort", 2}, int_type,   {"uint", 4},
                              long_type, {"ulong", 8}, half_type,  float_type,    double_type};

// Part of an argument, which the kernel copies out.
struct Field {
  Scalar scalar;
  size_t width = 1;
  size_t offset = 0;
  std::string path = {};  // after the argument's name

  std::string type() const { return width == 1 ? scalar.name : fmt::format("{}{}", scalar.name, width); }
};

struct Argument {
  std::string type;
  size_t size;
  std::vector<Field> fields;
};

struct Signature {
  std::string name;
  std::string declarations;
  std::vector<Argument> arguments;
  std::string claims = {};
};

// Each field has this much of the output, which is room and alignment for any type.
constexpr size_t slot_size = sizeof(cl_long16);

Argument plain(Scalar scalar, size_t width = 1) {
  const Field field{scalar, width};
  return {field.type(), scalar.size * (width == 3 ? 4 : width), {field}};
}

std::string source_of(const Signature& signature) {
  std::string parameters = "global uchar* out";
  std::string body;
  size_t slot = 0;
  for (size_t i = 0; i < signature.arguments.size(); ++i) {
    parameters += fmt::format(", {} a{}", signature.arguments[i].type, i);
    for (const Field& field : signature.arguments[i].fields) {
      body += fmt::format("  *(global {}*)(out + {}) = a{}{};\n", field.type(), slot_size * slot++, i, field.path);
    }
  }
  return fmt::format("{}\nkernel void pass_{}({}) {{\n{}}}\n", signature.declarations, signature.name, parameters,
                     body);
}

// Floats are kept normal, since a device may change a NaN or flush a denormal as it copies one.
std::vector<cl_uchar> random_value(Test& t, const Argument& argument) {
  auto bytes = t.random<cl_uchar>(argument.size);
  for (const Field& field : argument.fields) {
    for (size_t lane = 1; field.scalar.is_float && lane <= field.width; ++lane) {
      cl_uchar& top = bytes[field.offset + lane * field.scalar.size - 1];
      top = (top & 0x9f) | 0x40;
    }
  }
  return bytes;
}

void check_signature(Test& t, const Signature& signature) {
  const Kernel kernel = t.kernel(t.batch_program(), "pass_" + signature.name);
  size_t slots = 0;
  std::vector<std::vector<cl_uchar>> values;
  for (const Argument& argument : signature.arguments) {
    const auto scope = t.scope("a {} of {} bytes", argument.type, argument.size);
    std::vector<cl_uchar> value = values.emplace_back(random_value(t, argument));
    CL(clSetKernelArg)(kernel, values.size(), value.size(), value.data());
    // The kernel has its own copy.
    std::fill(value.begin(), value.end(), poison_byte);
    slots += argument.fields.size();
  }
  const auto out = t.output<cl_uchar>(slots * slot_size);
  kernel.run({1}, out);
  const auto found = out.read();
  size_t slot = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    for (const Field& field : signature.arguments[i].fields) {
      const size_t size = field.scalar.size * field.width;
      t.expect_equal(fmt::format("the bytes of argument {}, {}{}", i + 1, signature.arguments[i].type, field.path),
                     found.subspan(slot_size * slot++, size), std::span(values[i]).subspan(field.offset, size));
    }
  }
}

// A char before a vector leaves it a gap to be aligned over.
Signature widths_of(Scalar scalar) {
  Signature signature{.name = scalar.name, .claims = scalar.name};
  if (scalar.is_float && scalar.size != 4) {
    signature.declarations = fmt::format("#pragma OPENCL EXTENSION cl_khr_fp{} : enable", 8 * scalar.size);
  }
  for (const size_t width : {1, 2, 3, 4, 8, 16}) {
    if (width > 1 && width < 8) signature.arguments.push_back(plain(char_type));
    signature.arguments.push_back(plain(scalar, width));
  }
  return signature;
}

// More than there are registers for, of kinds that take turns.
Signature mixed_values() {
  Signature signature{.name = "mixed"};
  for (int i = 0; i < 5; ++i) {
    signature.arguments.insert(signature.arguments.end(), {plain(char_type), plain(float_type), plain(short_type, 3),
                                                           plain(float_type, 2), plain(int_type)});
  }
  return signature;
}

// The struct is passed twice, around a char.
Signature struct_of(const std::string& name, std::string_view definition, size_t size, std::vector<Field> fields,
                    std::string claims = {}) {
  const Argument argument{name + "_struct", size, std::move(fields)};
  return {name,
          fmt::format("typedef {} {};", definition, argument.type),
          {argument, plain(char_type), argument},
          std::move(claims)};
}

// Calling conventions treat structs differently by their size and by the kinds of their members.
std::vector<Signature> structs() {
  return {
      struct_of("one_byte", "struct { char a; }", 1, {{char_type, 1, 0, ".a"}}),
      struct_of("odd_size", "struct { char a[3]; }", 3, {{char_type, 1, 0, ".a[0]"}, {char_type, 1, 2, ".a[2]"}}),
      struct_of("two_floats", "struct { float a, b; }", 8, {{float_type, 1, 0, ".a"}, {float_type, 1, 4, ".b"}}),
      struct_of("int_and_float", "struct { int a; float b; short c; }", 12,
                {{int_type, 1, 0, ".a"}, {float_type, 1, 4, ".b"}, {short_type, 1, 8, ".c"}}),
      struct_of("padded", "struct { char a; long b; char c; }", 24,
                {{char_type, 1, 0, ".a"}, {long_type, 1, 8, ".b"}, {char_type, 1, 16, ".c"}}, "long"),
      struct_of(
          "vectors", "struct { char a; float3 b; short2 c; int8 d; }", 96,
          {{char_type, 1, 0, ".a"}, {float_type, 3, 16, ".b"}, {short_type, 2, 32, ".c"}, {int_type, 8, 64, ".d"}}),
      struct_of("nested", "struct { short a; struct { char b; int c; } inner[2]; }", 20,
                {{short_type, 1, 0, ".a"}, {char_type, 1, 4, ".inner[0].b"}, {int_type, 1, 16, ".inner[1].c"}}),
      struct_of("packed", "struct __attribute__((packed)) { char a; int b; short c; }", 7,
                {{char_type, 1, 0, ".a"}, {int_type, 1, 1, ".b"}, {short_type, 1, 5, ".c"}}),
      struct_of("aligned", "struct { char a; int b __attribute__((aligned(32))); }", 64,
                {{char_type, 1, 0, ".a"}, {int_type, 1, 32, ".b"}}),
      struct_of("overlaid", "union { int2 a; short b[6]; }", 16,
                {{int_type, 2, 0, ".a"}, {short_type, 1, 10, ".b[5]"}}),
  };
}

CLRUN_TESTS {
  const auto add = [&](const char* kind, const Signature& signature, bool is_quick) {
    const Requirement has_room = [signature](const Device& device) {
      size_t bytes = sizeof(cl_mem);
      for (const Argument& argument : signature.arguments)
        bytes = round_up(bytes, std::bit_floor(argument.size)) + argument.size;
      return bytes <= device.info<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE) ? ""
                                                                        : fmt::format("{} bytes of arguments", bytes);
    };
    tests.add(fmt::format("runtime/kernels/{}/{}", kind, signature.name), api_spec("setting-kernel-arguments"),
              {.from_level = is_quick ? Level::quick : Level::standard,
               .requirements = {needs(signature.claims), has_room},
               .batch = "kernel values",
               .source = [signature](const Test&) { return source_of(signature); }},
              [signature](Test& t) { check_signature(t, signature); });
  };
  for (const Scalar& scalar : scalars) {
    const std::string_view name = scalar.name;
    add("values", widths_of(scalar), name == "char" || name == "long" || name == "half" || name == "double");
  }
  add("values", mixed_values(), true);
  for (const Signature& signature : structs())
    add("structs", signature, signature.name == "int_and_float" || signature.name == "vectors");
}

// A struct is each work-item's own, and a launch leaves the argument as it was.
CLRUN_TEST(
    "runtime/kernels/structs/changed", api_spec("setting-kernel-arguments"), .batch = "kernel values",
    .source = [](const Test&) {
      return R"(typedef struct { uint words[8]; } Words;
kernel void change_struct(global uint* out, Words given) {
  const size_t id = get_global_id(0);
  given.words[id % 8] += 100;
  out[id] = 0;
  for (int i = 0; i < 8; ++i) out[id] += given.words[i];
})";
    }) {
  const std::array<cl_uint, 8> words = {1, 2, 3, 4, 5, 6, 7, 8};
  const Kernel kernel = t.kernel(t.batch_program(), "change_struct");
  kernel.set_argument(1, words);
  for (int launch = 0; launch < 2; ++launch) {
    const auto sums = t.output<cl_uint>(16);
    kernel.run({sums.size()}, sums);
    t.expect_equal("sums", sums, [](size_t) { return 136; });
  }
}

}  // namespace
}  // namespace clrun::runtime::kernels
