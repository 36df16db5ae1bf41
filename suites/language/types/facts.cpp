#include "suites/language/types/facts.h"

namespace clrun::language::types {

std::vector<Scalar> Facts::types() const {
  std::vector<Scalar> claimed;
  for (const Scalar& type : scalars()) {
    if (device_.has_type(type.name)) claimed.push_back(type);
  }
  return claimed;
}

void Facts::add_typed(const std::string& expression, const Scalar& type, Bits bits) {
  add("sizeof(" + expression + ")", type.bytes);
  const std::string_view same_size = type.bytes == 2 ? "ushort" : type.bytes == 4 ? "uint" : "ulong";
  const std::string as_bits = fmt::format("as_{}(({})({}))", same_size, type.name, expression);
  add(as_bits, static_cast<cl_uint>(bits));
  if (type.bytes == 8) add(as_bits + " >> 32", static_cast<cl_uint>(bits >> 32));
}

void Facts::add_defined(const std::string& name, bool is_defined) {
  facts_.push_back({"defined(" + name + ")", "\n#ifdef " + name + "\n1\n#else\n0\n#endif\n", is_defined ? 1 : 0});
}

void Facts::add_macro(const std::string& name, std::optional<int64_t> value) {
  add_defined(name, value.has_value());
  if (value) facts_.push_back({name, fmt::format("\n#ifdef {0}\n{0}\n#else\n0\n#endif\n", name), *value});
}

Fields Facts::fields() const {
  std::string pragmas;
  for (const Scalar& type : types()) pragmas += type.pragma();
  std::string statements;
  for (size_t i = 0; i < facts_.size(); ++i) statements += fmt::format("  out[{}] = {};\n", i, facts_[i].expression);
  return {{"GLOBALS", pragmas + globals_}, {"LOCALS", locals_}, {"STATEMENTS", statements}};
}

void Facts::check(Test& t, const Kernel& kernel) const {
  // OFFSET lays a struct over the buffer, which must therefore be large enough for any.
  const auto out = t.output<cl_int>(std::max<size_t>(facts_.size(), 512));
  kernel.run({1, 1}, out, cl_uint{1});
  const std::span<const cl_int> values = out.read();
  for (size_t i = 0; i < facts_.size(); ++i) t.expect_value(facts_[i].label, values[i], facts_[i].value);
}

void Facts::build_and_check(Test& t, const std::string& options) const {
  Fields all = fields();
  all["KERNEL"] = "facts";
  check(t, t.kernel(t.build(filled(kernel_source("language/types/facts.cl"), all), options), "facts"));
}

KernelFile facts_file(Dialect dialect) { return KernelFile("types/facts", dialect, "types"); }

KernelTest facts_test(KernelTest test, const std::function<void(Facts&)>& state) {
  const auto facts_of = [state](const Test& t) {
    Facts facts(t.device());
    state(facts);
    return facts;
  };
  test.section = "facts";
  test.cost = 0.05;
  test.fields = [facts_of](const Test& t, Random) { return facts_of(t).fields(); };
  test.body = [facts_of](Test& t, const Kernel& kernel) { facts_of(t).check(t, kernel); };
  return test;
}

}  // namespace clrun::language::types
