#pragma once

#include <algorithm>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "core/testing/checks.h"
#include "core/testing/kernel.h"
#include "core/testing/kernel_case.h"
#include "core/testing/memory.h"
#include "core/testing/random.h"
#include "core/testing/registry.h"
#include "core/testing/session.h"

namespace clrun {

// Thrown by Test::skip.
struct Skipped {
  std::string missing;
};

// Ends a test with the verdict that it has so far, and its worker with it.
struct Spoilt {};

// All that a test is written with. See docs/writing-tests.md.
class Test : public Checks {
 public:
  Test(const TestCase& test_case, Session& session, Batch& batch);

  const std::string& id() const { return case_.id; }
  const Device& device() const { return session_.device(); }
  const RunSettings& settings() const { return session_.settings(); }
  Level level() const { return settings().level; }
  cl_context context() { return session_.context(); }
  cl_command_queue queue() { return session_.queue(); }  // in order, and shared with other tests
  Handle<cl_command_queue> new_queue(cl_command_queue_properties properties);

  template <class T>
  T by_level(T quick, T standard, T full) const {
    return level() == Level::quick ? quick : level() == Level::standard ? standard : full;
  }

  // Ends the test, because the device does not claim `missing`.
  [[noreturn]] static void skip(std::string missing) { throw Skipped{std::move(missing)}; }

  // Inputs, which depend on the seed, the level and the id alone.

  Random& rng() { return random_; }
  Random rng_of(const TestCase& test_case) const;

  template <class T>
  std::vector<T> random(size_t count) {
    return generate<T>(count, [&](size_t) { return random_.any<T>(); });
  }
  template <class T>
  std::vector<T> random(size_t count, std::type_identity_t<T> low, std::type_identity_t<T> high) {
    return generate<T>(count, [&](size_t) { return random_.between<T>(low, high); });
  }
  template <class T, class Function>
  static std::vector<T> generate(size_t count, Function value_at) {
    std::vector<T> values(count);
    for (size_t i = 0; i < count; ++i) values[i] = static_cast<T>(value_at(i));
    return values;
  }

  // Memory, which lasts until the test ends or calls free_memory. Its guards are checked then.

  template <class Values>
  auto buffer(const Values& values, cl_mem_flags flags = CL_MEM_READ_WRITE) {
    using T = std::remove_cvref_t<decltype(values[0])>;
    return Buffer<T>(device_memory(flags, values.size() * sizeof(T), values.data()));
  }
  template <class Values>
  auto input(const Values& values) {
    return buffer(values, CL_MEM_READ_ONLY);
  }
  // Starts as poison.
  template <class T>
  Buffer<T> output(size_t count, cl_mem_flags flags = CL_MEM_READ_WRITE) {
    return Buffer<T>(device_memory(flags, count * sizeof(T), nullptr));
  }
  // Host memory for a driver to write into. Starts as poison.
  template <class T>
  std::span<T> host_output(size_t count) {
    return {reinterpret_cast<T*>(host_memory(count * sizeof(T)).data()), count};
  }
  void free_memory();
  // For the buffers that are made from now on.
  void place_guards(Guards guards) { guards_ = guards; }

  // Programs. A device without a compiler skips the test.

  Kernel kernel(std::string_view embedded_path, const std::string& name, const std::string& options = "");
  Kernel kernel(cl_program program, const std::string& name) { return {program, name, device().id, queue()}; }
  Handle<cl_program> build(std::string_view source, const std::string& options = "");

  // Batches. The runner may leave any members out, so a test must work with whichever are there.

  std::span<const TestCase* const> batch() const { return batch_.members; }

  // Work for the whole batch: the first member to ask does it, and the others get its result. If it throws, crashes or
  // hangs, the batch is split until the guilty test stands alone. It must not keep this test's memory.
  template <class Make>
  auto& shared(const std::string& name, Make make) {
    using T = decltype(make());
    return *static_cast<T*>(shared_value(name, [&] { return std::shared_ptr<void>(new T(make())); }));
  }

  // One program from `prelude` and the `source` of every member.
  cl_program batch_program(std::string_view prelude = "", const std::string& options = "");

  // Gives `clrun repro` a small launch that shows a failure. `make` returns a KernelCase, and only `clrun repro` calls
  // it, at once. Of a test's first few offers, the first that fails when it runs alone is written.
  template <class Make>
  void offer_case(Make make) {
    if (check_observer != nullptr && check_observer->wants_case()) check_observer->take_case(make());
  }

  // Whether a write went astray, after which nothing in this process can be trusted.
  bool corrupted_memory() const { return corrupted_memory_; }

 private:
  GuardedBytes guarded_bytes(size_t size);
  GuardedMemory& device_memory(cl_mem_flags flags, size_t size, const void* contents);
  std::span<std::byte> host_memory(size_t size);
  void* shared_value(const std::string& name, const std::function<std::shared_ptr<void>()>& make);
  void require_compiler() const;

  const TestCase& case_;
  Session& session_;
  Batch& batch_;
  Random random_;
  std::deque<GuardedMemory> device_memory_;
  std::vector<GuardedBytes> host_memory_;
  Guards guards_ = Guards::on_both_sides;
  bool corrupted_memory_ = false;
};

}  // namespace clrun
