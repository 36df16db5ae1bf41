#include "suites/builtins/engine/program.h"

#include <fmt/core.h>

#include <cmath>

#include "core/util/text.h"

namespace clrun::builtins {
namespace {

std::string indented(std::string_view code, size_t spaces) {
  std::string text;
  for (const std::string& line : split(code, '\n')) text += std::string(spaces, ' ') + line + "\n";
  return text;
}

std::string scratch_for(std::string_view code, size_t group) {
  if (!contains(code, "scratch")) return "";
  return fmt::format(
      "  local uchar all_scratch[{0} * {1}] __attribute__((aligned({1})));\n"
      "  local uchar* scratch = all_scratch + get_local_id(0) * {1};\n",
      group, scratch_bytes);
}

std::string array_declarations(const Signature& signature) {
  std::string code;
  const auto declare = [&](std::span<const Column> columns, std::string_view qualifier, char letter, size_t offset) {
    for (size_t i = 0; i < columns.size(); ++i) {
      code += fmt::format("{0} {1}* {2}{3} = ({0} {1}*)(buffer + row[{4}]);\n", qualifier, columns[i].type->name,
                          letter, i, offset / sizeof(uint32_t) + i);
    }
  };
  declare(signature.operands, "global const", 'a', offsetof(LaunchRow, operands));
  declare(signature.results, "global", 'r', offsetof(LaunchRow, results));
  return code;
}

// Kernel test files have no half, so its bits travel as ushort.
std::string stored_name(const Type& type) { return std::string((&type == &half_type ? ushort_type : type).name); }

// The extensions without which the code does not compile. A pointer to half needs none.
std::vector<std::string> extensions_for(const Signature& signature, std::string_view code) {
  const auto uses = [&](const Type& type) {
    const auto is_type = [&](const Column& column) { return column.type == &type; };
    return std::ranges::any_of(signature.operands, is_type) || std::ranges::any_of(signature.results, is_type);
  };
  std::vector<std::string> extensions;
  if (uses(double_type)) extensions.emplace_back("cl_khr_fp64");
  const bool only_stores_half = contains(code, "load_half") || contains(code, "loada_half") ||
                                contains(code, "store_half") || contains(code, "storea_half");
  if (uses(half_type) && !only_stores_half) extensions.emplace_back("cl_khr_fp16");
  return extensions;
}

// The argument into which the kernel copies the wrong value, and the statement that does so.
std::pair<CaseArgument, std::string> checked_value(const Signature& signature, const Verdict& verdict, size_t place) {
  const size_t column = verdict.value < signature.results[0].lanes ? 0 : 1;
  const auto [type, lanes] = signature.results[column];
  CaseArgument checked{.type = stored_name(*type), .expected = Bytes(type->bytes())};
  std::string value = fmt::format("((global {}*)r{})[{}]", checked.type, column,
                                  place * lanes + verdict.value - column * signature.results[0].lanes);
  Bits expected = verdict.expected;
  // The limit counts from the exact result, which is up to half an ULP from the expected one.
  const double ulps = verdict.limit_ulp > 0 ? std::ceil(verdict.limit_ulp + 0.5) : 0;
  if (type == &half_type && std::isnan(type->to_double(expected))) {
    value = fmt::format("({} & 0x7fff) > 0x7c00", value);
    expected = 1;
  } else if (type == &half_type) {
    checked.tolerance.absolute = ulps;
  } else if (verdict.absolute_limit > 0) {
    checked.tolerance.absolute = verdict.absolute_limit * (1 + 0.5 / verdict.limit_ulp);
  } else {
    checked.tolerance.ulps = ulps;
  }
  type->store(checked.expected.data(), 0, expected);
  return {checked, fmt::format("  *result = {};\n", value)};
}

}  // namespace

std::string source_prelude() {
  return "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
         "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n";
}

std::string kernel_with_calls(std::string_view name, std::span<const Problem* const> problems, size_t group) {
  std::string declarations;
  std::string cases;
  size_t number = 0;
  for (const Problem* problem : problems) {
    for (const Call& call : problem->calls) {
      declarations += call.declarations;
      cases += fmt::format("    case {}: {{\n{}    }} break;\n", number++,
                           indented(array_declarations(problem->signature()) + call.code, 6));
    }
  }
  return fmt::format(
      "{}kernel void {}(global uchar* buffer) {{\n{}"
      "  global const uint* row = (global const uint*)buffer + get_global_id(1) * {};\n"
      "  const uint i = row[1] + get_global_id(0);\n"
      "  if (i >= row[2]) return;\n"
      "  switch (row[0]) {{\n{}  }}\n}}\n",
      declarations, name, scratch_for(cases, group), sizeof(LaunchRow) / sizeof(uint32_t), cases);
}

KernelCase failing_case(const Problem& problem, const Call& call, const JudgedCase& failure) {
  const Signature& signature = problem.signature();
  const BlockStorage operands(signature.operands);
  problem.inputs.generate(failure.index / block_size, operands.arrays());
  const size_t place = failure.index % call.cases_per_item;
  const size_t first_case = failure.index % block_size - place;

  const auto [checked, copy] = checked_value(signature, failure.verdict, place);
  KernelCase made{.kernel = "k", .build_options = problem.options, .range = {1}, .arguments = {checked}};
  std::string parameters = fmt::format("global {}* result", checked.type);
  const auto add_array = [&](const Column& column, const std::string& name, const std::byte* values) {
    const size_t size = call.cases_per_item * column.case_bytes();
    parameters += fmt::format(", global {}* {}", column.type->name, name);
    made.arguments.push_back(
        {.type = stored_name(*column.type), .input = values != nullptr ? Bytes(values, values + size) : Bytes(size)});
  };
  for (size_t i = 0; i < signature.operands.size(); ++i) {
    const Column& column = signature.operands[i];
    add_array(column, fmt::format("a{}", i), operands.arrays()[i] + first_case * column.case_bytes());
  }
  for (size_t i = 0; i < signature.results.size(); ++i) add_array(signature.results[i], fmt::format("r{}", i), nullptr);

  const std::vector<std::string> extensions = extensions_for(signature, call.code);
  for (const std::string& extension : extensions) {
    made.source += fmt::format("#pragma OPENCL EXTENSION {} : enable\n", extension);
  }
  made.extensions = join(extensions, " ");
  // The fence keeps the copy after a store through a pointer of another type.
  made.source +=
      fmt::format("{}kernel void k({}) {{\n{}  const uint i = 0;\n{}  mem_fence(CLK_GLOBAL_MEM_FENCE);\n{}}}\n",
                  call.declarations, parameters, scratch_for(call.code, 1), indented(call.code, 2), copy);
  return made;
}

}  // namespace clrun::builtins
