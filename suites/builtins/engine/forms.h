#pragma once

#include "suites/builtins/engine/problem.h"
#include "suites/builtins/engine/setting.h"

namespace clrun::builtins {

// Bits for Form::scalar_form.
constexpr unsigned first_scalar = 1;
constexpr unsigned second_scalar = 2;
constexpr unsigned third_scalar = 4;
constexpr unsigned fourth_scalar = 8;

// In place of those, for an operator: a scalar on its right, and from `standard` one on its left too.
constexpr unsigned either_scalar = 16;

// A function that works on each lane of a vector by itself.
struct Form {
  std::string expression;
  std::shared_ptr<const Oracle> oracle;
  Shaping shaping;
  SampleSizes samples;
  std::vector<unsigned> widths = all_widths;
  unsigned scalar_form = 0;       // operands that may also be scalars beside a vector
  bool only_scalar_form = false;  // and cannot be vectors
  bool sweeps = true;             // and combines edge values; otherwise there is only a sample
  bool takes_literals = true;
  std::string options;
};

// Adds its problems: every width from memory, the scalar form, each kind of pointer, and literals. The first is the
// main.
void add_form(const Form& form, Setting& setting, std::vector<Problem>& problems);

// Adds a small problem of cases on which the specification is unclear, so that a wrong result is a warning.
void add_unclear_cases(Form form, Shape confine, Setting& setting, std::vector<Problem>& problems);

// Adds a function that works across the lanes of a vector of one width, which its oracle's columns give.
void add_vector_form(const Form& form, unsigned width, Setting& setting, std::vector<Problem>& problems);

// A few cases, mostly of edge values, whose results are defined.
std::vector<Values> defined_cases(const Oracle& oracle, const Shaping& shaping, size_t count, Setting& setting);

// An expression that reads vector `index` of an array, and a statement that writes it.
std::string load_vector(const Type& type, unsigned width, std::string_view array, std::string_view index = "i");
std::string store_vector(const Type& type, unsigned width, std::string_view array, std::string_view value,
                         std::string_view index = "i");

// "name({0}, {1})"
std::string function_call(std::string_view name, size_t operands, bool has_pointer = false);

}  // namespace clrun::builtins
