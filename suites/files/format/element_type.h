#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace clrun::files {

enum class NumberKind { signed_integer, unsigned_integer, floating };

// A scalar type of OpenCL C. A value of it is held as its bits, in the low end of 64.
struct ScalarType {
  std::string_view name;
  size_t size;
  NumberKind kind;

  bool is_floating() const { return kind == NumberKind::floating; }

  uint64_t load(const std::byte* from) const;
  void store(uint64_t bits, std::byte* to) const;

  // For an integer type: 64 bits that order, as an unsigned number, the way the values do. Distances are kept.
  uint64_t rank(uint64_t bits) const;

  // For a floating-point type.
  double to_double(uint64_t bits) const;
  uint64_t from_double(double value) const;

  // As in C: decimal, 0x or a leading 0. An integer wraps to the type, which piglit's own files rely on.
  std::optional<uint64_t> parse(std::string_view word) const;

  // A word that `parse` gives back these bits for, apart from the payload of a NaN.
  std::string text(uint64_t bits) const;
};

// A scalar or vector type.
struct ElementType {
  const ScalarType* scalar = nullptr;
  unsigned width = 1;

  static std::optional<ElementType> named(std::string_view name);
  std::string name() const;

  unsigned stored_width() const { return width == 3 ? 4 : width; }
  size_t size() const { return scalar->size * stored_width(); }

  // The unsigned integer type of the same shape.
  ElementType as_bits() const;

  bool operator==(const ElementType&) const = default;
};

const ScalarType* find_scalar(NumberKind kind, size_t size);

}  // namespace clrun::files
