#pragma once

#include <string>
#include <string_view>

#include "suites/language/scalar.h"

namespace clrun::language::printing {

// A conversion specification for a number: "%-8.3v4hlf" is {"-8.3", 'f', 4}.
struct Conversion {
  std::string modifiers;  // flags, field width and precision
  char letter;
  unsigned width = 1;

  std::string text(const Scalar& type) const;
};

// What the host's C library prints for one value.
std::string printed_on_host(const Conversion& conversion, const Scalar& type, Bits value);

// False when the text would have more digits than the type holds, of which C does not fix the last.
bool is_determined(const Conversion& conversion, const Scalar& type, Bits value);

// Whether the specification allows `text` for the value. It leaves open which way a tie rounds, how an infinity and a
// NaN are spelled, and the first digit of a hexadecimal float.
bool is_allowed(std::string_view text, const Conversion& conversion, const Scalar& type, Bits value);

}  // namespace clrun::language::printing
