// Every atomic function, in global and local memory, with each order and scope that the device claims.
#include "suites/language/atomics/sites.h"

namespace clrun::language::atomics {
namespace {

using Sites = std::vector<Site>;

constexpr Operation fetch_operations[] = {Operation::add,     Operation::sub,    Operation::min,    Operation::max,
                                          Operation::bit_and, Operation::bit_or, Operation::bit_xor};

bool is_extended(Operation operation) { return operation != Operation::add && operation != Operation::sub; }

// OpenCL C 1.1 has the 32-bit functions as atomic_*. Extensions have those and the 64-bit ones as atom_*.
Sites legacy_sites(const Device& device, const Scalar& type, const std::string& space) {
  Sites sites;
  const auto add = [&](const std::string& name, std::string_view arguments, Effect effect, Operation operation = {}) {
    sites.push_back({name, fmt::format("$BEFORE = {}($COUNTER{});", name, arguments), effect, operation});
  };
  const auto add_all = [&](const std::string& prefix, bool base, bool extended) {
    for (const Operation operation : fetch_operations) {
      if (!(is_extended(operation) ? extended : base)) continue;
      add(prefix + std::string(name_of(operation)), ", $OPERAND", Effect::combine, operation);
    }
    if (!base) return;
    add(prefix + "inc", "", Effect::combine_with_one, Operation::add);
    add(prefix + "dec", "", Effect::combine_with_one, Operation::sub);
    add(prefix + "xchg", ", $OPERAND", Effect::exchange);
    add(prefix + "cmpxchg", ", $GUESS, $OPERAND", Effect::compare_exchange);
  };
  if (type.is_floating()) {
    add("atomic_xchg", ", $OPERAND", Effect::exchange);
    return sites;
  }
  if (type.bytes == 4) add_all("atomic_", true, true);
  const std::string extension = type.bytes == 4 ? "cl_khr_" + space + "_int32" : "cl_khr_int64";
  add_all("atom_", device.has(extension + "_base_atomics"), device.has(extension + "_extended_atomics"));
  return sites;
}

// An order for a read-modify-write, and the strongest that its load and its store can have alone.
struct Order {
  std::string name;
  std::string load;
  std::string store;
};

// How a call spells its order and scope. An empty one is left to the default.
struct Form {
  Order order;
  std::string scope;

