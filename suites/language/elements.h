#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/testing/test.h"
#include "suites/language/scalar.h"

namespace clrun::language {

// What a failure calls an element, and the vector width that it belongs to, if any.
struct Label {
  std::string text;
  unsigned width = 0;
};

// A guarded buffer whose type is chosen at run time.
class Elements {
 public:
  Elements(Test& t, const Scalar& type, std::span<const Bits> values);
  Elements(Test& t, const Scalar& type, size_t count);  // starts as poison

  operator cl_mem() const { return bytes_; }
  std::vector<Bits> read() const;

  // An element without an expected value is one that the specification leaves undefined.
  void expect(std::span<const std::optional<Bits>> expected, const std::function<Label(size_t)>& label_of) const;

 private:
  Test& test_;
  Scalar type_;
  Buffer<cl_uchar> bytes_;
};

inline Bits poison_of(const Scalar& type) { return poison<Bits>() & type.all_ones(); }

// The values as memory holds them.
std::vector<cl_uchar> packed(const Scalar& type, std::span<const Bits> values);

// As a failure message prints it.
std::string shown(const Scalar& type, Bits value);

}  // namespace clrun::language
