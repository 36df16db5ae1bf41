#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "suites/language/generated/types.h"

// The syntax tree of a kernel. It is a plain value, so an edit is a copy with a change.
namespace clrun::language::generated {

enum class Op : uint8_t {
  literal,      // `number`, in every lane
  variable,     // `subject`
  index,        // {array or pointer, subscript}
  field,        // {struct}; `subject` is the field
  dereference,  // {pointer}
  swizzle,      // {vector}; `subject` has four bits for each lane taken
  address_of,   // {place}
  list,         // the parts of a vector, an array or a struct; one scalar fills a vector
  work_item,    // `subject` is the Query, and `number` the dimension
  operation,    // `subject` is in operations()
  cast,         // {number}
  saturate,     // {number}
  reinterpret,  // {integer}
  choose,       // {condition, then, otherwise}
  both,         // &&
  either,       // ||
  any_lane,     // {mask}
  all_lanes,    // {mask}
  call,         // `subject` is the function. Only ever a whole initialiser or statement, so all is sequenced
};

enum class Query : uint8_t { local_id, global_id, group_id, local_size, global_size, num_groups };

// Every conversion is a node, so the type here is the one that C gives the printed text.
struct Expr {
  Op op = Op::literal;
  Type type;
  std::vector<Expr> operands;
  size_t subject = 0;
  Number number = 0;
  size_t label = 0;  // by which the shrinker finds a node again; no part of its meaning

  unsigned lane(unsigned position) const { return subject >> (4 * position) & 15; }
  bool operator==(const Expr& other) const;
};

struct Stmt;
using Block = std::vector<Stmt>;

enum class Kind : uint8_t {
  declare,        // {variable, initialiser if any}
  assign,         // {place, value}
  atomic,         // {place, value}; `subject` is in atomic_operations
  call,           // {call}
  barrier,        // `subject` has the fences
  branch,         // {condition}; blocks: then, else
  for_loop,       // {counter, first value, condition, next value}; blocks: body
  while_loop,     // {condition}; blocks: body
  do_loop,        // {condition}; blocks: body
  switch_on,      // {selector}; blocks: case 0, case 1 and so on, then default
  break_out,      //
  continue_loop,  //
  return_from,    // {value if any}
};

constexpr size_t local_fence = 1;
constexpr size_t global_fence = 2;

// Their order does not matter, as long as one kind alone touches a value between two barriers.
struct AtomicOperation {
  std::string_view name;
  std::string_view operation;
};
constexpr std::array<AtomicOperation, 5> atomic_operations{
    {{"atomic_add", "+"}, {"atomic_or", "|"}, {"atomic_xor", "^"}, {"atomic_min", "min"}, {"atomic_max", "max"}}};

struct Stmt {
  Kind kind = Kind::barrier;
  std::vector<Expr> exprs;
  std::vector<Block> blocks;
  size_t subject = 0;
  size_t label = 0;

  bool is_loop() const { return kind == Kind::for_loop || kind == Kind::while_loop || kind == Kind::do_loop; }
  bool is_jump() const { return kind == Kind::break_out || kind == Kind::continue_loop || kind == Kind::return_from; }
  // Whether the first expression is written, not read.
  bool has_target() const {
    return kind == Kind::declare || kind == Kind::assign || kind == Kind::atomic || kind == Kind::for_loop;
  }
};

enum class Storage : uint8_t {
  automatic,  // declared by a statement, or a parameter of a function
  argument,   // a scalar argument of the kernel
  input,      // a buffer that is only read
  output,     // a buffer whose last contents are checked
  local,
  local_argument,
  table,  // constant, at program scope
};

Space space_of(Storage storage);

struct Variable {
  std::string_view stem;  // of its name
  Type type;
  Storage storage = Storage::automatic;
  Value contents;  // at the start, for an argument, a buffer or a table
  bool restricted = false;
};

struct Function {
  std::optional<Type> returns;
  std::vector<size_t> parameters;
  Block body;
};

constexpr unsigned most_group_items = 128;

struct Launch {
  std::array<unsigned, 3> local{1, 1, 1};
  unsigned groups = 1;  // side by side in the first dimension
  bool size_is_declared = false;

  unsigned group_items() const { return local[0] * local[1] * local[2]; }
  unsigned items() const { return group_items() * groups; }
  unsigned dimensions() const { return local[2] > 1 ? 3 : local[1] > 1 ? 2 : 1; }
};

// Trees refer to structs, variables and functions by index, so those that fall out of use keep their place.
struct Program {
  std::vector<std::vector<Type>> records;  // the fields of each struct; each uses only earlier ones
  std::vector<Variable> variables;
  std::vector<Function> functions;  // each calls only earlier ones
  Block body;
  Launch launch;
};

// Making trees.

// `whole` is a whole number, also for a real type.
Expr literal(const Type& type, Number whole);
Expr work_item(Query query, unsigned dimension = 0);
Expr operate(std::string_view name, std::vector<Expr> operands);
// The second operand is a literal of the first one's type.
Expr operate(std::string_view name, Expr left, Number whole);
Expr cast_to(Scalar scalar, Expr value);
Expr element_of(Expr array, Expr subscript);
Expr address_of(Expr place, const Program& program);
Expr choose(Expr condition, Expr then, Expr otherwise);
Stmt assign(Expr place, Expr value);
Stmt only_if(Expr condition, Block then);
Stmt barrier(size_t fences);

// Looking at trees. Each visit goes from the outside in, and in the order of the text.

// The variable that a place is part of. None when it is reached through a pointer.
std::optional<size_t> root_variable(const Expr& place);

void visit_blocks(Program& program, const std::function<void(Block&)>& visit);
void visit_nodes(const Expr& expr, const std::function<void(const Expr&)>& visit);
// The statement's own expressions and those of the statements in it, with the statement that each belongs to.
void visit_nodes(const Block& block, const std::function<void(const Stmt&, const Expr&)>& visit);
void visit_nodes(const Program& program, const std::function<void(const Stmt&, const Expr&)>& visit);

// Where a statement stands.
struct Position {
  Block* block;
  size_t index;

  Stmt& statement() const { return (*block)[index]; }
  Block::iterator iterator() const { return block->begin() + index; }
};
std::vector<Position> positions_in(Program& program);

// The expressions that are read, so that any other of the same type could stand in for them.
std::vector<Expr*> values_in(Program& program);

}  // namespace clrun::language::generated
