#include "suites/builtins/engine/forms.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/util/text.h"

namespace clrun::builtins {
namespace {

constexpr std::array<std::string_view, most_operands> operand_names = {"x", "y", "z", "w"};
constexpr SampleSizes scalar_form_samples{2 * block_size, 1 << 13, 1 << 24};
constexpr SampleSizes literal_cases{2, 4, 16};

// Where a second result is returned.
enum class Pointer { to_private, to_global, to_local };

// Statements that evaluate the expression at `width` and store its results as vector `index`.
std::string evaluate(const Form& form, std::span<const std::string> operands, unsigned width, std::string_view index,
                     Pointer pointer = Pointer::to_private) {
  const std::vector<Column>& results = form.oracle->signature().results;
  const auto store_first = [&](std::string_view out) {
    return store_vector(*results[0].type, width * results[0].lanes, "r0",
                        fill_expression(form.expression, operands, width, out), index);
  };
  if (results.size() == 1) return store_first("");
  const Type& type = *results[1].type;
  const std::string name = vector_name(type, width);
  if (pointer == Pointer::to_global) return store_first(fmt::format("(global {}*)r1 + {}", name, index));
  if (pointer == Pointer::to_local) {
    const std::string address = fmt::format("(local {}*)scratch", name);
    return store_first(address) + store_vector(type, width, "r1", "*" + address, index);
  }
  return fmt::format("{} second;\n", name) + store_first("&second") + store_vector(type, width, "r1", "second", index);
}

Call memory_call(const Form& form, unsigned width, unsigned scalars = 0, Pointer pointer = Pointer::to_private) {
  Call call{width, width};
  std::vector<std::string> names;
  for (const auto& [type, lanes] : form.oracle->signature().operands) {
    const size_t operand = names.size();
    const std::string array = fmt::format("a{}", operand);
    const bool is_scalar = ((scalars >> operand) & 1) != 0;
    names.emplace_back(operand_names[operand]);
    call.code +=
        fmt::format("{} {} = {};\n", vector_name(*type, is_scalar ? 1 : width * lanes), names.back(),
                    is_scalar ? fmt::format("{}[{} * i]", array, width) : load_vector(*type, width * lanes, array));
  }
  call.code += evaluate(form, names, width, "i", pointer);
  if (scalars != 0 && !form.only_scalar_form) call.remark = "with scalar arguments";
  if (scalars == first_scalar && form.scalar_form == either_scalar) call.remark = "with a scalar on the left";
  if (pointer != Pointer::to_private) call.remark = pointer == Pointer::to_global ? "global pointer" : "local pointer";
  return call;
}

// One work-item computes all the cases, `width` at a time.
Call literal_call(const Form& form, std::span<const Values> cases, unsigned width) {
  Call call{width, static_cast<unsigned>(cases.size()), "", "operands are literals"};
  for (size_t first = 0; first < cases.size(); first += width) {
    std::vector<std::string> operands;
    size_t value = 0;
    for (const auto& [type, lanes] : form.oracle->signature().operands) {
      std::vector<std::string> parts;
      for (const Values& each : cases.subspan(first, width)) {
        for (size_t lane = 0; lane < lanes; ++lane) parts.push_back(type->literal(each[value + lane]));
      }
      value += lanes;
      operands.push_back(parts.size() == 1
                             ? parts[0]
                             : fmt::format("(({})({}))", vector_name(*type, parts.size()), join(parts, ", ")));
    }
    call.code += "{\n" + evaluate(form, operands, width, std::to_string(first / width)) + "}\n";
  }
  return call;
}

Problem sampled_problem(const Form& form, InputPlan plan, Setting& setting, std::vector<Call> calls) {
  plan.level = setting.level;
  plan.seed = setting.random.bits();
  plan.shaping = form.shaping;
  return {form.expression, form.oracle, {form.oracle->signature(), plan}, std::move(calls), form.options};
}

// Constant folding is another implementation of the function.
void add_literals(const Form& form, Setting& setting, std::vector<Problem>& problems) {
  const size_t count = setting.pick(literal_cases);
  const std::vector<Values> cases = defined_cases(*form.oracle, form.shaping, count, setting);
  if (cases.size() < count) return;
  std::vector<Call> calls;
  if (form.widths.front() == 1) calls.push_back(literal_call(form, cases, 1));
  if (form.widths.back() > 1 && !form.only_scalar_form && (calls.empty() || setting.level != Level::quick)) {
    calls.push_back(literal_call(form, cases, std::min<size_t>(count, 4)));
  }
  problems.push_back({form.expression, form.oracle, {form.oracle->signature(), cases}, std::move(calls), form.options});
}

std::vector<unsigned> scalar_sets(const Form& form, Level level) {
  if (form.scalar_form == 0) return {};
  if (form.scalar_form != either_scalar) return {form.scalar_form};
  if (level == Level::quick) return {second_scalar};
  return {second_scalar, first_scalar};
}

void add_scalar_form(const Form& form, unsigned scalars, std::span<const unsigned> widths, Setting& setting,
                     std::vector<Problem>& problems) {
  for (const unsigned width : widths) {
    if (width == 1) continue;
    const InputPlan plan{
        .samples = setting.pick(scalar_form_samples), .only_sample = true, .scalar_operands = scalars, .run = width};
    problems.push_back(sampled_problem(form, plan, setting, {memory_call(form, width, scalars)}));
  }
}

void add_pointer_forms(const Form& form, Setting& setting, std::vector<Problem>& problems) {
  // An array of vectors of three has gaps, which a column has not.
  const std::vector<unsigned> widths = {1, setting.random.pick(std::array{2U, 4U, 8U, 16U})};
  const InputPlan plan{.samples = setting.pick(scalar_form_samples), .only_sample = true};
  std::vector<Call> calls;
  for (const unsigned width : setting.level == Level::quick ? std::vector{widths[1]} : widths) {
    for (const Pointer pointer : {Pointer::to_global, Pointer::to_local}) {
      calls.push_back(memory_call(form, width, 0, pointer));
    }
  }
  Problem problem = sampled_problem(form, plan, setting, std::move(calls));
  problems.push_back(problem);
  if (!setting.claims.generic_pointers || !form.options.empty()) return;
  problem.options = setting.claims.newest_language;
  for (Call& call : problem.calls) call.remark += " as a generic one";
  problems.push_back(std::move(problem));
}

}  // namespace

void add_form(const Form& form, Setting& setting, std::vector<Problem>& problems) {
  const std::vector<unsigned> widths = setting.widths(form.widths);
  std::vector<Call> calls;
  for (const unsigned width : widths) {
    if (width == 1 || !form.only_scalar_form) calls.push_back(memory_call(form, width));
  }
  problems.push_back(sampled_problem(form, {.samples = setting.pick(form.samples), .only_sample = !form.sweeps},
                                     setting, std::move(calls)));
  for (const unsigned scalars : scalar_sets(form, setting.level))
    add_scalar_form(form, scalars, widths, setting, problems);
  if (form.oracle->signature().results.size() > 1) add_pointer_forms(form, setting, problems);
  if (form.takes_literals) add_literals(form, setting, problems);
}

void add_unclear_cases(Form form, Shape confine, Setting& setting, std::vector<Problem>& problems) {
  form.shaping.confine = confine;
  std::vector<Call> calls;
  for (const unsigned width : setting.widths(form.widths)) calls.push_back(memory_call(form, width));
  problems.push_back(sampled_problem(form, {.samples = block_size, .only_sample = true}, setting, std::move(calls)));
  problems.back().only_warns = true;
}

void add_vector_form(const Form& form, unsigned width, Setting& setting, std::vector<Problem>& problems) {
  const size_t first_added = problems.size();
  const InputPlan plan{.samples = setting.pick(form.samples), .only_sample = width > 1 || !form.sweeps};
  problems.push_back(sampled_problem(form, plan, setting, {memory_call(form, 1)}));
  if (form.takes_literals) {
    Form single = form;
    single.widths = {1};
    add_literals(single, setting, problems);
  }
  for (Problem& problem : std::span(problems).subspan(first_added)) problem.calls[0].width = width;
}

std::vector<Values> defined_cases(const Oracle& oracle, const Shaping& shaping, size_t count, Setting& setting) {
  const Signature& signature = oracle.signature();
  const BlockStorage operands(signature.operands);
  const BlockStorage results(signature.results);
  Inputs(signature, {.seed = setting.random.bits(), .samples = block_size, .shaping = shaping, .only_sample = true})
      .generate(0, operands.arrays());
  std::vector<Values> cases;
  for (size_t i = 0; i < block_size && cases.size() < count; ++i) {
    const Values candidate(signature.operands, operands.arrays(), i);
    const Values zeros(signature.results, results.arrays(), i);
    if (oracle.decide(candidate, zeros).kind != Verdict::undefined) cases.push_back(candidate);
  }
  return cases;
}

std::string load_vector(const Type& type, unsigned width, std::string_view array, std::string_view index) {
  if (width == 1) return fmt::format("{}[{}]", array, index);
  if (width == 3) return fmt::format("vload3({}, {})", index, array);
  return fmt::format("((global const {}*){})[{}]", vector_name(type, width), array, index);
}

std::string store_vector(const Type& type, unsigned width, std::string_view array, std::string_view value,
                         std::string_view index) {
  if (width == 1) return fmt::format("{}[{}] = {};\n", array, index, value);
  if (width == 3) return fmt::format("vstore3({}, {}, {});\n", value, index, array);
  return fmt::format("((global {}*){})[{}] = {};\n", vector_name(type, width), array, index, value);
}

std::string function_call(std::string_view name, size_t operands, bool has_pointer) {
  std::vector<std::string> arguments;
  for (size_t i = 0; i < operands; ++i) arguments.push_back(fmt::format("{{{}}}", i));
  if (has_pointer) arguments.emplace_back("{out}");
  return fmt::format("{}({})", name, join(arguments, ", "));
}

std::string fill_expression(std::string_view expression, std::span<const std::string> operands, unsigned width,
                            std::string_view out) {
  const auto operand = [&](size_t i) { return i < operands.size() ? operands[i] : ""; };
  return fmt::format(fmt::runtime(expression), operand(0), operand(1), operand(2), operand(3),
                     fmt::arg("n", width_suffix(width)), fmt::arg("out", out));
}

}  // namespace clrun::builtins
