#pragma once

#include <optional>
#include <span>

#include "suites/runtime/support/info.h"
#include "suites/runtime/support/objects.h"

namespace clrun::runtime::errors {

// Values that no version or extension gives a meaning.
constexpr cl_uint unknown_name = 0x7fff'1234;
constexpr cl_bitfield unknown_flag = cl_bitfield{1} << 57;

// A table of invalid calls, a row to a line, with valid objects for their other arguments:
//
//   m.given("a size of 0").expect(CL_INVALID_BUFFER_SIZE, CL(clCreateBuffer).status(m.context, 0, 0, nullptr));
//
// `given` comes first so that a crash names its row. A call that is wrongly accepted stays inside memory that is ours.
class Misuse {
 public:
  static constexpr size_t size = 1024;  // of a buffer
  static constexpr Triple pixels = {8, 8, 1};

  explicit Misuse(Test& test);

  Misuse& given(const char* what);

  // A call may be wrong in two ways, or the specification may have named another code in an earlier version.
  void expect(cl_int expected, cl_int actual) { expect(expected, expected, actual); }
  void expect(cl_int expected, cl_int also_right, cl_int actual);

  // A query that does not exist, and a valid one with too little room.
  void expect_info_errors(const Info& info, cl_uint valid_query);

  bool since(unsigned major, unsigned minor) const { return device.version >= Version{major, minor}; }

  // Drivers crash on null pointers and handles most. That ends a table and takes two new processes, so `quick` leaves
  // these rows out, and they come last.
  bool tries_nulls() const { return t.level() != Level::quick; }

  // Each call makes a new object, which lasts as long as this.
  cl_mem buffer(cl_mem_flags flags = CL_MEM_READ_WRITE);
  cl_mem fenced_buffer();  // inside a larger one, so that a call that goes past its end does no harm
  cl_mem image(cl_mem_flags flags = CL_MEM_READ_WRITE, cl_mem_object_type type = CL_MEM_OBJECT_IMAGE2D);
  cl_mem keep(Memory memory);
  cl_kernel kernel(const char* name);
  cl_program unbuilt_program();
  cl_event finished_command();

  // These belong to another context.
  cl_context other_context();
  cl_mem foreign_buffer();
  cl_mem foreign_image();
  cl_event foreign_event();

  // Waits for whatever was wrongly accepted.
  void finish();
  bool accepted_one() const { return accepted_one_; }

  Test& t;
  const Device& device;
  cl_device_id id;
  cl_context context;
  cl_command_queue queue;
  void* host;  // with far more room than any call here could use

 private:
  Queue own_queue_;
  bool accepted_one_ = false;
  std::optional<Checks::Scope> row_;
  std::vector<Memory> memories_;
  std::vector<Kernel> kernels_;
  std::vector<Program> programs_;
  std::vector<Event> events_;
};

// The rows that every fill of linear memory has.
void bad_patterns(Misuse& m,
                  const std::function<cl_int(const void*, size_t pattern_size, size_t offset, size_t size)>& fill);

// The invalid calls of one function.
struct Table {
  const char* function;
  void (*rows)(Misuse& m);
  Version since = {1, 0};
  bool (*is_claimed)(const Device&) = nullptr;
  const char* claim = nullptr;
};

// Each becomes runtime/errors/<function>.
void add_tables(Registry& tests, std::span<const Table> tables);

void add_error_test(Registry& tests, const std::string& name, const std::string& spec,
                    std::vector<Requirement> requirements, void (*rows)(Misuse& m), Level from_level = Level::quick);

}  // namespace clrun::runtime::errors