  std::string suffix() const { return order.name.empty() ? "" : "_explicit"; }
  std::string arguments(std::initializer_list<std::string_view> orders) const {
    std::string text;
    for (const std::string_view each : orders) text += each.empty() ? "" : fmt::format(", memory_order_{}", each);
    return scope.empty() ? text : text + ", memory_scope_" + scope;
  }
};

// `quick` takes each order and each scope, and the other levels each pair of them.
std::vector<Form> claimed_forms(const Test& t) {
  const auto has = [&](const std::string& feature) { return t.device().has("__opencl_c_atomic_" + feature); };
  std::vector<Order> orders = {{"relaxed", "relaxed", "relaxed"}};
  if (has("order_acq_rel")) {
    orders.insert(
        orders.end(),
        {{"acquire", "acquire", "relaxed"}, {"release", "relaxed", "release"}, {"acq_rel", "acquire", "release"}});
  }
  if (has("order_seq_cst")) orders.push_back({"seq_cst", "seq_cst", "seq_cst"});
  std::vector<std::string> scopes = {"work_group"};
  if (has("scope_device")) scopes.insert(scopes.end(), {"device", ""});
  if (has("scope_all_devices")) {
    scopes.emplace_back(t.device().newest_language < Version{3, 0} ? "all_svm_devices" : "all_devices");
  }
  std::vector<Form> forms;
  for (size_t i = 0; i < orders.size(); ++i) {
    for (size_t j = 0; j < scopes.size(); ++j) {
      const bool on_diagonal = i % scopes.size() == j || j % orders.size() == i;
      if (on_diagonal || t.level() > Level::quick) forms.push_back({orders[i], scopes[j]});
    }
  }
  if (has("order_seq_cst") && has("scope_device")) forms.emplace_back();
  return forms;
}

// Whether atomic_fetch_* takes the type. Floating-point types need cl_ext_float_atomics.
bool can_fetch(const Device& device, const Scalar& type, const std::string& space, Operation operation) {
  if (!type.is_floating()) return true;
  const bool picks = operation == Operation::min || operation == Operation::max;
  if ((is_extended(operation) && !picks) || !device.has("cl_ext_float_atomics")) return false;
  // The extension is newer than the headers.
  constexpr cl_device_info single_capabilities = 0x4231;
  constexpr cl_device_info double_capabilities = 0x4232;
  const cl_bitfield bit = (picks ? 4U : 2U) << (space == "local" ? 16U : 0U);
  return (device.info<cl_bitfield>(type.bytes == 4 ? single_capabilities : double_capabilities) & bit) != 0;
}

Sites c11_sites(const Test& t, const Scalar& type, const std::string& space) {
  Sites sites;
  for (const Form& form : claimed_forms(t)) {
    const Order& order = form.order;
    const auto add = [&](const std::string& name, std::string_view statement, Effect effect, Operation operation = {}) {
      const Fields fields = {
          {"NAME", name + form.suffix()},          {"SUFFIX", form.suffix()},
          {"ORDER", form.arguments({order.name})}, {"ORDERS", form.arguments({order.name, order.load})},
          {"LOAD", form.arguments({order.load})},  {"STORE", form.arguments({order.store})}};
      sites.push_back({filled("$NAME(...$ORDER)", fields), filled(statement, fields), effect, operation,
                       form.scope == "work_group"});
    };
    constexpr std::string_view plain = "$BEFORE = $NAME($COUNTER, $OPERAND$ORDER);";
    for (const Operation operation : fetch_operations) {
      if (!can_fetch(t.device(), type, space, operation)) continue;
      add(fmt::format("atomic_fetch_{}", name_of(operation)), plain, Effect::combine, operation);
    }
    add("atomic_exchange", plain, Effect::exchange);
    add("atomic_store", "$NAME($COUNTER, $OPERAND$STORE); $BEFORE = atomic_load$SUFFIX($COUNTER$LOAD);",
        Effect::store_then_load);
    // A result that contradicts `seen` records 0, which no counter holds.
    add("atomic_compare_exchange_strong",
        "{ $T seen = $GUESS; const bool swapped = $NAME($COUNTER, &seen, $OPERAND$ORDERS); "
        "$BEFORE = swapped == (seen == $GUESS) ? seen : 0; }",
        Effect::compare_exchange);
    // So does one that fails without cause time after time, which would otherwise spin until the time limit.
    add("atomic_compare_exchange_weak",
        "{ $T seen = $GUESS; int tries = 10000; "
        "while (!$NAME($COUNTER, &seen, $OPERAND$ORDERS) && seen == $GUESS && --tries > 0) {} "
        "$BEFORE = tries > 0 ? seen : 0; }",
        Effect::compare_exchange);
  }
  return sites;
}

std::string pragmas_of(const Device& device) {
  std::string text;
  for (const std::string& extension : device.extensions) {
    if (!extension.starts_with("cl_khr_") || !extension.ends_with("_atomics")) continue;
    text += "#pragma OPENCL EXTENSION " + extension + " : enable\n";
  }
  return text;
}

// The type that the host takes `name` for, which may be one as wide as a pointer.
const Scalar& underlying(const std::string& name, const Device& device) {
  if (!name.ends_with("_t")) return scalar(name);
  const std::string sign = name == "size_t" || name == "uintptr_t" ? "u" : "";
  return scalar(sign + (device.address_bits == 64 ? "long" : "int"));
}

Requirement needs_atomic(const std::string& name, bool is_c11) {
  return [=](const Device& device) {
    const Scalar& type = underlying(name, device);
    const std::string_view wide =
        is_c11 ? " cl_khr_int64_base_atomics cl_khr_int64_extended_atomics" : " cl_khr_int64_base_atomics";
    return needs(fmt::format("{}{}", type.name, type.bytes == 8 ? wide : ""))(device);
  };
}

void add_functions(Registry& tests, bool is_c11, const std::string& space, const std::string& name, Level from_level) {
  const auto sites_of = [=](const Test& t) {
    const Scalar& type = underlying(name, t.device());
    return is_c11 ? c11_sites(t, type, space) : legacy_sites(t.device(), type, space);
  };
  const auto fields = [=](const Test& t, Random) {
    const Sites sites = sites_of(t);
    const std::string load = "atomic_load_explicit(&shared[site], memory_order_relaxed, memory_scope_work_group)";
    return Fields{{"PRAGMAS", pragmas_of(t.device()) + std::string(underlying(name, t.device()).pragma())},
                  {"T", name},
                  {"ATOMIC", is_c11 ? "atomic_" + name : name},
                  {"SITES", std::to_string(sites.size())},
                  {"CALLS", filled(calls_of(sites, space == "local"), {{"T", name}})},
                  {"INITIALIZE",
                   is_c11 ? "atomic_init(&shared[site], GROUP_COUNTER(site))" : "shared[site] = GROUP_COUNTER(site)"},
                  {"FINAL", is_c11 ? load : "shared[site]"}};
  };
  const auto body = [=](Test& t, const Kernel& kernel) {
    check_sites(t, kernel, underlying(name, t.device()), sites_of(t), space == "local");
  };
  KernelFile("atomics/contended", is_c11 ? Dialect::newest : Dialect::default_1_x, "atomics")
      .add(tests, {.name = fmt::format("{}/{}/{}", is_c11 ? "c11" : "legacy", space, name),
                   .anchor = is_c11 ? "operations-on-atomic-types" : "atomic-legacy",
                   .requirements = {is_c11 ? needs_language(2, 0) : needs_language(1, 1), needs_atomic(name, is_c11)},
                   .body = body,
                   .section = space,
                   .fields = fields,
                   .from_level = from_level,
                   .batch = is_c11 && from_level > Level::quick ? name : "",
                   .cost = is_c11 ? 0.55 : 0.1});
}

CLRUN_TESTS {
  for (const std::string space : {"global", "local"}) {
    for (const std::string name : {"int", "uint", "long", "ulong", "float"}) {
      add_functions(tests, false, space, name, name == "uint" || name == "long" ? Level::standard : Level::quick);
    }
    for (const std::string name :
         {"int", "uint", "long", "ulong", "float", "double", "intptr_t", "uintptr_t", "size_t", "ptrdiff_t"}) {
      const bool is_quick = name == "int" || (space == "global" ? name == "ulong" : name == "float");
      add_functions(tests, true, space, name, is_quick ? Level::quick : Level::standard);
    }
  }
}

}  // namespace
}  // namespace clrun::language::atomics
