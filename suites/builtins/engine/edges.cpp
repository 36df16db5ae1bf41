#include "suites/builtins/engine/edges.h"

#include <cmath>
#include <map>
#include <numbers>
#include <unordered_set>
#include <vector>

namespace clrun::builtins {
namespace {

std::vector<Bits> integer_edges(const Type& type) {
  const Wide top = type.sign_bit();
  const Wide root = Wide{1} << (type.bits / 2);
  const Wide alternating = type.mask() / 3;
  std::vector<Bits> edges;
  const auto add = [&](std::initializer_list<Wide> values) {
    for (const Wide value : values) edges.push_back(static_cast<Bits>(value) & type.mask());
  };
  add({0, 1, -1, top, top - 1, 2, -2, top + 1, top - 2, root, root - 1, -root, 3, -3});
  add({alternating, ~alternating, type.bits - 1, type.bits, type.bits + 1, top / 2, -top / 2, root / 2, root + 1});
  // As exponents, these reach the ends of each floating-point type.
  for (const int exponent : {15, 16, 24, 25, 127, 128, 149, 150, 277, 1023, 1024, 1074, 1075, 2098}) {
    add({exponent, -exponent});
  }
  for (int bit = 0; bit < type.bits; ++bit) {
    const Wide power = Wide{1} << bit;
    add({power, power - 1, power + 1, -power, -power - 1, -power + 1});
  }
  return edges;
}

// Where results overflow, become subnormal or vanish, and arguments that are hard to reduce.
std::vector<double> thresholds(const Type& type) {
  std::vector<double> values = {0x1.f37c8ap+95, 0x1.6ac5b262ca1ffp+849,  // nearest to a multiple of pi/2
                                9.2236,         35.0401,
                                171.6243,  // tgamma overflows
                                2.8356,         9.1945,
                                26.5432,  // erfc becomes subnormal
                                1.4616,         0x1p16};
  for (const int exponent : {type.max_exponent + 1, type.max_exponent + 2, type.min_exponent(),
                             type.min_exponent() - type.precision + 1, type.min_exponent() - type.precision}) {
    for (const double factor : {1.0, std::numbers::ln2, std::log10(2.0)}) values.push_back(exponent * factor);
  }
  for (int multiple = 1; multiple <= 8; ++multiple) values.push_back(multiple * std::numbers::pi / 4);
  for (int whole = 0; whole <= 10; ++whole) values.insert(values.end(), {whole + 0.5, whole + 1.0});
  for (int exponent = -type.precision - 2; exponent <= 64; ++exponent) values.push_back(std::ldexp(1, exponent));
  for (const int bits : {7, 8, 15, 16, 22, 31, 32, 51}) {
    for (const double step : {-1.0, -0.5, 0.5, 1.0}) values.push_back(std::ldexp(1, bits) + step);
  }
  // The ends of the narrower types, and the ties beyond them.
  for (const Type* narrow : {&half_type, &float_type}) {
    const double smallest = narrow->to_double(1);
    values.insert(values.end(), {narrow->largest(), narrow->largest() + double(narrow->ulp(narrow->largest())) / 2,
                                 narrow->smallest_normal(), narrow->smallest_normal() - smallest / 2, smallest,
                                 smallest / 2, smallest * 1.5});
  }
  return values;
}

std::vector<Bits> floating_edges(const Type& type) {
  std::vector<Bits> edges;
  const auto add = [&](std::initializer_list<Bits> values) {
    for (const Bits value : values)
      edges.insert(edges.end(), {value & type.mask(), (value ^ type.sign_bit()) & type.mask()});
  };
  const auto of = [&](double value) { return type.from_double(value); };
  const auto power = [&](int exponent) { return of(std::ldexp(1, exponent)); };
  const Bits infinite = type.infinity_bits();
  const Bits normal = type.fraction_mask() + 1;
  add({0, of(1), infinite, infinite | type.quiet_bit(), 1, normal, infinite - 1});
  add({normal - 1, of(0.5), of(1) - 1, of(1) + 1, of(1.5), of(2), of(3)});
  add({of(0.25), of(2.5), of(4), power(1 - type.precision), power(-type.precision), power(type.precision - 1),
       power(type.precision) - 1, power(type.precision), power(type.max_exponent / 2 + 1),
       power(type.min_exponent() / 2 - 1), power(type.max_exponent), infinite + 1});
  for (const double threshold : thresholds(type)) add({of(threshold), of(threshold) - 1, of(threshold) + 1});
  return edges;
}

}  // namespace

std::span<const Bits> edge_values(const Type& type) {
  static const auto tables = [] {
    std::map<const Type*, std::vector<Bits>> made;
    for (const Type* each : all_types) {
      std::unordered_set<Bits> seen;
      for (const Bits value : each->is_floating() ? floating_edges(*each) : integer_edges(*each)) {
        if (seen.insert(value).second) made[each].push_back(value);
      }
    }
    return made;
  }();
  return tables.at(&type);
}

}  // namespace clrun::builtins
