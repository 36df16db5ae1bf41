#include "suites/runtime/errors/misuse.h"

namespace clrun::runtime::errors {

Misuse::Misuse(Test& test)
    : t(test),
      device(t.device()),
      id(device.id),
      context(t.context()),
      host(t.host_output<char>(64 * size).data()),
      own_queue_(t.new_queue(0)) {
  queue = own_queue_;
}

Misuse& Misuse::given(const char* what) {
  row_.reset();
  row_.emplace(t, what, 0);
  return *this;
}

void Misuse::expect(cl_int expected, cl_int also_right, cl_int actual) {
  t.expect_or_warn(actual == expected || actual == also_right, "{}, expected {}", error_name(actual),
                   error_name(expected));
  accepted_one_ |= actual == CL_SUCCESS;
  // What was accepted may crash later, and should do so under its own row.
  if (actual == CL_SUCCESS) finish();
  row_.reset();
}

void Misuse::expect_info_errors(const Info& info, cl_uint valid_query) {
  given("an unknown query").expect(CL_INVALID_VALUE, info.status(unknown_name));
  given("too little room").expect(CL_INVALID_VALUE, info.status(valid_query, 1));
  given("no room").expect(CL_INVALID_VALUE, info.status(valid_query, 0));
}

void Misuse::finish() { CL(clFinish).status(queue); }

cl_mem Misuse::keep(Memory memory) { return memories_.emplace_back(std::move(memory)); }

cl_mem Misuse::buffer(cl_mem_flags flags) { return keep(make_buffer(context, size, flags)); }

cl_mem Misuse::fenced_buffer() {
  const cl_buffer_region region = {0, size};
  cl_mem outer = keep(make_buffer(context, 16 * size));
  return keep(CL(clCreateSubBuffer)(outer, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region));
}

cl_mem Misuse::image(cl_mem_flags flags, cl_mem_object_type type) {
  return keep(make_image(device, context, type, {pixels[0], pixels[1], 2}, flags));
}

cl_kernel Misuse::kernel(const char* name) { return kernels_.emplace_back(t.kernel("runtime/errors.cl", name)); }

cl_program Misuse::unbuilt_program() {
  return programs_.emplace_back(make_program(context, "kernel void empty(void) {}"));
}

cl_event Misuse::finished_command() {
  Event& event = events_.emplace_back();
  CL(clEnqueueWriteBuffer)(queue, buffer(), CL_TRUE, 0, size, host, 0, nullptr, event.out());
  finish();
  return event;
}

cl_context Misuse::other_context() {
  return t.shared("other context", [&] { return make_context(device); });
}

cl_mem Misuse::foreign_buffer() { return keep(make_buffer(other_context(), size)); }

cl_mem Misuse::foreign_image() { return keep(make_image(device, other_context(), CL_MEM_OBJECT_IMAGE2D, pixels)); }

cl_event Misuse::foreign_event() {
  cl_event event = events_.emplace_back(CL(clCreateUserEvent)(other_context()));
  CL(clSetUserEventStatus)(event, CL_COMPLETE);
  return event;
}

void bad_patterns(Misuse& m,
                  const std::function<cl_int(const void*, size_t pattern_size, size_t offset, size_t size)>& fill) {
  m.given("a pattern of 3 bytes").expect(CL_INVALID_VALUE, fill(m.host, 3, 0, 48));
  m.given("a pattern of 256 bytes").expect(CL_INVALID_VALUE, fill(m.host, 256, 0, 256));
  m.given("a start between patterns").expect(CL_INVALID_VALUE, fill(m.host, 4, 2, 16));
  m.given("a size between patterns").expect(CL_INVALID_VALUE, fill(m.host, 4, 0, 18));
  m.given("a pattern of 0 bytes").expect(CL_INVALID_VALUE, fill(m.host, 0, 0, 16));
  if (!m.tries_nulls()) return;
  m.given("no pattern").expect(CL_INVALID_VALUE, fill(nullptr, 4, 0, 16));
}

void add_error_test(Registry& tests, const std::string& name, const std::string& spec,
                    std::vector<Requirement> requirements, void (*rows)(Misuse& m), Level from_level) {
  // One process for them all, which no other test shares.
  tests.add("runtime/errors/" + name, spec,
            {.from_level = from_level,
             .requirements = std::move(requirements),
             .cost = 0.02,
             .batch = "errors",
             .own_process = true},
            [rows](Test& t) {
              Misuse misuse(t);
              try {
                rows(misuse);
                misuse.finish();
                t.free_memory();
              } catch (const ClError& error) {
                // A valid program would not have brought this about.
                if (!misuse.accepted_one()) throw;
                t.warn(fmt::format("after an invalid call was accepted, {}", error.what()));
                throw Spoilt{};
              }
            });
}

void add_tables(Registry& tests, std::span<const Table> tables) {
  for (const Table& table : tables) {
    std::vector<Requirement> requirements = {needs_version(table.since.major, table.since.minor)};
    if (table.is_claimed != nullptr) requirements.push_back(needs_claim(table.is_claimed, table.claim));
    add_error_test(tests, table.function, api_spec(table.function), std::move(requirements), table.rows);
  }
}

}  // namespace clrun::runtime::errors
