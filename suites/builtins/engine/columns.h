#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "suites/builtins/engine/types.h"

namespace clrun::builtins {

constexpr size_t most_operands = 4;
constexpr size_t most_results = 2;
constexpr size_t most_values = 48;  // in the operands of one case: shuffle2 takes three vectors of 16

// One operand or result of every case, as an array.
struct Column {
  const Type* type;
  unsigned lanes = 1;  // values in one case; more than one where a function works across a vector

  size_t case_bytes() const { return type->bytes() * lanes; }
  size_t block_bytes() const { return case_bytes() * block_size; }
};

struct Signature {
  std::vector<Column> operands;
  std::vector<Column> results;
};

// Where each column of a block starts.
using Arrays = std::array<std::byte*, most_operands>;

inline Arrays advanced(Arrays arrays, std::span<const Column> columns, size_t blocks) {
  for (size_t i = 0; i < columns.size(); ++i) arrays[i] += blocks * columns[i].block_bytes();
  return arrays;
}

// The operands or the results of one case: the lanes of each column in turn.
class Values {
 public:
  Values() = default;
  Values(std::span<const Column> columns, const Arrays& arrays, size_t index) {
    for (size_t i = 0; i < columns.size(); ++i) {
      const auto [type, lanes] = columns[i];
      for (size_t lane = 0; lane < lanes; ++lane) push_back(type->load(arrays[i], index * lanes + lane));
    }
  }

  void store(std::span<const Column> columns, const Arrays& arrays, size_t index) const {
    const Bits* next = values_.data();
    for (size_t i = 0; i < columns.size(); ++i) {
      const auto [type, lanes] = columns[i];
      for (size_t lane = 0; lane < lanes; ++lane) type->store(arrays[i], index * lanes + lane, *next++);
    }
  }

  void push_back(Bits value) { values_[size_++] = value; }
  size_t size() const { return size_; }
  Bits& operator[](size_t index) { return values_[index]; }
  Bits operator[](size_t index) const { return values_[index]; }

 private:
  std::array<Bits, most_values> values_;
  size_t size_ = 0;
};

// The type of each of a case's values.
inline std::vector<const Type*> value_types(std::span<const Column> columns) {
  std::vector<const Type*> types;
  for (const Column& column : columns) types.insert(types.end(), column.lanes, column.type);
  return types;
}

// Host memory for one block.
class BlockStorage {
 public:
  explicit BlockStorage(std::span<const Column> columns) {
    for (size_t i = 0; i < columns.size(); ++i) {
      bytes_[i].resize(columns[i].block_bytes());
      arrays_[i] = bytes_[i].data();
    }
  }
  BlockStorage(const BlockStorage&) = delete;
  BlockStorage& operator=(const BlockStorage&) = delete;

  const Arrays& arrays() const { return arrays_; }

 private:
  std::array<std::vector<std::byte>, most_operands> bytes_;
  Arrays arrays_{};
};

}  // namespace clrun::builtins
