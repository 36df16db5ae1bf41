#include "suites/language/types/facts.h"

namespace clrun::language::types {

std::vector<Scalar> Facts::types() const {
  std::vector<Scalar> claimed;
  for (const Scalar& type : scalars()) {
    if (test_.device().has_type(type.name)) claimed.push_back(type);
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

void Facts::check(const std::string& options) const {
  std::string pragmas;
  for (const Scalar& type : types()) pragmas += type.pragma();
  std::string statements;
  for (size_t i = 0; i < facts_.size(); ++i) statements += fmt::format("  out[{}] = {};\n", i, facts_[i].expression);
  const Fields fields = {{"GLOBALS", pragmas + globals_}, {"LOCALS", locals_}, {"STATEMENTS", statements}};
  const auto program = test_.build(filled(kernel_source("language/types/facts.cl"), fields), options);

  // OFFSET lays a struct over the buffer, which must therefore be large enough for any.
  const auto out = test_.output<cl_int>(std::max<size_t>(facts_.size(), 512));
  test_.kernel(program, "facts").run({1, 1}, out, cl_uint{1});
  const std::span<const cl_int> values = out.read();
  for (size_t i = 0; i < facts_.size(); ++i) test_.expect_value(facts_[i].label, values[i], facts_[i].value);
}

}  // namespace clrun::language::types
