#pragma once

#include "suites/language/generated/tree.h"

namespace clrun::language::generated {

// A place in a variable, counted in scalars, and the array around it that a pointer to it must stay in.
struct Address {
  size_t variable = 0;
  size_t offset = 0;
  size_t begin = 0;
  size_t end = 0;

  static constexpr size_t cells = 4;
  static Address in(const Value& pointer);
  Value as_pointer() const;
};

size_t cells_in(const Type& type, const Program& program);

// The memory of one launch. It throws Invalid for a race, and for a read of something that was never written.
class Memory {
 public:
  explicit Memory(const Program& program);

  void start_group(unsigned group);
  void pass_barrier(size_t fences);

  Value load(const Address& address, size_t count, unsigned item);
  void store(const Address& address, const Value& value, unsigned item);
  void update_atomically(const Address& address, size_t atomic_operation, Number operand, unsigned item);
  // A private variable begins or ends its life.
  void forget(size_t variable, unsigned item);

  // A buffer, up to the last element that was touched.
  Value contents(size_t variable) const;

 private:
  enum Access : size_t { reading, writing, first_atomic };

  // Who made one kind of access to a cell last.
  struct Touch {
    static constexpr int nobody = -1;
    static constexpr int several = -2;
    int group = nobody;
    int item = nobody;
    unsigned barriers = 0;
  };
  using History = std::array<Touch, first_atomic + atomic_operations.size()>;

  struct Object {
    Space space;
    size_t size;  // of each item's copy, in private memory
    std::vector<std::optional<Number>> cells;
    std::vector<History> histories;  // for memory that items share and can write
    size_t touched = 0;
  };

  std::optional<Number>& touch(size_t variable, size_t offset, size_t access, unsigned item);
  void note_access(History& history, Space space, size_t access, int item) const;

  const Program& program_;
  std::vector<Object> objects_;
  int group_ = 0;
  unsigned local_barriers_ = 0;
  unsigned global_barriers_ = 0;
};

}  // namespace clrun::language::generated
