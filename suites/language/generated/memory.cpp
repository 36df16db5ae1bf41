#include "suites/language/generated/memory.h"

#include <algorithm>

#include "suites/language/generated/invalid.h"
#include "suites/language/generated/operations.h"

namespace clrun::language::generated {
namespace {

Number known(const std::optional<Number>& cell) {
  if (!cell) throw Invalid("a value is read that was never written");
  return *cell;
}

}  // namespace

Address Address::in(const Value& pointer) {
  const auto part = [&](size_t i) { return static_cast<size_t>(pointer[i]); };
  return {part(0), part(1), part(2), part(3)};
}

Value Address::as_pointer() const { return {variable, offset, begin, end}; }

size_t cells_in(const Type& type, const Program& program) {
  if (type.points_into) return Address::cells;
  size_t element = type.record ? 0 : type.width;
  if (type.record) {
    for (const Type& field : program.records[*type.record]) element += cells_in(field, program);
  }
  return element * std::max(type.length, 1U);
}

Memory::Memory(const Program& program) : program_(program) {
  for (const Variable& variable : program.variables) {
    Object& object = objects_.emplace_back(Object{space_of(variable.storage), cells_in(variable.type, program)});
    const size_t copies = object.space == Space::own ? program.launch.group_items() : 1;
    object.cells.reserve(copies * object.size);
    for (size_t i = 0; i < copies; ++i) {
      object.cells.insert(object.cells.end(), variable.contents.begin(), variable.contents.end());
    }
    object.cells.resize(copies * object.size);
    if (variable.storage == Storage::output) object.histories.resize(object.size);
  }
}

void Memory::start_group(unsigned group) {
  group_ = group;
  for (Object& object : objects_) {
    if (object.space != Space::local) continue;
    object.cells.assign(object.size, std::nullopt);
    object.histories.assign(object.size, {});
  }
}

void Memory::pass_barrier(size_t fences) {
  if ((fences & local_fence) != 0) ++local_barriers_;
  if ((fences & global_fence) != 0) ++global_barriers_;
}

Value Memory::load(const Address& address, size_t count, unsigned item) {
  Value value(count);
  for (size_t i = 0; i < count; ++i) value[i] = known(touch(address.variable, address.offset + i, reading, item));
  return value;
}

void Memory::store(const Address& address, const Value& value, unsigned item) {
  for (size_t i = 0; i < value.size(); ++i) touch(address.variable, address.offset + i, writing, item) = value[i];
}

void Memory::update_atomically(const Address& address, size_t atomic_operation, Number operand, unsigned item) {
  std::optional<Number>& cell = touch(address.variable, address.offset, first_atomic + atomic_operation, item);
  const Operation& operation = operations()[operation_index(atomic_operations[atomic_operation].operation, 2)];
  cell = apply_to_lane(operation, uint_type, {known(cell), operand});
}

void Memory::forget(size_t variable, unsigned item) {
  Object& object = objects_[variable];
  std::fill_n(object.cells.begin() + item * object.size, object.size, std::nullopt);
}

Value Memory::contents(size_t variable) const {
  const Object& object = objects_[variable];
  const size_t width = program_.variables[variable].type.width;
  Value value(std::max(width, (object.touched + width - 1) / width * width));
  for (size_t i = 0; i < value.size(); ++i) value[i] = known(object.cells[i]);
  return value;
}

std::optional<Number>& Memory::touch(size_t variable, size_t offset, size_t access, unsigned item) {
  Object& object = objects_[variable];
  object.touched = std::max(object.touched, offset + 1);
  if (!object.histories.empty()) note_access(object.histories[offset], object.space, access, item);
  return object.cells[offset + (object.space == Space::own ? item * object.size : 0)];
}

// Accesses are ordered only within an item, or within a group by a barrier that fences their address space.
void Memory::note_access(History& history, Space space, size_t access, int item) const {
  const unsigned barriers = space == Space::local ? local_barriers_ : global_barriers_;
  for (size_t earlier = 0; earlier < history.size(); ++earlier) {
    const Touch& last = history[earlier];
    const bool commutes = earlier == access && access != writing;
    if (commutes || last.group == Touch::nobody) continue;
    if (last.group != group_) throw Invalid("two groups race");
    if (last.barriers == barriers && last.item != item) {
      throw Invalid("two items race", space == Space::local ? Problem::local_race : Problem::global_race);
    }
  }
  Touch& last = history[access];
  if (last.group == Touch::nobody || (last.group == group_ && last.barriers != barriers))
    last = {group_, item, barriers};
  if (last.group != group_) last.group = Touch::several;
  if (last.item != item) last.item = Touch::several;
}

}  // namespace clrun::language::generated
