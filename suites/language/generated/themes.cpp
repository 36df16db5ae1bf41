#include "suites/language/generated/themes.h"

#include <algorithm>

namespace clrun::language::generated {

std::string Theme::optional_types() const {
  const auto uses = [&](Scalar scalar) { return std::count(scalars.begin(), scalars.end(), scalar) > 0; };
  // Comparing vectors of double gives vectors of long.
  if (uses(Scalar::f64)) return "double long";
  return uses(Scalar::i64) || uses(Scalar::u64) ? "long" : "";
}

std::span<const Theme> themes() {
  using enum Scalar;
  // clang-format off
  static const std::vector<Theme> all{
      // name        scalars                                        vectors, depth, arithmetic, aggregates, pointers,
      //                                                                    calls, control, exits, sharing, dead ends
      {"arithmetic", {i8, u8, i16, u16, i32, u32, u32, i64, u64, u64},  0, 3, {12, 1, 0, 1, 3, 1, 0, 0}},
      {"vectors",    {i8, u8, i16, u16, i32, u32, i64, u64, f32},      75, 2, {10, 1, 1, 1, 3, 1, 1, 0}},
      {"doubles",    {f64, f64, f64, f32, i32},                        20, 2, { 8, 1, 1, 1, 2, 1, 4, 0}},
      {"structs",    {i8, u8, u16, i32, u32, u32, u64, f32},           15, 1, { 4, 6, 6, 5, 3, 1, 1, 0}},
      {"control",    {u8, i32, u32, u32, f32},                          5, 1, { 5, 1, 1, 2, 8, 6, 0, 0}},
      {"barriers",   {u16, i32, i32, u32, u32, f32},                   10, 1, { 4, 2, 2, 2, 3, 1, 8, 0}},
      {"guards",     {i32, u32, u32, u64},                              0, 1, { 4, 1, 1, 1, 7, 3, 5, 3}},
      {"mixed",      {i8, u8, i16, u16, i32, u32, u32, i64, u64, f32}, 25, 2, { 5, 2, 2, 2, 4, 2, 4, 1}},
  };
  // clang-format on
  return all;
}

}  // namespace clrun::language::generated
