// builtins/half: vload_half, vstore_half and their kin, which every device has.
#include <fmt/core.h>

#include "core/util/text.h"
#include "suites/builtins/converting.h"
#include "suites/builtins/engine/suite.h"

namespace clrun::builtins {
namespace {

constexpr SampleSizes space_samples{2 * block_size, 1 << 14, 1 << 24};

// One of the functions, at one width.
struct HalfAccess {
  bool stores;
  bool aligned;
  std::string_view mode;
  const Type& type;  // that is loaded or stored
  unsigned width = 1;

  std::string name(std::string_view suffix) const {
    return fmt::format("v{}{}_half{}{}", stores ? "store" : "load", aligned ? "a" : "", suffix, mode);
  }

  // An aligned vector of three takes the room of four. The scalar function sees to the fourth value.
  unsigned stride() const { return aligned && width == 3 ? 4 : width; }

  // Statements that move vector `index` of `halves` to the results, or the operands to it.
  std::string access(std::string_view index, std::string_view halves) const {
    const bool has_gap = stride() != width;
    const std::string function = name(width_suffix(width));
    const std::string gap = fmt::format("4 * {} + 3, {}", index, halves);
    if (stores) {
      return fmt::format("{} x = {};\n{}({}, {}, {});\n", vector_name(type, stride()),
                         load_vector(type, stride(), "a0"), function, has_gap ? "x.xyz" : "x", index, halves) +
             (has_gap ? fmt::format("vstore_half{}(x.w, {});\n", mode, gap) : "");
    }
    const std::string loaded = fmt::format("{}({}, {})", function, index, halves);
    return store_vector(type, stride(), "r0",
                        has_gap ? fmt::format("(float4)({}, vload_half({}))", loaded, gap) : loaded);
  }

  Call in_global() const { return {width, stride(), access("i", stores ? "r0" : "a0")}; }

  // The halves pass through the second vector of an array, which for an unaligned function starts at an odd place.
  Call by_way_of(std::string_view space) const {
    const int skew = aligned ? 0 : 1;
    std::string code = space == "local" ? "local ushort* staged = (local ushort*)scratch;\n"
                                        : "ushort staged[64] __attribute__((aligned(32)));\n";
    const std::string slot = fmt::format("staged[{} + k]", skew + stride());
    const std::string loop = fmt::format("for (uint k = 0; k < {}; ++k) ", stride());
    const std::string moved = access("1", fmt::format("({} half*)(staged + {})", space, skew));
    code += stores ? fmt::format("{}{}((global ushort*)r0)[{} * i + k] = {};\n", moved, loop, stride(), slot)
                   : fmt::format("{}{} = ((global const ushort*)a0)[{} * i + k];\n{}", loop, slot, stride(), moved);
    return {width, stride(), code, fmt::format("{} memory", space)};
  }
};

std::shared_ptr<const Oracle> half_oracle(const HalfAccess& function, std::optional<Rounding> rounding,
                                          const Claims& claims) {
  // Subnormal halves are kept whatever the device's arithmetic does with them, except in the embedded profile.
  const Arithmetic stored{.flushes = claims.embedded, .rounding = claims.arithmetic(float_type).rounding};
  const Arithmetic computed = claims.arithmetic(function.type);
  return function.stores ? conversion_oracle({function.type, half_type, rounding}, computed, stored)
                         : conversion_oracle({half_type, function.type}, stored, computed);
}

// Loads from constant memory, where the compiler can see the values too.
Problem constant_loads(HalfAccess function, const Problem& main, std::span<const unsigned> widths, Setting& setting) {
  const std::vector<Values> cases = defined_cases(*main.oracle, {}, 48, setting);
  std::vector<std::string> literals;
  literals.reserve(cases.size());
  for (const Values& each : cases) literals.push_back(fmt::format("{:#x}", each[0]));
  Problem problem{main.expression, main.oracle, {main.signature(), cases}};
  for (const unsigned width : widths) {
    function.width = width;
    const std::string table = function.name(fmt::format("{}_table", width));
    problem.calls.push_back(
        {width, function.stride(), function.access("i", "(constant half*)" + table), "constant memory",
         fmt::format("constant ushort {}[] __attribute__((aligned(32))) = {{{}}};\n", table, join(literals, ", "))});
  }
  return problem;
}

void add_half_problems(HalfAccess function, std::optional<Rounding> rounding, Setting& setting,
                       std::vector<Problem>& problems) {
  const auto oracle = half_oracle(function, rounding, setting.claims);
  const auto problem_with = [&](const SampleSizes& sizes, bool only_sample) {
    const InputPlan plan{
        setting.level, setting.random.bits(), setting.pick(sizes), {conversion_hard_cases}, only_sample};
    return Problem{function.name("") + "({0})", oracle, {oracle->signature(), plan}};
  };
  Problem global = problem_with({.standard = 1 << 18}, false);
  Problem others = problem_with(space_samples, true);
  const std::vector<unsigned> widths = setting.widths(function.aligned ? vector_widths : all_widths);
  for (const unsigned width : widths) {
    function.width = width;
    global.calls.push_back(function.in_global());
    for (const std::string_view space : {"local", "private"}) others.calls.push_back(function.by_way_of(space));
  }
  problems.push_back(global);
  problems.push_back(others);
  if (!function.stores) problems.push_back(constant_loads(function, global, widths, setting));
}

CLRUN_TESTS {
  Family family("half", 6, 0.35);
  const auto add = [&](const HalfAccess& function, std::optional<Rounding> rounding) {
    const bool is_quick = &function.type == &float_type || (function.mode.empty() && !function.aligned);
    family.add({function.name(""), function.type, "vector-data-load-and-store-functions", is_quick},
               [function, rounding](Setting& setting, auto& problems) {
                 add_half_problems(function, rounding, setting, problems);
               });
  };
  for (const bool aligned : {false, true}) {
    add({false, aligned, "", float_type}, std::nullopt);
    for (const Type* type : {&float_type, &double_type}) {
      add({true, aligned, "", *type}, std::nullopt);
      for (const auto& [suffix, rounding] : rounding_modes) add({true, aligned, suffix, *type}, rounding);
    }
  }
  family.register_in(tests);
}

}  // namespace
}  // namespace clrun::builtins
