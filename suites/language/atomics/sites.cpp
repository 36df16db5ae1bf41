#include "suites/language/atomics/sites.h"

#include <array>
#include <map>

#include "suites/language/elements.h"
#include "suites/language/launch.h"

namespace clrun::language::atomics {
namespace {

// One item's call.
struct Call {
  Bits operand;
  Bits guess;
  Bits before;
};

// Picks values that keep a counter changing, and that neither overflow nor round.
class Operands {
 public:
  Operands(Random& random, const Scalar& type, const Site& site, size_t callers)
      : random_(random), type_(type), site_(site), callers_(callers) {
    // Two differ from the first in one bit only, at either end.
    const Bits first = type.random(random);
    palette_ = {first, first ^ 1, first ^ (type.all_ones() / 2 + 1), type.random(random)};
  }

  Bits initial() {
    if (site_.effect == Effect::combine_with_one) return type_.from_integer(site_.operation == Operation::add ? -9 : 9);
    if (site_.effect != Effect::combine) return next();
    switch (site_.operation) {
      case Operation::add:
      case Operation::sub: return type_.from_number(7.5);
      case Operation::bit_and:
      case Operation::bit_or: return identity_of(site_.operation, type_);
      default: return next();
    }
  }

  Bits next() {
    if (site_.effect == Effect::combine_with_one) return 1;
    if (site_.effect == Effect::compare_exchange) return random_.pick(palette_);
    if (site_.effect != Effect::combine) return type_.random(random_);
    const int64_t largest = type_.bytes == 8 ? int64_t{1} << 36 : 1000;
    const Bits place = random_.below(std::max<size_t>(callers_, 8 * type_.bytes));
    const Bits rare_bit = place < 8 * type_.bytes ? Bits{1} << place : 0;
    switch (site_.operation) {
      case Operation::add:
      case Operation::sub: return type_.from_integer(random_.between(-largest, largest));
      case Operation::bit_and: return ~rare_bit & type_.all_ones();
      case Operation::bit_or: return rare_bit;
      default: return type_.random(random_);
    }
  }

 private:
  Random& random_;
  const Scalar& type_;
  const Site& site_;
  size_t callers_;
  std::array<Bits, 4> palette_;
};

Bits value_after(const Call& call, const Site& site, const Scalar& type) {
  if (site.effect == Effect::exchange) return call.operand;
  if (site.effect == Effect::compare_exchange) return call.before == call.guess ? call.operand : call.before;
  return combine(site.operation, type, call.before, call.operand);
}

// Each call is a step from one value to another. A serial order is a path from `initial` to `last` that takes every
// step once, which exists if and only if each value is left as often as it is reached and all steps can be reached.
std::string why_not_serial(const std::vector<Call>& calls, Bits initial, Bits last, const Site& site,
                           const Scalar& type) {
  std::multimap<Bits, Bits> steps;
  std::map<Bits, int> arrivals = {{initial, 1}};
  --arrivals[last];
  for (const Call& call : calls) {
    const Bits after = value_after(call, site, type);
    steps.emplace(call.before, after);
    --arrivals[call.before];
    ++arrivals[after];
  }
  for (const auto& [value, surplus] : arrivals) {
    if (surplus >= 0) continue;
    return fmt::format("{} was {} more often than any calls left it there", shown(type, value),
                       value == last ? "returned or left at the end" : "returned");
  }
  for (std::vector<Bits> reached = {initial}; !reached.empty();) {
    const auto [first, end] = steps.equal_range(reached.back());
    reached.pop_back();
    for (auto step = first; step != end; ++step) reached.push_back(step->second);
    steps.erase(first, end);
  }
  return steps.empty() ? "" : shown(type, steps.begin()->first) + " was returned, which the counter never held";
}

// An item has stored before it loads, so it cannot see the initial value.
std::string why_not_stored(const std::vector<Call>& calls, Bits last, const Scalar& type) {
  std::map<Bits, bool> was_stored = {{last, false}};
  for (const Call& call : calls) was_stored[call.before] = false;
  for (const Call& call : calls) was_stored[call.operand] = true;
  for (const auto& [value, stored] : was_stored) {
    if (!stored) return shown(type, value) + " was loaded, which no item stored";
  }
  return "";
}

}  // namespace

std::string calls_of(const std::vector<Site>& sites, bool is_local) {
  std::string text;
  for (size_t i = 0; i < sites.size(); ++i) {
    const std::string_view global_counter = sites[i].per_group ? "GROUP_COUNTER" : "DEVICE_COUNTER";
    const Fields fields = {
        {"BEFORE", fmt::format("BEFORE({})", i)},
        {"OPERAND", fmt::format("OPERAND({})", 2 * i)},
        {"GUESS", fmt::format("OPERAND({})", 2 * i + 1)},
        {"COUNTER", is_local ? fmt::format("&shared[{}]", i) : fmt::format("&{}({})", global_counter, i)}};
    text += "  " + filled(sites[i].statement, fields) + "\n";
  }
  return text;
}

void check_sites(Test& t, const Kernel& kernel, const Scalar& type, const std::vector<Site>& sites, bool is_local) {
  const size_t groups = t.by_level(4, 16, 128);
  const size_t group_size = kernel.largest_group(64);
  const size_t items = groups * group_size;
  const auto callers_of = [&](const Site& site) { return is_local || site.per_group ? group_size : items; };
  std::vector<Bits> initial;
  std::vector<Bits> operands;
  for (const Site& site : sites) {
    Operands source(t.rng(), type, site, callers_of(site));
    for (size_t i = 0; i < groups; ++i) initial.push_back(source.initial());
    for (size_t i = 0; i < 2 * items; ++i) operands.push_back(source.next());
  }
  const Elements returned(t, type, sites.size() * items);
  const Elements counters(t, type, initial);
  kernel.run(repeated(group_size, groups), returned, counters, Elements(t, type, operands));
  const std::vector<Bits> before = returned.read();
  const std::vector<Bits> last = counters.read();

  for (size_t i = 0; i < sites.size(); ++i) {
    const size_t callers = callers_of(sites[i]);
    for (size_t team = 0; team < items / callers; ++team) {
      std::vector<Call> calls;
      for (size_t item = team * callers; item < (team + 1) * callers; ++item) {
        calls.push_back(
            {operands[2 * i * items + item], operands[(2 * i + 1) * items + item], before[i * items + item]});
      }
      const size_t counter = i * groups + team;
      const std::string why = sites[i].effect == Effect::store_then_load
                                  ? why_not_stored(calls, last[counter], type)
                                  : why_not_serial(calls, initial[counter], last[counter], sites[i], type);
      t.expect(why.empty(), "no order of {} calls of {} explains their results: {}", callers, sites[i].label, why);
    }
  }
}

}  // namespace clrun::language::atomics
